// Makes the pictures in docs/images from the packaged extension. Run it with `.ci/vscode screenshots`.
import { expect, test as browserTest } from "@playwright/test";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { pathToFileURL } from "node:url";
import type { Editor } from "./editor";
import { test } from "./fixtures";

const IMAGES = "../../docs/images";
const TOUR = "../../examples/tour.soko";
/** Far enough into the solution that some boxes are home. */
const STEPS = 30;

const bare = {
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "JetBrains Mono",
  "editor.fontSize": 15,
  "editor.lightbulb.enabled": "off",
  "editor.lineHeight": 19,
  "editor.overviewRulerBorder": false,
  "editor.renderLineHighlight": "none",
  "editor.scrollbar.horizontal": "hidden",
  "editor.hideCursorInOverviewRuler": true,
  "editor.scrollbar.vertical": "hidden",
  "editor.stickyScroll.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.statusBar.visible": false,
};

/** Saves the window down to `bottom`, without its title bar. */
async function save({ page }: Editor, name: string, bottom: number): Promise<void> {
  const { width = 0 } = page.viewportSize() ?? {};
  const { y = 0 } = (await page.locator(".part.editor").boundingBox()) ?? {};
  const input = await page.screenshot({ animations: "disabled", clip: { x: 0, y, width, height: bottom - y } });
  saveImage(name, input);
}

function saveImage(name: string, input: Buffer): void {
  fs.mkdirSync(IMAGES, { recursive: true });
  fs.writeFileSync(`${IMAGES}/${name}.png`, execFileSync("pngquant", ["--speed", "1", "--strip", "-"], { input }));
}

for (const [shade, theme] of Object.entries({ dark: "Dark Modern", light: "Light Modern" })) {
  test(`editor, ${shade}`, async ({ editor, page }) => {
    await editor.configure({ ...bare, "workbench.colorTheme": theme });
    await page.setViewportSize({ width: 940, height: 660 });
    await editor.open(TOUR);
    await editor.overwrite(14, 7, "#");
    await editor.seesHints(/pushes$/, "unsolvable", /pushes$/);
    await editor.press("Control+Shift+m");
    const problem = page.locator(".markers-panel .monaco-list-row", { hasText: "unsolvable" });
    await expect(problem).toBeVisible();
    // A longer title puts its hover clear of the hints.
    await editor.goTo(3, 24);
    await page.keyboard.type(" (easy)");
    await expect((await editor.hover(3, 31)).locator("img")).toBeVisible();
    const { y = 0, height = 0 } = (await problem.boundingBox()) ?? {};
    await save(editor, `editor-${shade}`, y + height + 12);
    await editor.press("Escape", "Control+j");
  });

  test(`play, ${shade}`, async ({ editor, page }) => {
    await editor.configure({ ...bare, "workbench.colorTheme": theme });
    await page.setViewportSize({ width: 1080, height: 670 });
    await editor.open(TOUR);
    await editor.play(2);
    await editor.press("h", ...Array<string>(STEPS).fill("n"));
    await expect(editor.panel.locator("#tally")).toContainText(`${STEPS} moves`);
    await expect(editor.panel.locator("#verdict")).toHaveText(/^\d+ pushes left$/);
    await expect(editor.panel.locator("#difficulty")).not.toBeEmpty();
    await save(editor, `play-${shade}`, 670);
  });

  test(`draw, ${shade}`, async ({ editor, page }) => {
    await editor.configure({ ...bare, "workbench.colorTheme": theme });
    await page.setViewportSize({ width: 1080, height: 670 });
    await editor.open(TOUR);
    await editor.draw(2);
    await editor.press("i");
    await editor.panel.pointAt(3, 2);
    await expect(editor.panel.locator("#map .more").first()).toBeVisible();
    await expect(editor.panel.locator("#map .open")).toHaveCount(0);
    await expect(editor.panel.locator("#difficulty")).not.toBeEmpty();
    await editor.seesHints(/pushes$/, /pushes$/, /^\d+ pushes$/);
    await expect(editor.panel.locator("#verdict")).toHaveText(/^\d+ pushes$/);
    await save(editor, `draw-${shade}`, 670);
  });
}

browserTest("page", async ({ page }, testInfo) => {
  const path = testInfo.outputPath("tour.html");
  execFileSync("dist/soko", ["convert", TOUR, "--output", path]);
  await page.setViewportSize({ width: 640, height: 560 });
  await page.goto(`${pathToFileURL(path).href}#3`);
  await expect(page.locator("#title")).toHaveText("Cloister");
  saveImage("page", await page.screenshot({ animations: "disabled" }));
});
