import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { outwaitTimers } from "./timers";

/**
 * VS Code's timers for a panel that it reveals. After the first it hands the keyboard on to the page. By the second it
 * polls for the focus, and makes the panel active when it finds it there.
 */
const FOCUS_TIMERS_MS = [50, 250];

/** The panel in which a level is drawn or played. */
export class Panel {
  private readonly frame: FrameLocator;

  constructor(private readonly page: Page) {
    this.frame = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  locator(selector: string): Locator {
    return this.frame.locator(selector);
  }

  button(name: string): Locator {
    return this.frame.getByRole("button", { name, exact: true });
  }

  /** Waits for what the header says. */
  async sees(verdict: string | RegExp, tally: string | RegExp): Promise<void> {
    await expect(this.locator("#tally")).toHaveText(tally);
    await expect(this.locator("#verdict")).toHaveText(verdict);
  }

  /** Waits until the board has the keyboard, and nothing is pending that would take it back from the next place. */
  async hasKeyboard(): Promise<void> {
    await expect(this.locator("#stage")).toBeFocused();
    await outwaitTimers(this.page, FOCUS_TIMERS_MS);
  }

  /**
   * Sends keys to the panel all at once, so that no answer can come between them. They arrive wherever the focus is,
   * which VS Code moves at some later moment after it has saved, renamed or opened a file.
   */
  async burst(...keys: string[]): Promise<void> {
    await this.locator("#stage").evaluate((stage, burst) => {
      for (const name of burst) {
        const key = name.replace("Control+", "");
        stage.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: key !== name, bubbles: true }));
      }
    }, keys);
  }

  /** Moves the pointer to a square, counted from where the board's corner lay when drawing began. */
  async pointAt(row: number, column: number): Promise<void> {
    const board = this.locator("#board");
    const [across, down] = await board.evaluate(
      (svg: SVGSVGElement, centre) => {
        const { x, y } = new DOMPoint(...centre).matrixTransform(svg.getScreenCTM() ?? undefined);
        const { left, top } = svg.getBoundingClientRect();
        return [x - left, y - top] as const;
      },
      [column + 0.5, row + 0.5],
    );
    const { x = 0, y = 0 } = (await board.boundingBox()) ?? {};
    await this.page.mouse.move(x + across, y + down);
  }

  /** Clicks a square, or drags through several. */
  async stroke(...squares: [row: number, column: number][]): Promise<void> {
    for (const [index, square] of squares.entries()) {
      await this.pointAt(...square);
      if (index === 0) {
        await this.page.mouse.down();
      }
    }
    await this.page.mouse.up();
  }
}
