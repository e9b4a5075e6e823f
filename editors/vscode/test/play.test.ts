import { expect } from "@playwright/test";
import { test } from "./fixtures";

test("a level is played by keyboard", async ({ editor, page }) => {
  await editor.open("yard.soko");
  await editor.play();
  await editor.panel.sees("3 pushes left", "0 moves · 0 pushes");

  await test.step("a box in a corner is lost, until it is undone", async () => {
    await editor.press("ArrowDown", "ArrowRight", "ArrowUp", "ArrowRight", "ArrowUp", "ArrowLeft");
    await editor.panel.sees("lost", "6 moves · 2 pushes");
    await editor.press("u", "u", "u", "u");
    await editor.panel.sees("3 pushes left", "2 moves · 0 pushes");
  });

  await test.step("the solution is hinted, stepped through and played", async () => {
    await expect(editor.panel.locator("#hint")).toBeHidden();
    await editor.press("r", "h");
    await expect(editor.panel.locator("#hint")).toBeVisible();
    await editor.press("n");
    await editor.panel.sees("2 pushes left", "1 move · 1 push");
    await editor.press("a");
    await editor.panel.sees("solved", "3 moves · 3 pushes");
    await expect(editor.panel.locator("#boxes .placed")).toHaveCount(1);
  });

  await test.step("a burst of keys keeps its order, and the game is stored", async () => {
    // The bump into the wall is no move, so the undo takes back the step before it.
    const lap = ["ArrowUp", "ArrowUp", "u", "ArrowDown", "ArrowUp"];
    await editor.panel.burst(
      "r",
      ...Array<string[]>(15).fill(lap).flat(),
      "ArrowRight",
      "ArrowRight",
      "ArrowRight",
      "s",
    );
    await editor.panel.sees("solved", "33 moves · 3 pushes");
    await expect(editor.text).toContainText(`Solution: ${"du".repeat(15)}RRR`);
  });

  await test.step("it keeps to its level when another is typed above", async () => {
    await editor.press("Escape");
    await expect(page.locator(".monaco-editor.focused")).toBeVisible();
    await editor.goTo(1, 1);
    await page.keyboard.type("Title: Above\n#SBT#\n\n");
    await editor.seesHints("1 push", "3 pushes");
    await editor.overwrite(7, 6, "x");
    await expect(editor.panel.locator("#notice")).toContainText("no well-formed level");
  });

  await test.step("it starts again when the level changes", async () => {
    await editor.overwrite(7, 6, ".");
    await editor.overwrite(7, 5, "T");
    await editor.panel.sees("2 pushes left", "0 moves · 0 pushes");
    await expect(editor.panel.locator("#title")).toHaveText("Yard");
    await expect(editor.panel.locator("#notice")).toContainText("The level has changed");
  });

  await test.step("the game is back when the level is as it was", async () => {
    await editor.overwrite(7, 5, ".");
    await editor.overwrite(7, 6, "T");
    await editor.panel.sees("solved", "33 moves · 3 pushes");
  });
});

test("the command plays several boxes to the end", async ({ editor }) => {
  await editor.open("shed.xsb");
  await editor.seesHints("5 pushes");
  await editor.run("Soko: Play Level");
  await expect(editor.panel.locator("#verdict")).toHaveText("5 pushes left");
  await editor.panel.button("Auto").click();
  await expect(editor.panel.locator("#verdict")).toHaveText("solved");
  await expect(editor.panel.locator("#tally")).toContainText("5 pushes");
});

test("the solution is followed past a box that can never move again, with no new search", async ({ editor }) => {
  await editor.configure({ "soko.timeLimit": 0 });
  await editor.open("corner.soko");
  await editor.play();
  await editor.press("a");
  await editor.panel.sees("solved", "12 moves · 7 pushes");
});

test("a large board is drawn around the player", async ({ editor }) => {
  await editor.create("large.soko", `#${".".repeat(199)}\n`.repeat(99) + `#${".".repeat(195)}SB.T\n`);
  await editor.play();
  await editor.press("ArrowRight");
  await expect(editor.panel.locator("#verdict")).toHaveText("1 push left");
  await expect(editor.panel.locator("#player")).toBeInViewport();
  await expect(editor.panel.locator("#boxes > *")).toBeInViewport();
});

test("the command takes the level nearest to the cursor", async ({ editor }) => {
  await editor.create("near.soko", "; A pack\n\n\n\nTitle: One\n#SBT#\n\n\n\n\nTitle: Two\n#SB.T#\n\n");
  await editor.seesHints("1 push", "2 pushes");
  for (const [line, title] of [
    [1, "One"],
    [13, "Two"],
    [7, "One"],
  ] as const) {
    await editor.goTo(line, 1);
    await editor.run("Soko: Play Level");
    await expect(editor.panel.locator("#title")).toHaveText(title);
    await editor.panel.hasKeyboard();
  }
});

test("a lens gives the keyboard to a panel that is open, even if the editor does not", async ({ editor }) => {
  await editor.open("yard.soko");
  await editor.draw();
  // VS Code hands the keyboard on by this call, and now and then leaves it out.
  await editor.panel.locator("#stage").evaluate(() => {
    window.focus = () => undefined;
  });
  await editor.play();
  await editor.press("ArrowRight");
  await editor.panel.sees("2 pushes left", "1 move · 1 push");
});

test("a lost game marks the boxes at fault", async ({ editor }) => {
  await editor.open("shed.xsb");
  await editor.play();
  await editor.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowLeft");
  await editor.panel.sees("lost", "6 moves · 1 push");
  await expect(editor.panel.locator("#marks > *")).toHaveAttribute("data-place", "1px 3px");
  await editor.press("u");
  await expect(editor.panel.locator("#marks > *")).toHaveCount(0);
});

test("a hint says that no solution is known, until a higher limit finds one", async ({ editor }) => {
  await editor.configure({ "soko.timeLimit": 0 });
  await editor.create("limit.soko", "########\n#......#\n#.B.B#.#\n#S#TT..#\n#..B.T.#\n########\n");
  await editor.play();
  await editor.press("h");
  await editor.panel.sees(/^≥ \d+ pushes left$/, "0 moves · 0 pushes");
  await expect(editor.panel.locator("#notice")).toContainText("No solution is known from here.");

  await editor.configure({ "soko.timeLimit": 600 });
  await editor.panel.sees(/^\d+ pushes left$/, "0 moves · 0 pushes");
  await expect(editor.panel.locator("#hint")).toBeVisible();
  await expect(editor.panel.locator("#notice")).toBeEmpty();
});
