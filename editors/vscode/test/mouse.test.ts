// The panel's tools and its game, used with the mouse.
import { expect } from "@playwright/test";
import { test } from "./fixtures";

test("with the mouse alone a level is drawn, partly moved, shrunk and played to its end", async ({ editor }) => {
  const { panel } = editor;
  const pick = async (...names: string[]) => {
    for (const name of names) {
      await panel.button(name).click();
    }
  };
  await editor.create("mouse.soko", "#####\n#SBT#\n#####\n");
  await editor.draw();
  await expect(panel.locator("#drawer")).toBeHidden();

  await test.step("a larger room is drawn round it", async () => {
    await pick("Tools", "Floor", "Rectangle");
    await panel.stroke([0, 4], [4, 6]);
    await panel.sees(/./, "7×5");
    await pick("Line");
    await panel.stroke([2, 1], [2, 3]);
    await panel.stroke([3, 1], [3, 3]);
    await pick("Wall", "Rectangle");
    await panel.stroke([0, 0], [5, 7]);
    await editor.seesRows("########", "#SBT...#", "#......#", "#......#", "####...#", "########");
  });

  await test.step("the target is dragged, and then the box and the player together", async () => {
    await pick("Brush");
    await panel.stroke([1, 3], [3, 5]);
    await pick("Select");
    await panel.stroke([1, 1], [1, 2]);
    await panel.stroke([1, 1], [2, 1]);
    await editor.seesRows("########", "#......#", "#SB....#", "#....T.#", "####...#", "########");
  });

  await test.step("it shrinks by the eraser, and by a crop", async () => {
    await pick("Wall", "Line");
    await panel.stroke([4, 4], [4, 6]);
    await panel.stroke([1, 6], [3, 6]);
    await pick("Eraser");
    await panel.stroke([5, 0], [5, 7]);
    await panel.sees("4 pushes", "8×5");
    await pick("Crop");
    await editor.seesRows("#######", "#.....#", "#SB...#", "#....T#", "#######");
  });

  await test.step("a click walks, and a box goes where it is dragged or sent", async () => {
    await pick("Play");
    await panel.sees("4 pushes left", "0 moves · 0 pushes");
    await panel.stroke([1, 2]);
    await panel.sees("4 pushes left", "2 moves · 0 pushes");
    await panel.stroke([2, 2], [2, 4]);
    await panel.sees("2 pushes left", "6 moves · 2 pushes");
    await panel.stroke([2, 4]);
    await expect(panel.locator("#reach > *")).toHaveCount(14);
    await panel.stroke([3, 5]);
    await panel.sees("solved", "10 moves · 4 pushes");
  });

  await test.step("the slider goes back through the game", async () => {
    await panel.locator("#slider").click({ position: { x: 1, y: 5 } });
    await panel.sees("4 pushes left", "0 moves · 0 pushes");
    await pick("Undo");
    await panel.sees("solved", "10 moves · 4 pushes");
  });
});

test("a part is copied to another level, and drawing is mirrored", async ({ editor }) => {
  await editor.create("parts.soko", "######\n#SB.T#\n######\n\n#######\n#     #\n#  @  #\n#     #\n#######\n");
  await editor.draw();
  await editor.press("s");
  await editor.panel.stroke([1, 2], [1, 4]);
  await editor.press("Control+c", "PageDown");
  await expect(editor.panel.locator("#title")).toHaveText("Level 2");
  await editor.press("Control+v");
  await editor.panel.stroke([1, 2]);
  await editor.press("w", "x");
  await editor.panel.stroke([3, 1]);
  await editor.seesRows("######", "#SB.T#", "######", "#######", "# $ . #", "#  @  #", "##   ##", "#######");
});

test("a stored solution is watched, and a win leads to the next level and the list", async ({ editor }) => {
  await editor.create("watched.soko", "Title: One\n#...#\n#SBT#\nSolution: udR\n\nTitle: Two\n#SB.T#\n");
  await editor.play();
  await editor.panel.button("Watch").click();
  await expect(editor.panel.locator("#choices li")).toHaveText([/^Solution3 moves/, /^The solver's1 move/]);
  await editor.press("Enter");
  await editor.panel.sees("solved", "3 moves · 1 push");
  await editor.press(",", ",", ".");
  await editor.panel.sees("1 push left", "2 moves · 0 pushes");
  await editor.press("Control+z", "Control+z", "Control+z");
  await editor.panel.locator("#onward").click();
  await editor.panel.sees("2 pushes left", "0 moves · 0 pushes");
  await editor.panel.button("All levels").click();
  await expect(editor.panel.locator("#choices li")).toHaveText(["One1 push", "Two2 pushes"]);
  await expect(editor.panel.locator("#choices svg")).toHaveCount(2);
  await editor.press("ArrowLeft", "Enter");
  await editor.panel.sees("solved", "3 moves · 1 push");
});

test("a long label fits in a small window", async ({ editor, page }) => {
  const size = page.viewportSize() ?? { width: 0, height: 0 };
  await editor.open("yard.soko");
  await editor.play();
  await page.setViewportSize({ width: 1000, height: 600 });
  const boxes = () =>
    editor.panel.locator("body").evaluate((body) => {
      body.querySelector("#verdict")?.replaceChildren("1097–1103 pushes left, solving…");
      body.querySelector("#tally")?.replaceChildren("1234 moves · 321 pushes");
      const [tally, verdict, footer] = ["#figures", "#verdict", "footer"].map((part) =>
        body.querySelector(part)?.getBoundingClientRect(),
      );
      const isWhole = (part: Element) => part.scrollWidth <= part.clientWidth;
      return {
        areApart: (tally?.right ?? Infinity) <= (verdict?.left ?? 0),
        isAllIn: innerHeight < 600 && (footer?.bottom ?? Infinity) <= innerHeight && isWhole(body),
        isTallyWhole: [...body.querySelectorAll("#tally")].every(isWhole),
      };
    });
  await expect.poll(boxes).toEqual({ areApart: true, isAllIn: true, isTallyWhole: true });
  await page.setViewportSize(size);
});
