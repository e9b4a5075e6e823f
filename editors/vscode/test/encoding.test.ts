// A file that is not in UTF-8 keeps its bytes.
import { expect } from "@playwright/test";
import type { Editor } from "./editor";
import { test } from "./fixtures";

const LATIN_1 = { encoding: "latin1", title: "Café crème", bytes: Buffer.from("Café crème", "latin1") };
const GBK = {
  encoding: "gbk",
  title: "第一关 作者：李明",
  bytes: Buffer.from("b5dad2bbb9d820d7f7d5dfa3bac0eec3f7", "hex"),
};
const ROW = "#@$-.#";
const MIRRORED = "#.-$@#";
const MIRROR = "Mirror the level left to right";
const MISREAD = "was read in the wrong encoding";
const NO_GUESSING = { "[soko]": { "files.autoGuessEncoding": false } };

/** Each has the row on its third line. */
const PLAIN = "; TITLE\n\nROW\n";
const FILES = {
  "pack.sok": PLAIN,
  "pack.slc": '<SokobanLevels>\n<Level Id="TITLE">\n<L>ROW</L>\n</Level>\n</SokobanLevels>\n',
  "attached.txt": PLAIN,
  "included.txt": PLAIN,
  "included.js": '// TITLE\nlevel = [\n"ROW",\n];\n',
};

function fill(form: string, title: Buffer, row: string): Buffer {
  return Buffer.from(form.replace("TITLE", title.toString("latin1")).replace("ROW", row), "latin1");
}

async function openAtRow(editor: Editor, name: string, bytes: Buffer): Promise<void> {
  editor.write(name, bytes);
  await editor.show(name);
  await expect(editor.text).toContainText(ROW);
  await editor.goTo(3, 5);
}

async function mirrorAndSave(editor: Editor): Promise<void> {
  await expect(editor.text).toContainText("2 pushes");
  await editor.act(MIRROR);
  await expect(editor.text).toContainText(MIRRORED);
  await editor.press("Control+s");
}

for (const { encoding, title, bytes } of [LATIN_1, GBK]) {
  for (const [file, form] of Object.entries(FILES)) {
    test(`${file} in ${encoding} keeps its bytes through an action and a save`, async ({ editor }) => {
      const name = `${encoding}/${encoding}-${file}`;
      editor.write(`${encoding}/soko.toml`, 'include = ["*included.*"]\n');
      await openAtRow(editor, name, fill(form, bytes, ROW));
      if (file === "attached.txt") {
        await editor.run("Soko: Read This File as Levels");
      }
      await expect(editor.text).toContainText(title);
      await mirrorAndSave(editor);
      await editor.seesSaved(name, fill(form, bytes, MIRRORED));
    });
  }
}

test("a pack keeps an accent that comes long after its start", async ({ editor }) => {
  const form = `; Long\n\nROW\n\n${`; ${"remark ".repeat(100)}\n`.repeat(200)}; TITLE\n`;
  await openAtRow(editor, "late-accent.sok", fill(form, LATIN_1.bytes, ROW));
  await expect(editor.page.locator('[id="status.editor.encoding"]')).toHaveText("Windows 1252");
  await mirrorAndSave(editor);
  await editor.seesSaved("late-accent.sok", fill(form, LATIN_1.bytes, MIRRORED));
});

test("a file in UTF-8 is read as that, however few its letters", async ({ editor }) => {
  for (const [index, title] of ["é", "Café", "One – two", "箱", "© Ünal", "Ящик"].entries()) {
    await openAtRow(editor, `few-${index}.soko`, fill(PLAIN, Buffer.from(title), ROW));
    await expect(editor.text).toContainText("2 pushes");
    await expect(editor.text).toContainText(`; ${title}`);
  }
});

test("a file in UTF-8 that holds U+FFFD is edited", async ({ editor }) => {
  const title = Buffer.from("Caf\ufffd");
  await openAtRow(editor, "replaced.sok", fill(PLAIN, title, ROW));
  await mirrorAndSave(editor);
  await editor.seesSaved("replaced.sok", fill(PLAIN, title, MIRRORED));
  await expect(editor.notifications).toHaveCount(0);
});

