import { expect } from "@playwright/test";
import { test } from "./fixtures";

test("a level is asked what if, made harder and trimmed", async ({ editor }) => {
  const offers = editor.harderOffers;
  /** Takes the second edit of the menu, and waits for the count that it promised. */
  const takeOffer = async () => {
    await expect(offers.nth(1)).toBeVisible();
    await editor.panel.hasKeyboard();
    const marks = () =>
      editor.panel.locator("#marks .offered").evaluateAll((all) => all.map((use) => use.dataset.place));
    const first = await marks();
    await editor.press("ArrowDown");
    await expect(offers.nth(1)).toHaveAttribute("aria-selected", "true");
    expect(await marks()).not.toEqual(first);
    const [, label = ""] = /(\d+ pushes) · Difficulty \d+/.exec(await offers.nth(1).innerText()) ?? [];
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
    expect(parseInt(await takeOffer())).toBeGreaterThan(3);
  });

  await test.step("the commands work on the panel's level", async () => {
    await editor.run("Soko: Make the Level Harder");
    const label = await takeOffer();
    const floor = async () => (await editor.text.innerText()).split(".").length;
    const before = await floor();
    await editor.run("Soko: Trim the Spare Floor");
    await expect.poll(floor).toBeLessThan(before);
    await editor.panel.sees(label, "8×7");
    await expect(editor.panel.locator("#notice")).toContainText(/^Walled in \d+ spare squares: still/);
  });
});

test("a trim in the text keeps to the selection, and says what it has done", async ({ editor }) => {
  await editor.create("selected.soko", "#######\n#SB.T.#\n#.....#\n#.....#\n#######\n");
  await editor.seesHints("2 pushes");
  await editor.goTo(3, 3);
  await editor.press("Shift+ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight");
  await editor.run("Soko: Trim the Spare Floor");
  await editor.seesRows("#######", "#SB.T.#", "#.##..#", "#.##..#", "#######");
  await editor.dismiss("Walled in 4 spare squares: still 2 pushes.");
});

test("one key maps what a wall would do, and the map follows the strokes", async ({ editor }) => {
  const badges = (kind: string) => editor.panel.locator(`#map .${kind}`);
  await editor.create("map.soko", "#######\n#.....#\n#SB.T.#\n#.....#\n#.....#\n#######\n");
  await editor.draw();
  await expect(editor.panel.locator("#difficulty")).toHaveText(/^Difficulty \d+ \(estimated\)$/);
  await editor.press("i");
  await expect(badges("more")).toHaveText(["+2"]);
  await expect(badges("same")).toHaveCount(16);
  await editor.panel.pointAt(2, 3);
  await expect(editor.panel.locator("#square")).toHaveText("Row 3, column 4: with a wall, 4 pushes");
  await editor.panel.stroke([2, 3]);
  await expect(badges("fatal").first()).toBeVisible();
  await editor.press("i");
  await expect(editor.panel.locator("#map > *")).toHaveCount(0);
});

test("an aid that has nothing to offer says why", async ({ editor }) => {
  await editor.create("tight.soko", "#####\n#SBT#\n#####\n\n");
  await editor.seesHints("1 push");
  await editor.goTo(5, 1);
  await editor.run("Soko: Trim the Spare Floor");
  await editor.dismiss("floor");
});
