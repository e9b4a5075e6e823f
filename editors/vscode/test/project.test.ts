// Each test has a folder of its own, so that its soko.toml reaches no other test's files.
// The files' names differ too, since Quick Open goes by them.
import { expect } from "@playwright/test";
import * as fs from "node:fs";
import * as path from "node:path";
import type { Editor } from "./editor";
import { test } from "./fixtures";

const MAP = "XXXXXXX\nXP*--oX\nXXXXXXX\n";
const PROGRAM = 'export const level = [\n  "######",\n  "#SB.T#",\n  "######",\n];\n';
const LEGEND = { files: ["maps/*"], wall: "X", floor: "-", player: "P", box: "*", target: "o" };
/** A map whose target is 3 pushes away in the `NEAR` tiles, and 4 in the `FAR` ones. */
const TWO_WAY_MAP = "XXXXXXXX\nXP*--o+X\nXXXXXXXX\n";
const NEAR = { floor: "-+" };
const FAR = { floor: "-o", target: "+" };

function settings(include = ["maps/*", "src/*.js"], changes = {}): string {
  const lines = Object.entries({ ...LEGEND, ...changes }).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return `include = ${JSON.stringify(include)}\n[[tiles]]\n${lines.join("")}`;
}

async function seesCount(editor: Editor, pushes: number): Promise<void> {
  await expect(editor.text).toContainText(`${pushes} pushes`);
}

async function seesNothingOfSoko({ page, text }: Editor): Promise<void> {
  await expect(text).not.toContainText("pushes");
  await expect(page.locator(".codelens-decoration a")).toHaveCount(0);
}

