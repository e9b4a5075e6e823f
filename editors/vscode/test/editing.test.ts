import { expect } from "@playwright/test";
import * as fs from "node:fs";
import type { Editor } from "./editor";
import { test } from "./fixtures";

/** How many characters' widths of the text are shaded as dead. */
function shadedSquares(editor: Editor): Promise<number> {
  return editor.text.evaluate((text) => {
    const row = [...text.querySelectorAll(".view-line > span")].find((line) => line.textContent === "#.....#");
    const shades = [...document.querySelectorAll('.view-overlays [class*="TextEditorDecorationType"]')];
    const isRed = (shade: Element) => getComputedStyle(shade).backgroundColor.startsWith("rgba(24");
    const width = shades.filter(isRed).reduce((sum, shade) => sum + shade.getBoundingClientRect().width, 0);
    return Math.round((7 * width) / (row?.getBoundingClientRect().width ?? Infinity));
  });
}

test("a level is counted, pictured, broken and repaired", async ({ editor, page }) => {
  await editor.open("yard.soko");
  await editor.seesHints("3 pushes");

  await test.step("dead squares are shaded", async () => {
    await expect.poll(() => shadedSquares(editor)).toBe(11);
  });

  await test.step("the hover has the solution and its picture", async () => {
    const hover = await editor.hover(4, 3);
    await expect(hover).toContainText("RRR");
    const picture = hover.locator('img[src^="data:image/svg+xml"]');
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
    await editor.press("Escape");
  });

  await test.step("a wall makes it unsolvable", async () => {
    await editor.overwrite(4, 4, "#");
    await editor.seesHints("unsolvable");
    await expect(page.locator(".squiggly-error")).toHaveCount(1);
    await expect.poll(() => shadedSquares(editor)).toBeGreaterThan(11);
    const hover = await editor.hover(4, 3);
    await expect(hover).toContainText(/soko\(unsolvable\).*7×5, 1 box/);
    expect((await hover.innerText()).match(/no solution/gi)).toHaveLength(1);
    await editor.press("Escape");
  });

  await test.step("a repair mends it", async () => {
    await editor.act("Remove this wall (row 3, column 4): 3 pushes");
    await editor.seesHints("3 pushes");
    await expect(page.locator(".squiggly-error")).toHaveCount(0);
  });

  await test.step("the source action records it", async () => {
    await editor.act("Record every level's count and solution", "Source Action...");
    await expect(editor.text).toContainText(/Pushes:\s3.*Solution:\sRRR/);
    await expect(await editor.hover(4, 3)).toContainText("The stored solution is a best one.");
    await editor.press("Escape");
  });

  await test.step("a line is commented out", async () => {
    await editor.goTo(1, 1);
    await editor.press("Control+/");
    await expect(editor.text).toContainText("; Title: Yard");
  });

  await test.step("an untitled file takes the snippet", async () => {
    await editor.run("File: New Untitled Text File");
    await editor.run("Change Language Mode");
    await editor.pick("Sokoban");
    await editor.seesLanguage("Sokoban");
    await page.keyboard.type("level");
    await editor.run("Snippets: Insert Snippet");
    await editor.pick("level");
    await editor.seesHints("2 pushes");
  });
});

test("the hover has the count, the moves and the picture in view", async ({ editor }) => {
  await editor.create("pillar.soko", "Title: Round the pillar\n#######\n#S....#\n#.B.#.#\n#...T.#\n#######\n");
  await editor.seesHints("3 pushes");
  const hover = await editor.hover(3, 5);
  await expect(hover.getByText("3 pushes").first()).toBeInViewport({ ratio: 1 });
  await expect(hover.getByText("rDldRR")).toBeInViewport({ ratio: 1 });
  await expect(hover.locator("img")).toBeInViewport({ ratio: 1 });
  await editor.press("Escape");
});

test("the example's mistakes all end with a quick fix", async ({ editor, page }) => {
  const problems = page.locator('[id="status.problems"]');
  await editor.open("../../examples/mistakes.soko");
  for (let left = 5; left > 0; left--) {
    await expect(problems).toHaveText(new RegExp(`^\\s*${left}\\s+0\\s*$`));
    await editor.goTo(1, 1);
    await editor.press("F8", "Escape");
    await editor.listActions();
    await editor.press("Enter");
  }
  await expect(problems).toHaveText(/^\s*0\s+0\s*$/);
  await editor.seesHints(...Array<RegExp>(5).fill(/^\d+ push(es)?$/));
});

test("XSB tiles are told apart in dark and light themes", async ({ editor, page }) => {
  await editor.open("shed.xsb");
  await editor.seesHints("5 pushes");
  for (const [theme, kind] of Object.entries({ "Dark Modern": "vs-dark", "Light Modern": "vs" })) {
    await editor.configure({ "workbench.colorTheme": theme });
    await expect(page.locator(`.monaco-workbench.${kind}`)).toBeVisible();
    await editor.seesApart("#", "@", "$", ".", "*");
  }
});