test("a file in UTF-16 that holds U+FFFD is edited", async ({ editor }) => {
  const bytes = (row: string) => Buffer.from(`\ufeff; Caf\ufffd\r\n\r\n${row}\r\n`, "utf16le");
  await openAtRow(editor, "wide.sok", bytes(ROW));
  await mirrorAndSave(editor);
  await editor.seesSaved("wide.sok", bytes(MIRRORED));
});

test("a letter that the encoding lacks is warned of, until it is gone", async ({ editor, page }) => {
  await editor.create("lacking.sok", fill(PLAIN, LATIN_1.bytes, ROW));
  await editor.seesHints("2 pushes");
  await editor.overwrite(1, 3, "箱");
  await editor.dismiss("has a letter that its encoding lacks");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await editor.overwrite(1, 3, "C");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
});

test("an undo that brings the wrong reading back is warned of", async ({ editor }) => {
  await editor.create("undone.txt", fill(PLAIN, LATIN_1.bytes, ROW));
  await editor.run("Soko: Read This File as Levels");
  await expect(editor.text).toContainText(LATIN_1.title);
  await editor.goTo(1, 1);
  await editor.press("Control+z");
  await editor.dismiss(MISREAD);
});

test("a file that was read wrongly is warned of, and gets no edit", async ({ editor, page }) => {
  const untidyHall = "#######   \n#-----#\n#@$--.#\n#-----#\n#######";
  const bytes = fill(PLAIN, LATIN_1.bytes, untidyHall);
  const seesRefusal = async () => {
    await editor.dismiss(MISREAD);
    await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
  };
  await editor.configure({ ...NO_GUESSING, "editor.formatOnSave": true });
  await editor.create("misread.sok", bytes);
  await seesRefusal();
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await editor.seesHints("3 pushes");

  await test.step("by an action", async () => {
    await editor.goTo(5, 2);
    await editor.act(MIRROR);
    await seesRefusal();
    await editor.act("Record every level's count and solution", "Source Action...");
    await seesRefusal();
  });

  await test.step("by formatting, trimming or hardening", async () => {
    await editor.run("Format Document");
    await seesRefusal();
    await editor.run("Soko: Trim the Spare Floor");
    await seesRefusal();
    await editor.run("Soko: Make the Level Harder");
    await seesRefusal();
  });

  await test.step("by a stroke, a stored game or the panel's save", async () => {
    await editor.draw();
    await editor.panel.burst(" ");
    await expect(editor.panel.locator("#notice")).toContainText(MISREAD);
    await editor.panel.burst("m", "ArrowRight", "ArrowRight", "ArrowRight", "s", "Control+s");
    await editor.panel.sees("solved", "3 moves · 3 pushes");
    await expect(editor.panel.locator("#notice")).toContainText(MISREAD);
    await editor.goTo(5, 2);
    await seesRefusal();
    await editor.seesSaved("misread.sok", bytes);
  });

  await test.step("by a new level", async () => {
    await editor.run("Soko: New Level");
    await expect(editor.tabs).toHaveText([/misread/, /Untitled/, /Draw/]);
    await editor.panel.sees("2 pushes", "7×5");
    await editor.panel.hasKeyboard();
    await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
  });

  await test.step("until it is opened in its encoding", async () => {
    await editor.tabs.first().click();
    await editor.goTo(1, 1);
    await editor.run("Change File Encoding");
    await editor.pick("Reopen with Encoding");
    await editor.pick("Western (ISO 8859-1)");
    await expect(editor.text).toContainText(LATIN_1.title);
    await expect(page.locator(".squiggly-error")).toHaveCount(0);
    await editor.press("Control+s");
    await editor.seesSaved("misread.sok", fill(PLAIN, LATIN_1.bytes, untidyHall.replace("   ", "")));
  });
});

test("a file that was read wrongly is not formatted when it is saved all the same", async ({ editor }) => {
  await editor.configure({ ...NO_GUESSING, "editor.formatOnSave": true });
  await editor.create("forced.sok", fill(PLAIN, LATIN_1.bytes, `${ROW}   `));
  await editor.dismiss(MISREAD);
  await editor.goTo(1, 1);
  await editor.press("Control+s");
  await editor.seesSaved("forced.sok", `; Caf\ufffd cr\ufffdme\n\n${ROW}   \n`);
  await editor.dismiss(MISREAD);
});
