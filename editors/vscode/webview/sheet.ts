// Draws a sketch: the board on its sheet, with what the server says of it.
import type { SketchView, Stroke } from "../src/panel/messages";
import type { Diagnostic, Square } from "../src/protocol";
import { drawBoard, drawMarks, outline, place, sprite } from "./board";
import { element, setText } from "./elements";
import { contains, type Frame, minus, plus } from "./frame";

const NAMES: Record<string, string> = {
  "#": "wall",
  ".": "floor",
  S: "player",
  B: "box",
  T: "target",
  "*": "box on a target",
  "+": "player on a target",
  "?": "no tile",
};

export function drawRemarks({ drawing, error, notice, canUndo, canRedo }: SketchView): void {
  const { title, rows, label, problems = [] } = drawing ?? {};
  const isFaulty = problems.some(({ severity }) => severity === "error");
  document.body.dataset.state = error ? "broken" : isFaulty ? "faulty" : "sound";
  setText("#title", title);
  setText("#tally", rows && `${rows[0]?.length ?? 0}×${rows.length}`);
  setText("#verdict", error ? "" : label === null ? "unfinished" : label);
  setText("#notice", error ?? notice);
  element("#problems").replaceChildren(...(error ? [] : problems.map(listItem)));
  element('.draw [data-action="undo"]').ariaDisabled = String(!canUndo);
  element('.draw [data-action="redo"]').ariaDisabled = String(!canRedo);
}

export function drawSheet({ drawing, corner }: SketchView, frame: Frame): void {
  const { rows = [], dead = [], problems = [] } = drawing ?? {};
  const shown = (squares: Square[]) =>
    squares.map((square) => plus(square, corner)).filter((square) => contains(frame, square));
  for (const [name, value] of Object.entries({
    x: frame.left,
    y: frame.top,
    width: frame.width,
    height: frame.height,
  })) {
    element("#sheet").setAttribute(name, String(value));
  }
  drawBoard(rows, frame, corner);
  element("#player").style.removeProperty("--look");
  element("#dead").setAttribute("d", outline(shown(dead).map((square) => ({ square }))));
  drawMarks(problems.flatMap(({ squares = [], severity }) => shown(squares).map((square) => ({ square, severity }))));
}

/** Lays the strokes over the board as they are. What comes of them is for the server to say. */
export function drawBrush({ drawing, corner }: SketchView, cursor: Square, strokes: Stroke[]): void {
  element("#preview").replaceChildren(
    ...strokes.flatMap(({ tile, squares }) => squares.map((square) => sprite(`#${tile}-tile`, square))),
  );
  element("#cursor").style.translate = place(cursor);
  const [row, column] = minus(cursor, corner);
  setText("#square", `Row ${row + 1}, column ${column + 1}: ${NAMES[drawing?.rows[row]?.[column] ?? ""] ?? "outside"}`);
}

function listItem({ severity, message }: Diagnostic): HTMLElement {
  const item = document.createElement("li");
  item.className = severity;
  item.appendChild(document.createElement("span")).textContent = message;
  return item;
}
