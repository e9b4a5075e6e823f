import { expect } from "@playwright/test";
import * as fs from "node:fs";
import { test } from "./editor";

test("a level is played by keyboard", async ({ editor, page }) => {
  const shows = async (verdict: string, tally: string | RegExp) => {
    await expect(editor.game.locator("#tally")).toHaveText(tally);
    await expect(editor.game.locator("#verdict")).toHaveText(verdict);
  };
  await editor.open("yard.soko");
  await editor.play();
  await shows("3 pushes left", "0 moves · 0 pushes");

  await test.step("a box in a corner is lost, until it is undone", async () => {
    await editor.press("ArrowDown", "ArrowRight", "ArrowUp", "ArrowRight", "ArrowUp", "ArrowLeft");
    await shows("lost", "6 moves · 2 pushes");
    await editor.press("u", "u", "u", "u");
    await shows("3 pushes left", "2 moves · 0 pushes");
  });

  await test.step("the solution is hinted, stepped through and played", async () => {
    await expect(editor.game.locator("#hint")).toBeHidden();
    await editor.press("r", "h");
    await expect(editor.game.locator("#hint")).toBeVisible();
    await editor.press("n");
    await shows("2 pushes left", "1 move · 1 push");
    await editor.press("a");
    await shows("solved", "3 moves · 3 pushes");
    await expect(editor.game.locator("#boxes .placed")).toHaveCount(1);
  });

  await test.step("a burst of keys keeps its order, and the game is stored", async () => {
    // The bump into the wall is no move, so the undo takes back the step before it.
    const lap = ["ArrowUp", "ArrowUp", "u", "ArrowDown", "ArrowUp"];
    const keys = ["r", ...Array<string[]>(15).fill(lap).flat(), "ArrowRight", "ArrowRight", "ArrowRight", "s"];
    await editor.game.locator("#stage").evaluate((stage, burst) => {
      for (const key of burst) {
        stage.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
    }, keys);
    await shows("solved", "33 moves · 3 pushes");
    await expect(editor.text).toContainText(`Solution: ${"du".repeat(15)}RRR`);
  });

  await test.step("it keeps to its level when another is typed above", async () => {
    await editor.press("Escape");
    await expect(page.locator(".monaco-editor.focused")).toBeVisible();
    await editor.goTo(1, 1);
    await page.keyboard.type("Title: Above\n#SBT#\n\n");
    await editor.seesHints("1 push", "3 pushes");
    await editor.overwrite(7, 6, "x");
    await expect(editor.game.locator("#notice")).toContainText("no well-formed level");
  });

  await test.step("it starts again when the level changes", async () => {
    await editor.overwrite(7, 6, ".");
    await editor.overwrite(7, 5, "T");
    await shows("2 pushes left", "0 moves · 0 pushes");
    await expect(editor.game.locator("#title")).toHaveText("Yard");
  });
});

test("the command plays several boxes to the end", async ({ editor }) => {
  await editor.open("shed.xsb");
  await editor.seesHints("5 pushes");
  await editor.run("Soko: Play Level");
  await expect(editor.game.locator("#verdict")).toHaveText("5 pushes left");
  await editor.game.getByRole("button", { name: "Auto" }).click();
  await expect(editor.game.locator("#verdict")).toHaveText("solved");
  await expect(editor.game.locator("#tally")).toContainText("5 pushes");
});

test("a large board is drawn around the player", async ({ editor }) => {
  const file = editor.server.file("large.soko");
  fs.writeFileSync(file, `#${".".repeat(199)}\n`.repeat(99) + `#${".".repeat(195)}SB.T\n`);
  await editor.open(file);
  await editor.play();
  await editor.press("ArrowRight");
  await expect(editor.game.locator("#verdict")).toHaveText("1 push left");
  await expect(editor.game.locator("#player")).toBeInViewport();
  await expect(editor.game.locator("#boxes > *")).toBeInViewport();
});
