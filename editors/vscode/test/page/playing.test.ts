// Keys, the mouse and touch.
import { expect } from "@playwright/test";
import { PHONE, test } from "./site";

const YARD = "Title: Yard\n......\nSB...T\n......\n\nTitle: Lane\nSB.T\n";

test("keys move, undo, redo and restart, and Enter goes on from a win", async ({ site, page }) => {
  await site.open(YARD);
  await site.move("rru");
  await site.press("Enter", "u", "U");
  await site.shows({ title: "Yard", tally: "1 move · 1 push", surroundings: /^Row 2, column 2\..* Right box\./ });
  await site.press("y", "r");
  await site.shows({ tally: "0 moves · 0 pushes" });
  await site.press("u");
  await site.shows({ tally: "2 moves · 2 pushes" });
  await expect(page.getByText("Solved")).toBeHidden();
  await site.move("rr");
  await site.button("Undo").click();
  await site.button("Redo").click();
  await expect(page.getByText("Solved")).toBeVisible();
  await site.press("Enter");
  await site.shows({ title: "Lane", number: "2/2" });
  await site.move("rr");
  await site.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("2 of 2 done");
});

test("watching the solution earns nothing, and keeps the game", async ({ site }) => {
  await site.open(YARD);
  await site.move("u");
  await site.button("Solution").click();
  await site.shows({ tally: "4 moves · 4 pushes", verdict: "", best: "" });
  await site.move("l");
  await site.shows({ tally: "3 moves · 3 pushes" });
  await site.press("Escape");
  await site.shows({ tally: "1 move · 0 pushes" });
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test("a tap walks, a swipe steps once, and a drag pushes", async ({ site, page }) => {
      await site.open(YARD);
      await site.tap([0, 4]);
      await site.shows({ tally: "5 moves · 0 pushes" });
      await site.button("Undo").click();
      await site.drag([2, 1], [2, 3], [2, 5]);
      await site.shows({ tally: "1 move · 1 push" });
      await site.drag([1, 1], [1, 2], [1, 3], [0, 3]);
      await site.shows({ tally: "4 moves · 3 pushes" });
      await site.drag([1, 4], [1, 2]);
      await site.shows({ tally: "9 moves · 5 pushes" });
      await site.tap([1, 2]);
      await site.tap([1, 5]);
      await site.shows({ verdict: "Solved", praise: "4 pushes over par." });
      for (const button of await page.getByRole("button").all()) {
        await expect(button).toBeInViewport({ ratio: 1 });
      }
      await page.getByText("Next level").click();
      await site.shows({ title: "Lane" });
    });

    test("a huge board follows the player", async ({ site, page }) => {
      const row = (start: string) => start.padEnd(300, ".") + "\n";
      await site.open(row("S") + row(".BT") + row("").repeat(298), { flags: ["--no-spoilers"] });
      for (let row = 3; row <= 18; row += 3) {
        await site.tap([row, 0]);
        await site.shows({ tally: `${row} moves · 0 pushes` });
      }
      await expect(page.locator("#player use")).toBeInViewport();
      expect(await site.squares("boxes")).toEqual([]);
      await site.button("Zoom").click();
      await expect(site.button("Zoom")).toHaveAttribute("aria-pressed", "false");
      await site.press("r");
      await site.drag([1, 1], [1, 2]);
      await site.shows({ verdict: "Solved" });
    });
  });
}
