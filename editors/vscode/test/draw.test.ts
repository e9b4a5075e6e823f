import { expect } from "@playwright/test";
import * as fs from "node:fs";
import { test } from "./fixtures";

const YARD = ["#######", "#.....#", "#SB..T#", "#.....#", "#######"];

test("a level is drawn from nothing, played to the end and saved", async ({ editor, page }) => {
  await editor.run("Soko: New Level");
  await editor.panel.sees("2 pushes", "7×5");
  await editor.panel.hasKeyboard();

  await test.step("the room is made wider, and gets a second box", async () => {
    await editor.panel.button("Wall").click();
    await editor.panel.stroke([2, 8]);
    await editor.press("f");
    await editor.panel.stroke([1, 6], [1, 7], [3, 7], [3, 6]);
    await editor.press("b");
    await editor.panel.stroke([3, 3]);
    await editor.panel.sees("unfinished", "9×5");
    await editor.press("t");
    await editor.panel.stroke([3, 7]);
    await editor.panel.sees("6 pushes", "9×5");
    await expect(editor.panel.locator("#problems li")).toHaveCount(0);
  });

  await test.step("one key plays it", async () => {
    await editor.press("m", "a");
    await editor.panel.sees("solved", /6 pushes/);
    await editor.press("s");
    await expect(editor.text).toContainText("Solution:");
  });

  await test.step("it is saved from the panel, which stays with it", async () => {
    await editor.press("Control+s");
    const name = page.locator(".quick-input-widget input:focus");
    await expect(name).toHaveValue(/\.soko$/);
    const file = await name.inputValue();
    await editor.press("Enter");
    await expect(editor.tabs).toHaveText([/\.soko/, /Play/]);
    expect(fs.readFileSync(file, "utf8")).toMatch(
      /#########\n#.......#\n#.SB.T#.#\n#..B...T#\n#########\n.*Solution: \w+/s,
    );
    await editor.panel.hasKeyboard();
    await editor.press("m");
    await editor.panel.sees("6 pushes", "9×5");
  });
});

test("a drag is previewed, and is one edit", async ({ editor, page }) => {
  await editor.open("yard.soko");
  await editor.draw();
  await editor.panel.sees("3 pushes", "7×5");
  await expect(editor.panel.locator("#dead")).toHaveAttribute("d", /^(M[^M]+){11}$/);

  await editor.panel.pointAt(1, 4);
  await page.mouse.down();
  await editor.panel.pointAt(3, 4);
  await expect(editor.panel.locator("#preview > *")).toHaveCount(3);
  await editor.seesRows(...YARD);
  await page.mouse.up();
  const walled = ["#######", "#...#.#", "#SB.#T#", "#...#.#", "#######"];
  await editor.seesRows(...walled);
  await editor.panel.sees("unsolvable", "7×5");
  await expect(editor.panel.locator("#preview > *")).toHaveCount(0);
  await expect(editor.panel.locator("#problems .error")).toHaveCount(1);
  await expect(editor.panel.locator("#marks .error").first()).toBeVisible();

  await test.step("the panel undoes and redoes it", async () => {
    await editor.press("Control+z");
    await editor.seesRows(...YARD);
    await editor.panel.button("Redo").click();
    await editor.seesRows(...walled);
  });

  await test.step("Esc drops a drag", async () => {
    await editor.panel.pointAt(1, 1);
    await page.mouse.down();
    await expect(editor.panel.locator("#preview > *")).toHaveCount(1);
    await editor.press("Escape");
    await expect(editor.panel.locator("#preview > *")).toHaveCount(0);
    await page.mouse.up();
  });

  await test.step("the right button rubs out, and the text undoes that", async () => {
    await editor.panel.pointAt(1, 4);
    await page.mouse.down({ button: "right" });
    await editor.panel.pointAt(2, 4);
    await page.mouse.up({ button: "right" });
    await editor.panel.sees("3 pushes", "7×5");
    await editor.press("Escape");
    await expect(page.locator(".statusbar")).toContainText("Ln 4, Col 5");
    await editor.press("Control+z");
    await editor.seesRows(...walled);
  });

  await test.step("typing redraws the panel", async () => {
    await editor.overwrite(4, 5, "x");
    await expect(editor.panel.locator("#slips > *")).toHaveAttribute("data-place", "4px 2px");
    await expect(editor.panel.locator("#problems")).toContainText("'x'");
    await editor.overwrite(4, 5, ".");
    await editor.panel.sees("3 pushes", "7×5");
  });
});