test("the extension waits for a soko.toml, and marks a mistake in the first one", async ({ editor, page }) => {
  const running = page.locator(".runtime-extensions-editor .extension .name");
  const marks = page.locator(".squiggly-error");
  const files = fs.readdirSync(editor.folder, { recursive: true, encoding: "utf8" });
  for (const leftOver of files.filter((file) => path.basename(file) === "soko.toml")) {
    fs.rmSync(path.join(editor.folder, leftOver));
  }
  await editor.reload();
  await editor.configure({});
  await editor.create("first/notes.txt", "Notes\n");
  await editor.run("Developer: Show Running Extensions");
  await expect(running).toContainText(["configurer"]);
  await expect(running.filter({ hasText: "Soko" })).toHaveCount(0);
  await editor.tabs.last().click({ button: "middle" });

  await test.step("it is saved with a mistake", async () => {
    await editor.create("first/soko.toml", "include = []\n");
    await editor.overwrite(1, 1, "e");
    await editor.press("Control+s");
    await expect(marks).toHaveCount(1);
    await expect(await editor.hover(1, 2)).toContainText(/^\s*unknown \w+ '?enclude/);
    await editor.press("Escape");
  });

  await test.step("the mark is back after a reload", async () => {
    await editor.reload();
    await expect(marks).toHaveCount(1);
  });

  await test.step("and once a server that was down runs again", async () => {
    fs.chmodSync(editor.server.bundledServer, 0o644);
    try {
      await editor.run("Soko: Restart Server");
      await expect(editor.notifications).toContainText("could not start");
      await expect(marks).toHaveCount(0);
    } finally {
      fs.chmodSync(editor.server.bundledServer, 0o755);
    }
    await editor.run("Soko: Restart Server");
    await expect(marks).toHaveCount(1);
  });

  await test.step("it goes with the mistake", async () => {
    await editor.overwrite(1, 1, "i");
    await editor.press("Control+s");
    await expect(marks).toHaveCount(0);
  });
});

test("a soko.toml outside the workspace is followed when the window gets the focus", async ({ editor }) => {
  await editor.run("Soko: Restart Server");
  editor.write("../outside/soko.toml", settings(undefined, NEAR));
  await editor.create("../outside/maps/outside.txt", TWO_WAY_MAP);
  await seesCount(editor, 3);

  editor.write("../outside/soko.toml", settings(undefined, FAR));
  await editor.leaveAndReturn();
  await seesCount(editor, 4);

  fs.rmSync(path.join(editor.folder, "../outside/soko.toml"));
  await editor.leaveAndReturn();
  await editor.seesLanguage("Plain Text");
});

test("the server waits for a soko.toml, and open files come and go with it", async ({ editor, page }) => {
  const toml = path.join(editor.folder, "late/soko.toml");
  const program = editor.server.file("witness");
  const script = `#!/bin/sh\n[ -e '${toml}' ] || touch "$0.early"\nexec '${editor.server.bundledServer}' "$@"\n`;
  fs.writeFileSync(program, script, { mode: 0o755 });
  await editor.reload();
  await editor.configure({ "soko.serverPath": program });
  await editor.create("late/src/levels.js", PROGRAM);
  await editor.create("late/maps/one.txt", MAP);
  // A command starts the extension.
  await editor.run("Soko: Show Log");
  await expect(page.locator(".panel .view-lines")).toBeVisible();
  await editor.press("Control+j");
  await editor.seesLanguage("Plain Text");

  await test.step("a new soko.toml attaches them", async () => {
    editor.write("late/soko.toml", settings());
    await seesCount(editor, 3);
    await editor.seesLanguage("Sokoban");
    await editor.tabs.first().click();
    await seesCount(editor, 2);
    expect(fs.existsSync(`${program}.early`)).toBe(false);
  });

  await test.step("one that is no longer included is let go", async () => {
    await editor.overwrite(3, 7, "#");
    await expect(page.locator(".squiggly-error")).toHaveCount(1);
    editor.write("late/soko.toml", settings(["maps/*"]));
    await expect(page.locator(".squiggly-error")).toHaveCount(0);
    await expect(editor.text).not.toContainText("unsolvable");
    await seesNothingOfSoko(editor);
    await editor.tabs.last().click();
    await seesCount(editor, 3);
  });

  await test.step("and so are all when it is deleted", async () => {
    fs.rmSync(toml);
    await editor.seesLanguage("Plain Text");
    await seesNothingOfSoko(editor);
  });
});

test("an included text file is coloured and drawn in the project's tiles", async ({ editor }) => {
  editor.write("tiles/soko.toml", settings());
  await editor.create("tiles/maps/drawn.txt", `${MAP}\nplain\n\n#SBT#\n`);
  await seesCount(editor, 3);
  await editor.seesApart("X", "P", "*", "o");
  await expect.poll(() => editor.colours("S", "B", "T")).toEqual(Array(3).fill((await editor.colours("plain"))[0]));

  await editor.draw();
  await editor.panel.sees("3 pushes", "7×3");
  await editor.press("b");
  await editor.panel.stroke([1, 3]);
  await expect(editor.text).toContainText("XP**-oX");

  await test.step("a tile that the project lacks is refused", async () => {
    await editor.panel.stroke([1, 5]);
    await expect(editor.panel.locator("#notice")).toContainText("box-on-target");
    await expect(editor.text).toContainText("XP**-oX");
  });
});

test("an included program stays one, and gains the levels' features", async ({ editor, page }) => {
  editor.write("game/soko.toml", settings());
  await editor.create("game/src/[levels].js", PROGRAM);
  await seesCount(editor, 2);
  await expect(await editor.hover(3, 6)).toContainText("RR");
  await editor.press("Escape");

  await test.step("its menu has the commands, and no formatter", async () => {
    await editor.press("Shift+F10");
    await expect(page.getByRole("menuitem", { name: "Play Level" })).toBeVisible();
    await expect(page.getByRole("menuitem", { name: "Format Document" })).toHaveCount(0);
    await editor.press("Escape");
  });

  await test.step("it is broken and repaired, also when the server has been started again", async () => {
    await editor.configure({ "soko.serverPath": editor.server.bundledServer });
    await editor.overwrite(3, 7, "#");
    await expect(editor.text).toContainText("unsolvable");
    await expect(page.locator(".squiggly-error")).toHaveCount(1);
    await editor.act("Remove this wall (row 2, column 4): 2 pushes");
    await seesCount(editor, 2);
  });

  await test.step("it is drawn", async () => {
    await editor.run("Soko: Draw Level");
    await editor.panel.sees("2 pushes", "6×3");
    await editor.panel.stroke([1, 6]);
    await expect(editor.text).toContainText('"#SB.T##"');
    await editor.panel.burst("Control+s");
    await expect(editor.tabs.first()).not.toHaveClass(/dirty/);
  });

  await test.step("its game outlasts a reload", async () => {
    await editor.play();
    await editor.press("ArrowRight");
    await editor.panel.sees("1 push left", "1 move · 1 push");
    await editor.reload();
    await editor.panel.sees("1 push left", "1 move · 1 push");
    await editor.tabs.first().click();
    await editor.seesLanguage("JavaScript");
    // A row is one string in one colour.
    await expect.poll(() => editor.colours('"#SB.T##"')).toHaveLength(1);
  });
});

test("the count and the panel follow a change of the tiles, and outlast a mistake", async ({ editor, page }) => {
  editor.write("change/soko.toml", settings(undefined, NEAR));
  await editor.create("change/src/kept.js", PROGRAM);
  await seesCount(editor, 2);
  await editor.create("change/maps/changed.txt", TWO_WAY_MAP);
  await seesCount(editor, 3);
  await editor.draw();
  await editor.panel.sees("3 pushes", "8×3");
  editor.write("change/soko.toml", settings(undefined, FAR));
  await seesCount(editor, 4);
  await editor.panel.sees("4 pushes", "8×3");

  await test.step("a mistake is shown, and lets go of no file", async () => {
    editor.write("change/soko.toml", settings(undefined, { ...FAR, wal: "X" }));
    await expect(page.locator(".squiggly-error")).toHaveCount(1);
    await editor.tabs.first().click();
    await seesCount(editor, 2);
    await editor.tabs.nth(1).click();
    await editor.seesLanguage("Sokoban");
  });

  await test.step("a file that is opened meanwhile is attached once it is mended", async () => {
    await editor.create("change/maps/two.txt", MAP);
    await editor.seesLanguage("Plain Text");
    editor.write("change/soko.toml", settings(undefined, NEAR));
    await editor.seesLanguage("Sokoban");
    await editor.panel.sees("3 pushes", "8×3");
  });
});

test("a Tiled map is attached, and is held to the count that is recorded in the lock", async ({ editor, page }) => {
  const ids = { files: ["*.tmx"], wall: ["71"], floor: ["89"], player: ["53"], box: ["12"], target: ["40"] };
  const head = '<map width="4" height="1" tilewidth="8" tileheight="8">\n<layer><data encoding="csv">\n';
  await editor.create("tiled/soko.toml", settings(["*.tmx"], ids));
  await editor.create("tiled/lane.tmx", `${head}53,12,89,40\n</data></layer></map>\n`);
  await seesCount(editor, 2);
  await editor.goTo(3, 1);
  await editor.act("Record 2 pushes in soko.lock");
  await expect.poll(() => fs.existsSync(path.join(editor.folder, "tiled/soko.lock"))).toBe(true);
  await editor.goTo(3, 1);
  await editor.press("Shift+End");
  await page.keyboard.insertText("89,53,12,40");
  await expect(editor.text).toContainText("1 push");
  await editor.press("Control+s");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await expect(await editor.hover(3, 2)).toContainText("soko.lock says 2");
});
