// The panel keeps its level and its game, whatever becomes of the text and the window.
import { expect } from "@playwright/test";
import type { Editor } from "./editor";
import { test } from "./fixtures";

const SHORT = "#####\n#SBT#\n#####\n";
const LONG = "#######\n#SB..T#\n#######\n";

async function pushOnce(editor: Editor, level = 0): Promise<void> {
  await editor.play(level);
  await editor.press("ArrowRight");
  await editor.panel.sees("2 pushes left", "1 move · 1 push");
}

/** The game goes on only if it was kept. */
async function pushAgain(editor: Editor): Promise<void> {
  await editor.panel.sees("2 pushes left", "1 move · 1 push");
  await editor.panel.burst("ArrowRight");
  await editor.panel.sees("1 push left", "2 moves · 2 pushes");
}

async function cutLines(editor: Editor, first: number, count: number): Promise<void> {
  await editor.goTo(first, 1);
  await editor.press(...Array<string>(count).fill("Shift+ArrowDown"), "Delete");
}

test("a level is found again when the file changes on disk", async ({ editor }) => {
  const rewrite = (text: string) => {
    editor.write("disk.soko", text);
  };
  await editor.create("disk.soko", `Title: Long\n${LONG}`);
  await pushOnce(editor);
  rewrite(`Title: A\n${SHORT}\nTitle: Long\n${LONG}\nTitle: B\n#TB.S#\n`);
  await editor.seesHints("1 push", "3 pushes", "1 push");
  await pushAgain(editor);

  await test.step("and in drawing", async () => {
    await editor.press("m");
    await editor.panel.sees("3 pushes", "7×3");
    rewrite(`Title: B\n#TB.S#\n\nTitle: C\n#TBS#\n\nTitle: A\n${SHORT}\nTitle: Long\n${LONG}`);
    await editor.seesHints("1 push", "1 push", "1 push", "3 pushes");
    await editor.press("ArrowRight", "ArrowRight", "t", " ");
    await editor.seesRows("#TB.S#", "#TBS#", "#####", "#SBT#", "#####", "#######", "#SBT.T#", "#######");
  });

  await test.step("and by its title, when it has both moved and changed", async () => {
    await editor.press("Control+s");
    await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
    rewrite(`Title: Long\n#SB...T#\n\nTitle: A\n${SHORT}\nTitle: B\n#TB.S#\n\nTitle: C\n#TBS#\n`);
    await editor.panel.sees("4 pushes", "8×1");
  });
});

test("a game waits for a level that is cut", async ({ editor }) => {
  await editor.create("cut.soko", `Title: Long\n${LONG}\nTitle: Short\n${SHORT}`);
  await pushOnce(editor);
  await cutLines(editor, 1, 5);
  await expect(editor.panel.locator("#notice")).toContainText("no longer in the text");
  await editor.press("Control+z");
  await pushAgain(editor);
});

test("a game waits for a level without a title, whose number the next one takes", async ({ editor }) => {
  await editor.create("untitled.soko", `${LONG}\n${SHORT}`);
  await pushOnce(editor);
  await cutLines(editor, 1, 4);
  await expect(editor.panel.locator("#notice")).toContainText("no longer in the text");
  await editor.press("Control+z");
  await pushAgain(editor);
});

test("a game goes on when its level's lens is clicked again", async ({ editor }) => {
  await editor.create("again.soko", `${LONG}\n${SHORT}`);
  await pushOnce(editor);
  await editor.play(0, "1 move");
  await editor.draw();
  await editor.play(1);
  await editor.play(0, "1 move");
  await pushAgain(editor);
});

test("an edited level is not given up for its twin", async ({ editor }) => {
  await editor.create("twins.soko", `Title: First\n${LONG}\nTitle: Second\n${LONG}`);
  await pushOnce(editor, 1);
  await editor.overwrite(8, 5, "#");
  await editor.panel.sees("lost", "0 moves · 0 pushes");
  await expect(editor.panel.locator("#title")).toHaveText("Second");
});

test("a game outlasts its file's preview tab", async ({ editor, page }) => {
  await editor.configure({ "workbench.editor.enablePreviewFromQuickOpen": true });
  await editor.create("preview.txt", LONG);
  await editor.run("Soko: Read This File as Levels");
  await pushOnce(editor);
  await editor.press("Escape");
  await expect(page.locator(".monaco-editor.focused")).toBeVisible();
  await editor.create("other.soko", SHORT);
  await expect(editor.tabs).toHaveText([/other/, /Play/]);
  await pushAgain(editor);
});

test("a game outlasts a reload of the window", async ({ editor }) => {
  await editor.create("reload.soko", `${SHORT}\n${LONG}`);
  await pushOnce(editor, 1);
  await editor.reload();
  await pushAgain(editor);
});

test("a game follows a file that is renamed", async ({ editor }) => {
  await editor.create("before.soko", LONG);
  await pushOnce(editor);
  await editor.rename("before.soko", "after.soko");
  await expect(editor.tabs.first()).toContainText("after.soko");
  await pushAgain(editor);
});