test("quick strokes land on their squares while the board grows", async ({ editor }) => {
  const left = "ArrowLeft";
  const up = "ArrowUp";
  const right = "ArrowRight";
  const down = "ArrowDown";
  await editor.open("yard.soko");
  await editor.seesHints("3 pushes");
  await editor.run("Soko: Draw Level");
  await editor.panel.sees("3 pushes", "7×5");
  await editor.panel.hasKeyboard();
  await editor.panel.burst(up, up, " ", left, left, " ", "f", down, right, " ", right, " ", down, "p", " ");
  await editor.seesRows("########", "#..#####", "##S....#", "##.B..T#", "##.....#", "########");

  await test.step("and while its growth is undone", async () => {
    await editor.panel.burst("u", "u", "u", "u", "u", "w", right, " ");
    await editor.seesRows("#######", "#.#...#", "#SB..T#", "#.....#", "#######");
  });

  await test.step("Shift drags, and a game starts after the strokes before it", async () => {
    await editor.press(down, down);
    await editor.page.keyboard.down("Shift");
    await editor.press(right, right);
    await editor.page.keyboard.up("Shift");
    await editor.seesRows("#######", "#.#...#", "#SB..T#", "#.###.#", "#######");
    await editor.panel.burst("u", "t", up, left, " ", right, right, "f", " ", "m", right);
    await editor.panel.sees("solved", "1 move · 1 push");
  });
});

test("clicks along the margin keep their aim", async ({ editor, page }) => {
  await editor.open("yard.soko");
  await editor.draw();
  await editor.press("f");
  await editor.panel.stroke([-1, -1]);
  await editor.panel.sees(/./, "8×6");
  // The pointer has not moved, so this is the same square.
  await editor.press("w");
  await page.mouse.down();
  await page.mouse.up();
  await editor.seesRows("########", ...YARD.map((row) => `#${row}`));
});

test("a malformed level is drawn whole, in its own notation", async ({ editor }) => {
  await editor.create("bare.xsb", "######\n#@   #\n######\n");
  await editor.draw();
  await editor.panel.sees("unfinished", "6×3");
  await editor.press("ArrowRight", "b", " ", "ArrowRight", "ArrowRight", "t", "Enter");
  await editor.seesRows("######", "#@$ .#", "######");
  await editor.panel.sees("2 pushes", "6×3");

  await test.step("it grows at the top, and the next stroke keeps its aim", async () => {
    await editor.panel.burst("w", "ArrowUp", "ArrowUp", " ", "f", "ArrowDown", " ");
    await editor.seesRows("    #", "#### #", "#@$ .#", "######");
  });
});

test("a stroke that is refused says why", async ({ editor }) => {
  await editor.create("refused.soko", "#SBT#\n");
  await editor.draw();
  await editor.press("f");
  await editor.panel.stroke([0, 0], [0, 4]);
  await expect(editor.panel.locator("#notice")).toContainText("nothing is painted, since");
  await expect(editor.panel.locator("#preview > *")).toHaveCount(0);
  await editor.seesRows("#SBT#");
});

test("a large board scrolls", async ({ editor, page }) => {
  await editor.create("wide.soko", `#SB.T${".".repeat(95)}\n${`#${".".repeat(99)}\n`.repeat(59)}`);
  await editor.draw();
  await editor.panel.burst(...Array<string>(60).fill("ArrowRight"));
  await expect(editor.panel.locator("#sheet")).toHaveAttribute("x", "22");
  await editor.panel.pointAt(10, 40);
  await page.mouse.wheel(0, 3000);
  await expect(editor.panel.locator("#sheet")).toHaveAttribute("y", "30");
  await editor.panel.stroke([60, 40]);
  await editor.panel.sees(/./, "100×61");
});

test("a new level goes after the one at the cursor, or else into a file of its own", async ({ editor, page }) => {
  await editor.create("more.soko", "Title: One\n#SBT#\n\nTitle: Two\n#SB..T#\n");
  await editor.seesHints("1 push", "3 pushes");
  await editor.run("Soko: New Level");
  await editor.seesHints("1 push", "2 pushes", "3 pushes");
  await editor.panel.sees("2 pushes", "7×5");
  await editor.panel.hasKeyboard();

  await editor.press("Escape");
  await expect(page.locator(".monaco-editor.focused")).toBeVisible();
  await editor.create("program.soko", 'level = ["#####", "#SBT#", "#####"]\n');
  await editor.run("Soko: New Level");
  await expect(page.locator(".notification-toast")).toContainText("in a file of its own");
  await expect(editor.tabs).toHaveText([/more/, /program/, /Untitled/, /Draw: Level 1/]);
  await editor.panel.hasKeyboard();
  await editor.run("Notifications: Clear All Notifications");
});