test("a hard level shows bounds, then its count, and holds up no edit", async ({ editor }) => {
  const bounds = /^≥ \d+ pushes$/;
  const searching = /\d+ pushes.*solving…/;
  await editor.configure({ "soko.timeLimit": 0 });
  await editor.open("hard.soko");
  await editor.seesHints("3 pushes", bounds, bounds);

  await editor.configure({ "soko.timeLimit": 600 });
  await editor.seesHints("3 pushes", /pushes/, searching);
  await editor.overwrite(4, 4, "#");
  await editor.seesHints("unsolvable", /pushes/, searching);
  await editor.seesHints("unsolvable", "25 pushes", searching);

  await editor.configure({ "soko.timeLimit": 0 });
  await editor.seesHints("unsolvable", "25 pushes", /pushes$/);
});

test("a title with markup stays text in the hover and in the panel", async ({ editor }) => {
  const title = "**bold** <img src=x> [link](x) &amp; `code` $(bug) %f";
  await editor.open("markup.soko");
  await editor.seesHints("1 push");
  await expect(await editor.hover(3, 2)).toContainText(title);
  await editor.press("Escape");
  await editor.play();
  await expect(editor.panel.locator("#title")).toHaveText(title);
  await expect(editor.tabs.last()).toContainText(title);
  await editor.press("m");
  await expect(editor.tabs.last()).toContainText(`Draw: ${title}`);
  await expect(editor.panel.locator("#title")).toHaveText(title);
});

test("the outline keeps its list during the searches, and then gets their counts", async ({ editor, page }) => {
  const outline = page.locator(".outline-tree .outline-element");
  const small = "########\n#......#\n#.B#.B.#\n#S.TT#.#\n#.B..T.#\n#......#\n########\n";
  const larger = "##########\n#...#....#\n#.B.B..B.#\n#..##.#..#\n#.B#TTT..#\n#...TT.B.#\n##S..#...#\n##########\n";
  await editor.configure({ "soko.timeLimit": 0 });
  await editor.create("outline.soko", `${small}\n${larger}`);
  await editor.run("Explorer: Focus on Outline View");
  await expect(outline).toContainText([/3 boxes, ≥ \d+ pushes/, /5 boxes, ≥ \d+ pushes/]);
  const blinks = await page.locator(".outline-pane").evaluateHandle((pane) => {
    const seen = { count: 0 };
    const isEmptied = ({ oldValue }: MutationRecord) => !oldValue?.includes("message");
    new MutationObserver((changes) => {
      seen.count += pane.classList.contains("message") ? changes.filter(isEmptied).length : 0;
    }).observe(pane, { attributeFilter: ["class"], attributeOldValue: true });
    return seen;
  });

  await editor.configure({ "soko.timeLimit": 600 });
  await expect(outline).toContainText([/3 boxes, \d+ pushes/, /5 boxes, \d+ pushes/]);
  // VS Code cannot replace an outline without emptying it for an instant.
  expect(await blinks.jsonValue()).toEqual({ count: 1 });
  await editor.press("Control+b");
});

test("the Problems view has plain text", async ({ editor, page }) => {
  await editor.create("slip.soko", "######\n#SBxT#\n######\n");
  await editor.press("Control+Shift+m");
  const problem = page.locator(".markers-panel .marker-message-line");
  await expect(problem).toContainText("'x'");
  await expect(problem).not.toContainText("`");
  await editor.press("Control+j");
});

test("a .slc file is read as levels, and any other by a command that outlasts a reload", async ({ editor }) => {
  const level = '<Level Id="One">\n<L>######</L>\n<L>#@$ .#</L>\n<L>######</L>\n</Level>';
  await editor.create("pack.slc", `<SokobanLevels><LevelCollection>\n${level}\n</LevelCollection></SokobanLevels>\n`);
  await editor.seesHints(/2 pushes$/);

  await editor.create("pack [1].txt", "#####\n#SBT#\n#####\n");
  await editor.seesLanguage("Plain Text");
  await editor.run("Soko: Read This File as Levels");
  await editor.seesHints("1 push");
  const userSettings = () => fs.readFileSync(editor.server.file("data/User/settings.json"), "utf8");
  await expect.poll(userSettings).toContain("pack ?1?.txt");
  await editor.reload();
  await editor.seesHints("1 push");
});

test("XSB rows stay as typed", async ({ editor, page }) => {
  await editor.create("typed.xsb", "Title: Typed\n");
  await editor.goTo(2, 1);
  await page.keyboard.type("    ");
  await editor.press("Backspace", "Backspace");
  await page.keyboard.type("####\n###  #\n#@$ .#\n #  ##\n ####");
  await editor.seesRows("  ####", "###  #", "#@$ .#", " #  ##", " ####");
});
