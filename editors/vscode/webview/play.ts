// The page in play: sends keys to the extension, and draws the position that comes back.
import type { GameView, PlayAction } from "../src/panel/messages";
import type { Direction, Position, Square } from "../src/protocol";
import { drawBoard, drawMarks, place } from "./board";
import { counted, element, setText } from "./elements";
import { send } from "./extension";
import { frameOf, windowOn } from "./frame";
import { ARROWS } from "./keys";

const turns: Record<Direction, string> = { right: "0deg", down: "90deg", left: "180deg", up: "270deg" };
/** Where the player looks after each move. */
const looks: Record<string, string> = { l: "-4px 0", r: "4px 0", u: "0 -3px", d: "0 3px" };

/** Gives whether the key means something here. The keys that have a button do not come this way. */
export function press(key: string): boolean {
  const action = key === "Backspace" ? "undo" : ARROWS[key];
  if (action) {
    send({ kind: "play", action });
  } else if (key === "Escape") {
    send({ kind: "leave" });
  }
  return action !== undefined || key === "Escape";
}

export function show({ position, error, notice, showHint, autoplaying }: GameView): void {
  const button = (action: PlayAction) => element(`.play [data-action="${action}"]`);
  document.body.dataset.state = error ? "broken" : position?.state;
  setText("#title", position?.title);
  setText("#tally", position && tally(position));
  setText("#verdict", error ? "" : position?.label);
  setText("#notice", error ?? notice ?? (position && advice(position, showHint)));
  button("hint").ariaPressed = String(showHint);
  button("autoplay").ariaPressed = String(autoplaying);
  button("store").ariaDisabled = String(position?.state !== "solved");
  drawPosition(position, showHint);
}

function drawPosition(position: Position | undefined, showHint: boolean): void {
  const { rows = [], moves = "", stuck = [], next } = position ?? {};
  const row = rows.findIndex((tiles) => /[S+]/.test(tiles));
  const player: Square = [row, rows[row]?.search(/[S+]/) ?? 0];
  drawBoard(rows, windowOn(frameOf(rows), player));
  drawMarks(stuck.map((square) => ({ square, severity: "error" })));
  element("#player").style.setProperty("--look", looks[moves.slice(-1).toLowerCase()] ?? "0");

  const hint = element("#hint").style;
  hint.display = showHint && next ? "" : "none";
  if (next) {
    hint.translate = place([next.row, next.column]);
    hint.setProperty("--turn", turns[next.direction]);
  }
}

function tally({ moves, pushes }: Position): string {
  return `${counted(moves.length, "move", "moves")} · ${counted(pushes, "push", "pushes")}`;
}

function advice({ state, moves, next, settled }: Position, showHint: boolean): string | undefined {
  const noHint = settled
    ? "No solution is known from here. A higher soko.timeLimit may find one."
    : "No solution is known from here yet.";
  const byState = {
    playing: showHint && !next ? noHint : undefined,
    lost: moves ? "No way to finish from here. Undo, or restart." : "This level has no solution.",
    solved: "Every box is home. Store keeps these moves with the level.",
  };
  return byState[state];
}

for (const button of document.querySelectorAll<HTMLElement>(".play [data-action]")) {
  button.addEventListener("click", () => {
    send({ kind: "play", action: button.dataset.action as PlayAction });
  });
}
