// The page in play: sends keys and clicks to the extension, and draws the position that comes back.
import { frameOf, windowOn } from "../src/panel/frame";
import type { GameView, PlayAction } from "../src/panel/messages";
import type { Direction, Position, Square } from "../src/protocol";
import { tallyOf } from "../src/words";
import { drawBoard, drawMarks, type Mark, place, sprite, squareUnder } from "./board";
import { element, onClickOf, setEnabled, setText } from "./elements";
import { send } from "./extension";
import { drawHeader, drawNotice } from "./header";
import { ARROWS } from "./keys";

const TURNS: Record<Direction, string> = { right: "0deg", down: "90deg", left: "180deg", up: "270deg" };
/** Where the player looks after each move. */
const LOOKS: Record<string, string> = { l: "-4px 0", r: "4px 0", u: "0 -3px", d: "0 3px" };
const KEYS: Record<string, PlayAction | undefined> = {
  ...ARROWS,
  Backspace: "undo",
  "Ctrl+Z": "undo",
  "Ctrl+Y": "redo",
  "=": "faster",
};

const board = element("#board") as SVGSVGElement;
const slider = element("#slider") as HTMLInputElement;

let view: GameView | undefined;
/** The square on which the button went down. A large board scrolls under the pointer, so only a move leaves it. */
let pointed: Square | undefined;

/** Gives whether the key means something here. The keys that have a button do not come this way. */
export function press(key: string, shift: boolean): boolean {
  const action = key === "Ctrl+Z" && shift ? "redo" : key === "Escape" && view?.held ? "letGo" : KEYS[key];
  if (action) {
    send({ kind: "play", action });
  } else if (key === "Enter" && view?.position?.state === "solved") {
    send({ kind: "pack", action: "next" });
  } else if (key === "Escape") {
    send({ kind: "leave" });
  } else {
    return false;
  }
  return true;
}

export function show(next: GameView): void {
  const { position, error, showHint, length } = (view = next);
  const made = position?.moves.length ?? 0;
  document.body.dataset.state = error ? "broken" : position?.state;
  drawHeader(position, position && tallyOf(position), error ? "" : position?.label);
  drawNotice(view, position && advice(position, view));
  element('[data-play="hint"]').ariaPressed = String(showHint);
  element('[data-play="autoplay"]').ariaPressed = String(view.autoplaying);
  setEnabled('[data-play="undo"]', view.canUndo);
  setEnabled('[data-play="redo"]', view.canRedo);
  setEnabled('[data-play="store"]', position?.state === "solved");
  element("#timeline").classList.toggle("empty", length === 0);
  setText("#speed", `${view.speed}×`);
  slider.max = String(length);
  if (!slider.matches(":active")) {
    slider.valueAsNumber = made;
  }
  drawPosition(view);
}

function drawPosition({ position, showHint, held }: GameView): void {
  const { rows = [], moves = "", stuck = [], next } = position ?? {};
  const row = rows.findIndex((tiles) => /[S+]/.test(tiles));
  const player: Square = [row, rows[row]?.search(/[S+]/) ?? 0];
  drawBoard(rows, windowOn(frameOf(rows), player));
  const marks = stuck.map((square): Mark => ({ square, kind: "error" }));
  drawMarks(held ? [...marks, { square: held.box, kind: "offered" }] : marks);
  element("#reach").replaceChildren(...(held?.reach ?? []).map((square) => sprite("#dot", square)));
  element("#player").style.setProperty("--look", LOOKS[moves.slice(-1).toLowerCase()] ?? "0");

  const hint = element("#hint").style;
  hint.display = showHint && next ? "" : "none";
  if (next) {
    hint.translate = place([next.row, next.column]);
    hint.setProperty("--turn", TURNS[next.direction]);
  }
}

function advice({ state, moves, next, settled }: Position, { showHint, watched }: GameView): string | undefined {
  const noHint = settled
    ? "No solution is known from here. A higher soko.timeLimit may find one."
    : "No solution is known from here yet.";
  const byState = {
    playing: showHint && !next ? noHint : watched && `Watching: ${watched}`,
    lost: moves ? "No way to finish from here. Undo, or restart." : "This level has no solution.",
    solved: "Every box is home. Store keeps these moves with the level.",
  };
  return byState[state];
}

board.addEventListener("pointerdown", (event) => {
  if (document.body.dataset.mode === "play" && event.button === 0) {
    board.setPointerCapture(event.pointerId);
    pointed = squareUnder(event);
    send({ kind: "press", square: pointed });
  }
});
board.addEventListener("pointermove", (event) => {
  pointed &&= squareUnder(event);
});
board.addEventListener("pointerup", () => {
  if (pointed) {
    send({ kind: "release", square: pointed });
    pointed = undefined;
  }
});
slider.addEventListener("input", () => {
  send({ kind: "seek", moves: slider.valueAsNumber });
});
element("#watch").addEventListener("click", () => {
  send({ kind: "watch" });
});
onClickOf("play", (action) => {
  send({ kind: "play", action: action as PlayAction });
});
