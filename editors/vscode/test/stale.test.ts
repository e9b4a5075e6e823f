// An edit lands only on the text that it was made for.
import { expect } from "@playwright/test";
import { test } from "./fixtures";

const OUTDATED = "The text has changed meanwhile.";
const HALL = ["#######", "#.....#", "#SB..T#", "#.....#", "#######"];
const OTHER = ["#######", "#.....#", "#SB.T.#", "#.....#", "#######"];

for (const [index, title] of ["Rotate the level clockwise", "Trim the spare floor"].entries()) {
  test(`${title} is refused after the file has changed under its menu`, async ({ editor }) => {
    const name = `stale-${index}.soko`;
    await editor.create(name, [...HALL, ""].join("\n"));
    await editor.seesHints("3 pushes");
    const menu = await editor.listActions();
    editor.write(name, [...OTHER, "", ...HALL, ""].join("\n"));
    await editor.seesHints("2 pushes", "3 pushes");
    await editor.choose(menu, title);
    await editor.dismiss(OUTDATED);
    await editor.seesRows(...OTHER, ...HALL);
  });
}

test("the harder levels are withdrawn after typing under their menu", async ({ editor, page }) => {
  await editor.create("stale-harder.soko", [...HALL, "", ""].join("\n"));
  await editor.seesHints("3 pushes");
  await editor.run("Soko: Make the Level Harder");
  await expect(editor.harderOffers.first()).toBeVisible();
  await editor.panel.hasKeyboard();
  await editor.goTo(7, 1);
  await page.keyboard.type("#SBT#");
  await editor.seesHints("3 pushes", "1 push");
  await expect(editor.harderOffers).toHaveCount(0);
  await editor.seesRows(...HALL, "#SBT#");
});
