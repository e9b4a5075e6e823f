// What the panel writes goes into the right file, and takes nothing away that was typed.
import { expect } from "@playwright/test";
import * as fs from "node:fs";
import * as path from "node:path";
import type { Editor } from "./editor";
import { test } from "./fixtures";

/** The room, with this as its second row. The panel's cursor starts on that row's second square. */
function room(row = "#.....#"): string[] {
  return ["#######", row, "#SB..T#", "#######"];
}

function textOf(rows: string[]): string {
  return `${rows.join("\n")}\n`;
}

async function drawRoom(editor: Editor, name: string): Promise<void> {
  await editor.create(name, textOf(room()));
  await editor.draw();
  await editor.panel.sees("3 pushes", "7×4");
}

async function paintFirstWall(editor: Editor, name: string): Promise<void> {
  await drawRoom(editor, name);
  await editor.panel.burst(" ");
  await editor.seesRows(...room("##....#"));
}

/** Only a panel that has followed its file can undo the first wall there, and save a second. */
async function seesPanelIn(editor: Editor, name: string): Promise<void> {
  await editor.seesHints("3 pushes");
  await editor.panel.burst("u", "ArrowRight", " ", "Control+s");
  await editor.seesSaved(name, textOf(room("#.#...#")));
}

test("undo and redo leave a level that was typed during play", async ({ editor, page }) => {
  await paintFirstWall(editor, "typed.soko");
  await editor.panel.burst("m");
  await editor.panel.sees("3 pushes left", "0 moves · 0 pushes");
  await editor.goTo(1, 1);
  await page.keyboard.type("#SBT#\n\n");
  await editor.seesHints("1 push", "3 pushes");
  await editor.panel.burst("m", "u");
  await editor.seesRows("#SBT#", ...room());
  await expect(editor.panel.button("Undo")).toBeDisabled();

  await editor.overwrite(4, 3, "#");
  await editor.seesRows("#SBT#", ...room("#.#...#"));
  await editor.panel.burst("y");
  await editor.seesRows("#SBT#", ...room("###...#"));
});

test("a stroke that was typed over is neither undone nor redone", async ({ editor }) => {
  await paintFirstWall(editor, "over.soko");
  await editor.panel.burst("ArrowRight", " ", "ArrowRight", " ", "u");
  await expect(editor.panel.button("Redo")).toBeEnabled();
  await editor.seesRows(...room("###...#"));
  await editor.overwrite(2, 3, "T");
  await editor.overwrite(2, 4, "B");
  await editor.seesRows(...room("##TB..#"));
  await expect(editor.panel.button("Redo")).toBeDisabled();
  await editor.panel.burst("y", "u");
  await editor.seesRows(...room("#.TB..#"));
  await expect(editor.panel.button("Undo")).toBeDisabled();
});

test("strokes on one square are undone in turn, around the text's own undo", async ({ editor }) => {
  await paintFirstWall(editor, "turns.soko");
  await editor.panel.burst("t", " ", "ArrowRight", "b", " ");
  await editor.seesRows(...room("#TB...#"));
  await editor.goTo(1, 1);
  await editor.press("Control+z");
  await editor.seesRows(...room("#T....#"));
  await editor.panel.burst("u");
  await editor.seesRows(...room("##....#"));
  await editor.panel.burst("u");
  await editor.seesRows(...room());
});

test("the panel follows Save As", async ({ editor }) => {
  await paintFirstWall(editor, "original.soko");
  await editor.saveAs("copy.soko");
  await seesPanelIn(editor, "copy.soko");
  await editor.seesSaved("original.soko", textOf(room()));
});

test("the panel follows Save As onto a file that has the same text", async ({ editor }) => {
  editor.write("backup.soko", textOf(room("##....#")));
  await paintFirstWall(editor, "backed.soko");
  await editor.panel.burst("Control+s");
  await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
  await editor.saveAs("backup.soko");
  await seesPanelIn(editor, "backup.soko");
});

test("the panel follows an untitled document that is changed as it is saved", async ({ editor, page }) => {
  await editor.configure({ "files.trimTrailingWhitespace": true });
  await editor.run("Soko: New Level");
  await editor.panel.sees("2 pushes", "7×5");
  await editor.panel.hasKeyboard();
  await editor.goTo(1, 1);
  await page.keyboard.type("; Untidy  \n\n");
  await editor.saveAs("named.soko");
  await editor.seesHints("2 pushes");
  await editor.panel.burst(" ", "Control+s");
  await expect.poll(() => fs.readFileSync(path.join(editor.folder, "named.soko"), "utf8")).toMatch(/^##\.+#$/m);
});

test("the panel does not follow another file that is given the same text", async ({ editor }) => {
  await drawRoom(editor, "mine.soko");
  await editor.goTo(1, 1);
  await editor.create("twin.soko", textOf(room("##....#")));
  await editor.overwrite(2, 2, ".");
  await editor.press("Control+s");
  await editor.seesSaved("twin.soko", textOf(room()));
  await editor.tabs.first().click({ button: "middle" });
  await expect(editor.tabs).toHaveText([/twin/, /Draw/]);
  await editor.panel.burst(" ", "Control+s");
  await editor.seesSaved("mine.soko", textOf(room("##....#")));
});

test("the panel follows a folder that is renamed", async ({ editor }) => {
  await editor.configure({ "explorer.compactFolders": false });
  await paintFirstWall(editor, "drafts/rooms/moved.soko");
  await editor.rename("drafts", "finished");
  await seesPanelIn(editor, "finished/rooms/moved.soko");
});

for (const [cause, lock] of Object.entries<(editor: Editor, name: string) => Promise<void>>({
  permissions: (editor, name) => fs.promises.chmod(path.join(editor.folder, name), 0o444),
  settings: (editor, name) => editor.configure({ "files.readonlyInclude": { [`**/${name}`]: true } }),
})) {
  test(`the panel refuses a file that is read-only by its ${cause}`, async ({ editor }) => {
    await drawRoom(editor, `${cause}.soko`);
    await lock(editor, `${cause}.soko`);
    await editor.panel.burst(" ");
    await expect(editor.panel.locator("#notice")).toContainText("is read-only");
    await editor.panel.burst("m", "ArrowRight", "ArrowRight", "ArrowRight", "s");
    await editor.panel.sees("solved", "3 moves · 3 pushes");
    await expect(editor.panel.locator("#notice")).toContainText("is read-only");
    await editor.seesRows(...room());
    await expect(editor.text).not.toContainText("Solution");
    await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
  });
}

test("Ctrl+S saves the stroke or the game just before it", async ({ editor, page }) => {
  await drawRoom(editor, "quick.soko");
  await editor.panel.stroke([1, 1]);
  await editor.press("Control+s");
  await editor.seesSaved("quick.soko", textOf(room("##....#")));

  await test.step("also a stroke that is still being dragged", async () => {
    await editor.panel.pointAt(1, 2);
    await page.mouse.down();
    await editor.press("Control+s");
    await editor.seesSaved("quick.soko", textOf(room("###...#")));
    await page.mouse.up();
  });

  await test.step("also when the file has no tab", async () => {
    await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
    await editor.tabs.first().click({ button: "middle" });
    await expect(editor.tabs).toHaveText([/Draw/]);
    await editor.panel.burst("m", "ArrowRight", "ArrowRight", "ArrowRight", "s", "Control+s");
    await editor.seesSaved("quick.soko", textOf([...room("###...#"), "Solution: RRR"]));
  });
});
