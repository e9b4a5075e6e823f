// The list, the address, the best results, and what a page shows of its pack.
import { expect } from "@playwright/test";
import { test } from "./site";

const LANE = "Title: Lane\nSB.T\n\n";
const BEND = "Title: Bend\nAuthor: Bo\n....\nSB..\n...T\n\n";
const PACK = `Collection: Sheds\nAuthor: Ann\nDescription: For rainy days\n\n${LANE}${BEND}SB..T\n`;

test("the address names a level, and follows the one that is open", async ({ site, page }) => {
  await site.open(PACK, { hash: "#3" });
  await site.shows({ title: "Level 3", credit: "By Ann · Sheds" });
  await site.move("r");
  await site.press("PageUp");
  await site.shows({ title: "Bend", credit: "By Bo · Sheds" });
  await expect(page).toHaveURL(/#2$/);
  await page.evaluate(() => (location.hash = "#3"));
  await site.shows({ title: "Level 3", tally: "1 move · 1 push" });
  await site.open(PACK, { hash: "#99" });
  await site.shows({ title: "Lane" });
});

test("the list shows each level, and opens one", async ({ site, page }) => {
  await site.open(PACK);
  await site.move("rr");
  await site.button("All levels").click();
  await site.shows({ "pack-title": "Sheds", "pack-credit": "By Ann · 1 of 3 done", about: "For rainy days" });
  await expect(page.locator("#cards button")).toHaveText([/Lane★ 2 pushes/, /Bendby BoPar 3/, /Level 3Par 3/]);
  await expect(page.locator("#cards svg")).toHaveCount(3);
  await site.press("ArrowRight", "Enter");
  await site.move("r");
  await site.shows({ title: "Bend", tally: "1 move · 1 push" });
});

test("of a thousand levels, only those in view get a picture", async ({ site, page }) => {
  await site.open("SB.T\n\n".repeat(1000), { flags: ["--no-spoilers"], hash: "#900" });
  await site.press("j");
  await expect(page.locator("[aria-current] svg")).toBeInViewport();
  expect(await page.locator("#cards svg").count()).toBeLessThan(100);
});

test("the best result stays with its board in a new edition", async ({ site }) => {
  await site.open(PACK, { hash: "#2" });
  await site.move("udrurdldr");
  await site.shows({ best: "Your best: 9 moves · 3 pushes" });
  await site.press("r");
  await site.move("rurdldr");
  await site.shows({ verdict: "Solved", best: "Your best: 7 moves · 3 pushes" });
  await site.press("r");
  await site.move("udrurdldr");

  await site.open(`######\n#    #\n#@$  #\n#   .#\n######\nTitle: Walled\n\n#####\n#@$.#\n#####\nTitle: New\n`);
  await site.shows({ title: "New", best: "" });
  await site.press("PageUp");
  await site.shows({ title: "Walled", best: "Your best: 7 moves · 3 pushes" });
});

test("it plays where storage is refused", async ({ site, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Refused", "SecurityError");
      },
    });
  });
  await site.open(PACK);
  await site.move("rr");
  await site.shows({ verdict: "Solved", best: "Your best: 2 moves · 2 pushes" });
});

test("only a proved count is par, and without spoilers there is none", async ({ site, page }) => {
  const pack = ".......\nSB..T..\n.B..T..\nSolution: RRRRurrdLulllllddRRR\n";
  await site.open(pack, { flags: ["--time-limit", "0"] });
  await site.shows({ par: "Best known: 8 pushes" });
  await site.open(pack, { flags: ["--no-spoilers"] });
  await site.press("w");
  await site.shows({ par: "" });
  await expect(site.button("Solution")).toBeHidden();
  await expect(page.getByRole("slider")).toBeHidden();
});

test("a pack's text stays text", async ({ site, page }) => {
  const text = "</script></title><!--<script><img src=x> <!-- script --> &amp; \u2028 $& Zoë";
  await site.open(`Collection: ${text}\nDescription: ${text}\n\nTitle: ${text}\nAuthor: ${text}\nSB.T\n`);
  await site.press("j");
  for (const selector of ["#title", "#pack-title", "#about", "#cards b"]) {
    expect(await page.locator(selector).textContent()).toBe(text);
  }
  await site.shows({ credit: `By ${text} · ${text}` });
  await expect(page.locator("img")).toHaveCount(0);
});
