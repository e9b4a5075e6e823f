import type { MenuItem, MenuView } from "../messages";

export interface Choice extends MenuItem {
  take(): void;
}

/** Finds a menu's choices. It may list them more than once, as it learns more. */
export type Search = (list: (choices: Choice[]) => void, cancel: AbortSignal) => Promise<void>;

/**
 * The one menu in the panel. It is the page's own, and not the editor's, so that the keyboard need not change hands
 * and the board can show what is highlighted.
 */
export class Menu {
  private current: { view: MenuView; choices: Choice[]; closing: AbortController } | undefined;

  constructor(
    private readonly show: () => void,
    private readonly refuse: (error: unknown) => void,
  ) {}

  get view(): MenuView | undefined {
    return this.current?.view;
  }

  /** It shows at once, and so takes the keys during the search. It closes if that finds nothing. */
  open(title: string, layout: MenuView["layout"], search: Search): void {
    this.close();
    const view: MenuView = { id: crypto.randomUUID(), title, layout, items: [] };
    const menu = (this.current = { view, choices: [] as Choice[], closing: new AbortController() });
    const { signal } = menu.closing;
    const list = (choices: Choice[]) => {
      menu.choices = choices;
      view.items = choices.map(({ label, detail, rows, isCurrent }) => ({ label, detail, rows, isCurrent }));
      this.show();
    };
    this.show();
    void search(list, signal)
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

  close(): void {
    if (this.current) {
      this.current.closing.abort();
      this.current = undefined;
      this.show();
    }
  }
}
