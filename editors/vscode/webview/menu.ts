// The panel's menu. While it is open, it has all the keys.
import { frameOf } from "../src/panel/frame";
import type { MenuItem, MenuView } from "../src/panel/messages";
import { thumbnail } from "./board";
import { element, setText } from "./elements";
import { send } from "./extension";

const list = element("#choices");

let view: MenuView | undefined;
let highlighted = 0;
let onHighlight: () => void = () => undefined;

export function isOpen(): boolean {
  return view !== undefined;
}

/** The rows that the board is to show. */
export function offer(): string[] | undefined {
  return view?.layout === "list" ? view.items[highlighted]?.rows : undefined;
}

export function show(next: MenuView | undefined, redraw: () => void): void {
  const isSame = JSON.stringify(next) === JSON.stringify(view);
  const isFresh = next?.id !== view?.id || view?.items.length === 0;
  view = next;
  onHighlight = redraw;
  document.body.dataset.menu = view?.layout ?? "none";
  if (!isSame) {
    setText("#menu h2", view && (view.items.length > 0 ? view.title : `${view.title}: searching…`));
    list.replaceChildren(...(view?.items.map(option) ?? []));
    highlight(isFresh ? (view?.items.findIndex(({ isCurrent }) => isCurrent) ?? 0) : highlighted);
  }
}

/** Gives whether the key is the menu's. The editor's own shortcuts are not. */
export function press(key: string): boolean {
  const tops = [...list.children].map((item) => (item as HTMLElement).offsetTop);
  const columns = tops.filter((top) => top === tops[0]).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (step !== undefined) {
    highlight(highlighted + step);
    onHighlight();
  } else if (key === "Enter" || key === " ") {
    choose(highlighted);
  } else if (key === "Escape") {
    send({ kind: "dismiss" });
  }
  return !/^(Ctrl\+|Alt\+|F\d)/.test(key);
}

function highlight(index: number): void {
  highlighted = Math.max(0, Math.min(index, list.children.length - 1));
  for (const [place, item] of [...list.children].entries()) {
    item.ariaSelected = String(place === highlighted);
  }
  list.children[highlighted]?.scrollIntoView({ block: "nearest" });
  element("#stage").setAttribute("aria-activedescendant", list.children[highlighted]?.id ?? "");
}

function choose(index: number): void {
  if (view) {
    send({ kind: "choose", menu: view.id, index });
  }
}

function option({ label, detail = "", rows }: MenuItem, index: number): HTMLElement {
  const item = document.createElement("li");
  item.id = `choice-${index}`;
  item.role = "option";
  if (view?.layout === "gallery" && rows) {
    item.append(thumbnail(rows, frameOf(rows)));
  }
  item.appendChild(document.createElement("span")).textContent = label;
  item.appendChild(document.createElement("small")).textContent = detail;
  item.addEventListener("pointermove", () => {
    if (index !== highlighted) {
      highlight(index);
      onHighlight();
    }
  });
  item.addEventListener("click", () => {
    choose(index);
  });
  return item;
}

element("#menu button").addEventListener("click", () => {
  send({ kind: "dismiss" });
});
