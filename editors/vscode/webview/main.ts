// The play panel's page: sends keys to the extension, and draws the view that comes back.
import type { Action, Message, Position, View } from "../src/play/protocol";
import { drawBoard } from "./board";
import { element } from "./elements";

const extension = acquireVsCodeApi();

const keys = new Map<string | null, Message>([
  ["ArrowLeft", "left"],
  ["ArrowUp", "up"],
  ["ArrowRight", "right"],
  ["ArrowDown", "down"],
  ["Backspace", "undo"],
  ["Escape", "leave"],
]);

function send(message: Message): void {
  extension.postMessage(message);
}

function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

function tally({ moves, pushes }: Position): string {
  return `${counted(moves.length, "move", "moves")} · ${counted(pushes, "push", "pushes")}`;
}

/** Leaves the same text alone, or a screen reader would read it out at every move. */
function setText(selector: string, text = ""): void {
  if (element(selector).textContent !== text) {
    element(selector).textContent = text;
  }
}

function draw({ position, problem, notice, showHint, autoplaying }: View): void {
  const button = (action: Action) => element(`[data-action="${action}"]`);
  document.body.dataset.state = problem ? "broken" : position?.state;
  setText("#title", position?.title);
  setText("#tally", position && tally(position));
  setText("#verdict", problem ? "" : position?.label);
  setText("#notice", problem ?? notice ?? advice(position));
  button("hint").ariaPressed = String(showHint);
  button("autoplay").ariaPressed = String(autoplaying);
  button("store").ariaDisabled = String(position?.state !== "solved");
  if (position) {
    drawBoard(position, showHint);
  }
}

function advice(position?: Position): string | undefined {
  const byState = {
    playing: undefined,
    lost: position?.moves ? "No way to finish from here. Undo, or restart." : "This level has no solution.",
    solved: "Every box is home. Store keeps these moves with the level.",
  };
  return position && byState[position.state];
}

for (const button of document.querySelectorAll("button")) {
  const action = button.dataset.action as Action;
  keys.set(button.ariaKeyShortcuts, action);
  button.addEventListener("click", () => {
    send(action);
  });
}

window.addEventListener("keydown", (event) => {
  // The key's place serves a layout that has no Latin letters.
  const letter = /^\p{ASCII}/u.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  const message = keys.get(event.key) ?? keys.get(letter);
  if (message && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    send(message);
  }
});

window.addEventListener("message", (event: MessageEvent<View>) => {
  draw(event.data);
});

element("#stage").focus();
send("ready");
