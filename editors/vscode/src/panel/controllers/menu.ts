import type { Queue } from "../../queue";
import type { MenuItem, MenuView } from "../messages";

export interface Choice extends MenuItem {
  take(): void;
}

/** Finds a menu's choices. It may list them more than once, as it learns more. */
export type Search = (list: (choices: Choice[]) => void, cancel: AbortSignal) => Promise<void>;

interface Opened {
  view: MenuView;
  choices: Choice[];
  closing: AbortController;
  hasBegun?: boolean;
}

/**
 * The one menu in the panel. It is the page's own, and not the editor's, so that the keyboard need not change hands
 * and the board can show what is highlighted.
 */
export class Menu {
  private current: Opened | undefined;

  constructor(
    private readonly queue: Queue,
    private readonly show: () => void,
    private readonly refuse: (error: unknown) => void,
  ) {}

  get view(): MenuView | undefined {
    return this.current?.view;
  }

  /** It shows at once, and so takes the keys. Its search follows the strokes so far, and closes it by finding nothing. */
  open(title: string, layout: MenuView["layout"], search: Search): void {
    this.close();
    const view: MenuView = { id: crypto.randomUUID(), title, layout, items: [] };
    const menu: Opened = (this.current = { view, choices: [], closing: new AbortController() });
    const { signal } = menu.closing;
    const list = (choices: Choice[]) => {
      menu.choices = choices;
      view.items = choices.map(({ label, detail, rows, isCurrent }) => ({ label, detail, rows, isCurrent }));
      this.show();
    };
    this.show();
    void this.queue.idle
      .then(() => {
        menu.hasBegun = true;
        return search(list, signal);
      })
      .catch((error: unknown) => {
        if (!signal.aborted) {
          this.refuse(error);
        }
      })
      .then(() => {
        if (menu === this.current && menu.choices.length === 0) {
          this.close();
        }
      });
  }

  choose(id: string, index: number): void {
    const choice = id === this.view?.id ? this.current?.choices[index] : undefined;
    if (choice) {
      this.close();
      choice.take();
    }
  }

  /** Closes a menu whose search has looked at a text that is no more. */
  outdate(): void {
    if (this.current?.hasBegun) {
      this.close();
    }
  }

  close(): void {
    if (this.current) {
      this.current.closing.abort();
      this.current = undefined;
      this.show();
    }
  }
}
