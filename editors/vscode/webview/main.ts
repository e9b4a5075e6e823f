// The panel's page: hands keys and views to the menu, or to the mode that it is in.
import type { Mode, PackAction, Showing, ToPage } from "../src/panel/messages";
import * as draw from "./draw";
import { element, onClickOf } from "./elements";
import { keep, send } from "./extension";
import { drawDifficulty } from "./header";
import { nameOf, shortcutOf } from "./keys";
import * as menu from "./menu";
import * as play from "./play";

/** Keys go by this at once. The controls on the screen change when the mode's first view comes. */
let mode: Mode | undefined;
let opening: string | undefined;

function press(event: KeyboardEvent): boolean {
  const key = nameOf(event);
  if (menu.isOpen()) {
    return menu.press(key);
  }
  const buttons = document.querySelectorAll<HTMLElement>(`header button, footer .${mode ?? "play"} button`);
  const button = [...buttons].find((candidate) => shortcutOf(candidate) === key);
  if (button) {
    button.click();
    return true;
  }
  if (key === "Ctrl+S") {
    draw.lift();
    send({ kind: "save" });
    return true;
  }
  const isForControl =
    (event.target instanceof HTMLButtonElement && (key === " " || key === "Enter")) ||
    (event.target instanceof HTMLInputElement && key.startsWith("Arrow"));
  return !isForControl && (mode === "draw" ? draw : play).press(key, event.shiftKey);
}

function show(showing: Showing): void {
  const { view } = showing;
  keep(showing.kept);
  if (showing.opening !== opening) {
    opening = showing.opening;
    mode = view.kind;
    draw.reset();
  }
  if (view.kind !== mode) {
    return;
  }
  const showView = () => {
    if (view.kind === "draw") {
      draw.show(view, menu.offer());
    } else {
      play.show(view);
    }
  };
  document.body.dataset.mode = mode;
  drawDifficulty(showing.difficulty);
  menu.show(showing.menu, showView);
  showView();
}

document.addEventListener("keydown", (event) => {
  if (press(event)) {
    event.preventDefault();
    // The editor listens on the window, and would act on the key as well.
    event.stopPropagation();
  }
});

// After a click, Space is to paint and not to press that button again.
document.addEventListener("click", () => {
  element("#stage").focus();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) {
    element("#stage").focus();
  }
});

element("#switch").addEventListener("click", () => {
  if (mode) {
    draw.pause();
    mode = mode === "draw" ? "play" : "draw";
    send({ kind: "switch", mode });
  }
});
onClickOf("pack", (action) => {
  draw.lift();
  send({ kind: "pack", action: action as PackAction });
});

// A small panel has no room to show the keys on the buttons.
for (const button of document.querySelectorAll<HTMLElement>("button[aria-keyshortcuts]")) {
  button.title = `${button.title || (button.ariaLabel ?? "")} (${shortcutOf(button)})`.trim();
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === "focus") {
    element("#stage").focus();
  } else {
    show(data);
  }
});

element("#stage").focus();
send({ kind: "ready" });
