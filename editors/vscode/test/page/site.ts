// A page that the real binary has written, open in the browser.
import { expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import type { Square } from "../../src/protocol";
import { test as base } from "../controllers/bench";

export const KEYS: Record<string, string> = { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

export class Site {
  private editions = 0;

  constructor(
    readonly page: Page,
    private readonly pathFor: (name: string) => string,
  ) {}

  /** Each page gets a new file. */
  async open(pack: string, { flags = [] as string[], hash = "" } = {}): Promise<void> {
    const path = this.pathFor(`edition-${++this.editions}.html`);
    execFileSync("dist/soko", ["convert", "-", "--output", path, ...flags], { input: pack });
    await this.page.goto(pathToFileURL(path).href + hash);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async move(moves: string): Promise<void> {
    await this.press(...Array.from(moves.toLowerCase(), (move) => KEYS[move] ?? move));
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name });
  }

  async shows(texts: Record<string, string | RegExp>): Promise<void> {
    for (const [id, text] of Object.entries(texts)) {
      await expect(this.page.locator(`#${id}`)).toHaveText(text);
    }
  }

  /** Where the pieces of a layer are drawn, in reading order. */
  async squares(layer: "player" | "boxes" | "reach"): Promise<Square[]> {
    const places = await this.page.locator(`#${layer} use`).evaluateAll((all) => all.map((use) => use.style.translate));
    const squares = places.map((place): Square => {
      const [column = 0, row = 0] = place.split(" ").map(parseFloat);
      return [row, column];
    });
    return squares.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  }

  /** The middle of a square, on the screen. */
  pointAt(square: Square): Promise<{ x: number; y: number }> {
    return this.page.locator("#board").evaluate((board: SVGSVGElement, [row, column]) => {
      const { x, y } = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(board.getScreenCTM() ?? undefined);
      return { x, y };
    }, square);
  }

  /** Presses on the first square and lets go on the last, with a finger if the device has touch. */
  async drag(...squares: Square[]): Promise<void> {
    const points = await Promise.all(squares.map((square) => this.pointAt(square)));
    if (await this.page.evaluate(() => navigator.maxTouchPoints > 0)) {
      // Playwright itself can only tap.
      const browser = await this.page.context().newCDPSession(this.page);
      for (const [index, point] of points.entries()) {
        const type = index === 0 ? "touchStart" : "touchMove";
        await browser.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
      }
      await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return;
    }
    for (const [index, { x, y }] of points.entries()) {
      await this.page.mouse.move(x, y);
      if (index === 0) {
        await this.page.mouse.down();
      }
    }
    await this.page.mouse.up();
  }

  tap(square: Square): Promise<void> {
    return this.drag(square);
  }
}

/** Every test also fails if its page reports an error, or asks for anything but itself. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page }, use, testInfo) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest()) {
        faults.push(request.url());
      }
    });
    await use(new Site(page, (name) => testInfo.outputPath(name)));
    expect(faults).toEqual([]);
  },
});
