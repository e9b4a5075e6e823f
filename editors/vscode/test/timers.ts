import type { Page } from "@playwright/test";

/**
 * Waits until VS Code's pending timers of these lengths have fired, one after the other. A page's timers of one length
 * fire in the order that they were set, so ours end after VS Code's on a machine of any speed.
 */
export async function outwaitTimers(page: Page, lengthsMs: number[]): Promise<void> {
  for (const length of lengthsMs) {
    await page.evaluate((delay) => new Promise((resolve) => setTimeout(resolve, delay)), length);
  }
}
