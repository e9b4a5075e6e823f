import { expect } from "@playwright/test";
import { test } from "./fixtures";

test("a level is asked what if, made harder and trimmed", async ({ editor, page }) => {
  const offers = editor.harderOffers;
  /** Takes the first edit of the menu, and waits for the count that it promised. */
  const takeHardest = async () => {
    await expect(page.locator(".quick-input-title")).toHaveText("Make the Level Harder");
    await expect(offers.first()).toBeVisible();
    const [label = ""] = /\d+ pushes(?!.*pushes)/.exec(await offers.first().innerText()) ?? [];
    await editor.press("Enter");
    await editor.seesHints(label);
    return label;
  };
  await editor.create("aids.soko", "########\n#......#\n#......#\n#SB..T.#\n#......#\n#......#\n########\n");
  await editor.seesHints("3 pushes");

  await test.step("the hover tries a wall", async () => {
    // A hover gives what is known so far, and the next one knows more.
    const read = async () => {
      const hover = await editor.hover(4, 4);
      await expect(hover).toContainText("Wall here:");
      const text = await hover.innerText();
      await editor.press("Escape");
      return text;
    };
    await expect.poll(read).toContain("Wall here: 5 pushes");
  });

  await test.step("the list of actions opens the menu of harder levels", async () => {
    await editor.act("Make the level harder");
    expect(parseInt(await takeHardest())).toBeGreaterThan(3);
  });

  await test.step("the commands work on the panel's level", async () => {
    await editor.draw();
    await editor.run("Soko: Make the Level Harder");
    const label = await takeHardest();
    const floor = async () => (await editor.text.innerText()).split(".").length;
    const before = await floor();
    await editor.run("Soko: Trim the Spare Floor");
    await expect.poll(floor).toBeLessThan(before);
    await editor.panel.sees(label, "8×7");
  });
});

test("an aid that has nothing to offer says why", async ({ editor }) => {
  await editor.create("tight.soko", "#####\n#SBT#\n#####\n\n");
  await editor.seesHints("1 push");
  await editor.goTo(5, 1);
  await editor.run("Soko: Trim the Spare Floor");
  await editor.dismiss("floor");
});
