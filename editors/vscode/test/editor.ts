import { expect, type Locator, type Page } from "@playwright/test";
import * as fs from "node:fs";
import * as path from "node:path";
import type { CodeServer } from "./codeServer";
import { Panel } from "./panel";
import { outwaitTimers } from "./timers";

const LOAD_MS = 180_000;
/** An inlay hint, and the wall before it. */
const HINT = /#([^#]*(?:push|solv).*)/;
/**
 * VS Code's timers for the light bulb. It asks for actions once the cursor and the diagnostics have rested for the
 * first. If the request before was the user's, it cancels whichever is pending only after the second.
 */
const LIGHT_BULB_TIMERS_MS = [250, 500];
/** VS Code sets this performance mark once the last of its own parts has started, some seconds after loading. */
const FULLY_STARTED = "code/didCreateWorkbenchContributions/4";

/** A window of VS Code, used by keyboard and read from the screen. */
export class Editor {
  readonly folder: string;
  readonly panel: Panel;
  private configurations = 0;

  constructor(
    readonly page: Page,
    readonly server: CodeServer,
  ) {
    this.folder = server.file("levels");
    this.panel = new Panel(page);
  }

  /** Opens a folder that is not trusted, and that would like to have its own program run as the server. */
  async load(): Promise<void> {
    const program = path.join(this.folder, "own-soko");
    this.write(".vscode/settings.json", JSON.stringify({ "soko.serverPath": program }));
    fs.writeFileSync(program, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
    await this.page.goto(`${this.server.url}/?folder=${encodeURIComponent(this.folder)}`, { timeout: LOAD_MS });
    await expect(this.page.getByRole("treeitem", { name: "own-soko" })).toBeVisible({ timeout: LOAD_MS });
    await this.press("Control+b");
  }

  /** Replaces the settings. A new window title, which is set last, shows when they have arrived. */
  async configure(settings: object): Promise<void> {
    const title = `settings ${++this.configurations}`;
    this.server.configure({ ...settings, "window.title": title });
    await expect(this.page).toHaveTitle(title);
  }

  /** Opens a copy of a file, by default one in editors/test-levels. */
  async open(source: string): Promise<void> {
    await this.create(path.basename(source), fs.readFileSync(path.resolve("../test-levels", source), "utf8"));
  }

  /** Replaces a file in one step, as an editor or git would. */
  write(name: string, text: string | Buffer): void {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(this.server.file("next"), text);
    fs.renameSync(this.server.file("next"), file);
  }

  /** Waits until a file has these bytes, or this text in UTF-8. */
  async seesSaved(name: string, text: string | Buffer): Promise<void> {
    const read = () => fs.readFileSync(path.join(this.folder, name), "latin1");
    await expect.poll(read).toBe(Buffer.from(text).toString("latin1"));
  }

  /** Opens a new file with this text. */
  async create(name: string, text: string | Buffer): Promise<void> {
    this.write(name, text);
    await this.show(name);
    await expect(this.text).toContainText(/\S+/.exec(text.toString())?.[0] ?? "");
  }

  async show(name: string): Promise<void> {
    const { dir, base } = path.parse(path.join(this.folder, name));
    await this.press("Control+p");
    await this.pick(base, dir + path.sep);
    await expect(this.tabs.and(this.page.locator(".active")).first()).toContainText(base);
  }

  /** Saves the first tab under this name. */
  async saveAs(name: string): Promise<void> {
    await this.goTo(1, 1);
    await this.run("File: Save As...");
    const input = this.page.locator(".quick-input-widget input:focus");
    await expect(input).toHaveValue(/^\/.*\.\w+$/);
    await input.fill(path.join(this.folder, name));
    const exists = fs.existsSync(path.join(this.folder, name));
    await this.press("Enter");
    if (exists) {
      await expect(this.page.locator(".quick-input-widget")).toContainText("already exists");
      await this.press("Enter");
    }
    await expect(this.tabs.first()).toContainText(name);
  }

  /** Renames the first tab's file, or a folder above it, in the Explorer. */
  async rename(before: string, after: string): Promise<void> {
    await this.tabs.first().click();
    await this.run("File: Reveal Active File in Explorer View");
    await expect(this.page.locator(".explorer-folders-view .monaco-list:focus")).toBeVisible();
    const item = (name: string) => this.page.getByRole("treeitem", { name, exact: true });
    while ((await item(before).and(this.page.locator(".focused")).count()) === 0) {
      await this.press("ArrowLeft");
    }
    await this.press("F2");
    await this.page.locator(".explorer-item input:focus").fill(after);
    await this.press("Enter");
    await expect(item(after)).toBeVisible();
    await this.press("Control+b");
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load", { timeout: LOAD_MS });
    await this.run("Developer: Reload Window");
    await loaded;
  }

  /** Has the window lose the focus and get it back, which a headless browser never does by itself. */
  async leaveAndReturn(): Promise<void> {
    await this.page.evaluate(() => {
      document.hasFocus = () => false;
      window.dispatchEvent(new FocusEvent("blur"));
    });
    await expect(this.page.locator(".part.titlebar")).toHaveClass(/inactive/);
    await this.page.evaluate(() => {
      Reflect.deleteProperty(document, "hasFocus");
      window.dispatchEvent(new FocusEvent("focus"));
    });
  }

  async closeAll(): Promise<void> {
    const panel = this.tabs.filter({ hasText: /^(Play|Draw)/ });
    if ((await panel.count()) > 0) {
      await panel.click({ button: "middle" });
      await expect(panel).toHaveCount(0);
    }
    for (let open = await this.tabs.count(); open > 0; open--) {
      await this.tabs.first().click();
      await expect(this.page.locator(".editor-instance .monaco-editor.focused")).toBeVisible();
      await this.run("View: Revert and Close Editor");
      await expect(this.tabs).toHaveCount(open - 1);
    }
  }

  async clearNotifications(): Promise<void> {
    if ((await this.toasts.count()) > 0) {
      await this.run("Notifications: Clear All Notifications");
      await expect(this.toasts).toHaveCount(0);
    }
  }

  get tabs(): Locator {
    return this.page.locator(".tabs-container .tab");
  }

  get harderOffers(): Locator {
    return this.panel.locator("#choices li");
  }

  get text(): Locator {
    return this.page.locator(".editor-instance .view-lines").first();
  }

  /** The lines on the screen, top to bottom, with their inlay hints. */
  private async lines(): Promise<string[]> {
    const lines = await this.text
      .locator(".view-line")
      .evaluateAll((all: HTMLElement[]) =>
        all.sort((one, other) => one.offsetTop - other.offsetTop).map((line) => line.textContent),
      );
    return lines.map((line) => line.replace(/\s/g, " "));
  }

  /** Waits until the lines with a wall in them are these. */
  async seesRows(...rows: string[]): Promise<void> {
    const shown = async () => (await this.lines()).filter((line) => line.includes("#"));
    await expect.poll(async () => (await shown()).map((line) => line.replace(HINT, "#"))).toEqual(rows);
  }

  async hints(): Promise<string[]> {
    return (await this.lines()).flatMap((line) => HINT.exec(line)?.[1]?.trim() ?? []);
  }

  async seesHints(...labels: (string | RegExp)[]): Promise<void> {
    const expected = labels.map((label) => (typeof label === "string" ? label : expect.stringMatching(label)));
    await expect.poll(() => this.hints()).toEqual(expected);
  }

  /** The colours of those of these runs of text that are on the screen. */
  colours(...runs: string[]): Promise<string[]> {
    return this.text.locator(".view-line span span").evaluateAll((tokens, wanted) => {
      const found = wanted.flatMap((run) => tokens.find((token) => token.textContent === run) ?? []);
      return found.map((token) => getComputedStyle(token).color);
    }, runs);
  }

  /** Waits until each of these runs of tiles has a colour of its own. */
  async seesApart(...runs: string[]): Promise<void> {
    await expect.poll(async () => new Set(await this.colours(...runs)).size).toBe(runs.length);
  }

  async seesLanguage(name: string): Promise<void> {
    await expect(this.page.locator('[id="status.editor.mode"]')).toHaveText(name);
  }

  private get toasts(): Locator {
    return this.page.locator(".notification-toast");
  }

  get notifications(): Locator {
    return this.toasts.filter({ hasText: "Soko" });
  }

  /**
   * Waits for a notification, and clears it away with any others.
   * Do not call it while the panel is active, which would take the keyboard back at some later moment.
   */
  async dismiss(words: string): Promise<void> {
    // VS Code shows no toast for a notification that comes soon after three others, but its centre lists them all.
    const centre = this.page.locator(".notifications-center");
    const bellWithNews = this.page.locator('[id="status.notifications"] .codicon-bell-dot');
    await bellWithNews.click();
    await expect(centre.locator(".notification-list-item", { hasText: words }).first()).toBeVisible();
    await centre.getByRole("button", { name: "Clear All Notifications" }).click();
    await expect(centre).toBeHidden();
    await expect(bellWithNews).toBeHidden();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Runs a command from the palette. */
  async run(command: string): Promise<void> {
    await this.press("F1");
    await this.pick(command, ">");
  }

  /** Takes an item of the open quick pick. */
  async pick(label: string, prefix = ""): Promise<void> {
    const picker = this.page.locator(".quick-input-widget");
    await picker.locator("input:focus").fill(prefix + label);
    await this.choose(picker, label);
  }

  /** Takes a code action at the cursor, from the quick fixes or from the menu of this command. */
  async act(title: string, command?: string): Promise<void> {
    await this.choose(await this.listActions(command), title);
  }

  async listActions(command?: string): Promise<Locator> {
    // A late part of VS Code provides code actions, and a new provider voids a pending request and an open menu.
    await this.page.waitForFunction((mark) => performance.getEntriesByName(mark).length > 0, FULLY_STARTED);
    // The light bulb would cancel our request if it came second.
    await outwaitTimers(this.page, LIGHT_BULB_TIMERS_MS);
    await (command ? this.run(command) : this.press("Control+."));
    const menu = this.page.locator(".action-widget").first();
    await expect(menu).toBeVisible();
    return menu;
  }

  /** Moves down an open list to an item, and takes it. */
  async choose(list: Locator, label: string): Promise<void> {
    const item = this.page
      .locator(".label-name, .title")
      .filter({ hasText: new RegExp(`^${label.replace(/\W/g, "\\$&")}$`) });
    await expect(list.locator(item).first()).toBeVisible();
    while ((await list.locator(".monaco-list-row.focused").locator(item).count()) === 0) {
      await this.press("ArrowDown");
    }
    await this.press("Enter");
  }

  /**
   * Puts the cursor before a character, counting from 1.
   * Do not call it straight after `run`: VS Code may put the cursor back a moment after the palette has closed.
   */
  async goTo(line: number, column: number): Promise<void> {
    await this.press("Control+1");
    // A key from the panel takes a while to reach the editor.
    await expect(this.page.locator(".editor-instance .monaco-editor.focused")).toBeVisible();
    await this.press("Control+Home");
    await this.press(...Array<string>(line - 1).fill("ArrowDown"), ...Array<string>(column - 1).fill("ArrowRight"));
    await expect(this.page.locator(".statusbar")).toContainText(`Ln ${line}, Col ${column}`);
  }

  async overwrite(line: number, column: number, tile: string): Promise<void> {
    await this.goTo(line, column);
    await this.press("Shift+ArrowRight");
    await this.page.keyboard.type(tile);
  }

  async hover(line: number, column: number): Promise<Locator> {
    await this.goTo(line, column);
    await this.press("Control+k", "Control+i");
    return this.page.locator(".monaco-hover:not(.workbench-hover):visible");
  }

  /** Follows a level's lens, and waits until the game has the keyboard. */
  async play(level = 0, tally = "0 moves"): Promise<void> {
    await this.lenses("Play").nth(level).click();
    await expect(this.panel.locator("#tally")).toContainText(tally);
    await this.panel.hasKeyboard();
  }

  async draw(level = 0): Promise<void> {
    await this.lenses("Draw").nth(level).click();
    await expect(this.panel.locator("#sheet")).toBeVisible();
    await this.panel.hasKeyboard();
  }

  private lenses(title: string): Locator {
    return this.page.locator(".codelens-decoration a", { hasText: title });
  }
}
