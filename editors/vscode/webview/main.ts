// The panel's page: hands keys and views to the mode that it is in.
import type { Mode, Showing, ToPage } from "../src/panel/messages";
import * as draw from "./draw";
import { element } from "./elements";
import { keep, send } from "./extension";
import { nameOf } from "./keys";
import * as play from "./play";

/** Keys go by this at once. The controls on the screen change when the mode's first view comes. */
let mode: Mode | undefined;
let opening: string | undefined;

function press(event: KeyboardEvent): boolean {
  const key = nameOf(event);
  const buttons = document.querySelectorAll<HTMLElement>(`#switch, nav.${mode ?? "play"} button`);
  const button = [...buttons].find(({ ariaKeyShortcuts }) => ariaKeyShortcuts === key);
  if (button) {
    button.click();
    return true;
  }
  if (key === "Ctrl+S") {
    draw.lift();
    send({ kind: "save" });
    return true;
  }
  const pressesButton = event.target instanceof HTMLButtonElement && (key === " " || key === "Enter");
  return !pressesButton && (mode === "draw" ? draw.press(key, event.shiftKey) : play.press(key));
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
  document.body.dataset.mode = mode;
  if (view.kind === "draw") {
    draw.show(view);
  } else {
    play.show(view);
  }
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

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === "focus") {
    element("#stage").focus();
  } else {
    show(data);
  }
});

element("#stage").focus();
send({ kind: "ready" });
