// Draws a sketch: the board on its sheet, with what the server says of it.
import { contains, type Frame, frameOf, letterAt, plus, squaresOf } from "../src/panel/frame";
import type { SketchView } from "../src/panel/messages";
import type { Diagnostic, Square, WallEffect } from "../src/protocol";
import { drawBoard, drawMarks, type Mark, outline, setFrame } from "./board";
import { element, setEnabled, setText, svgElement } from "./elements";
import { drawHeader, drawNotice } from "./header";

export function drawRemarks(view: SketchView): void {
  const { drawing, error, walls } = view;
  const { rows, label, problems = [] } = drawing ?? {};
  const isFaulty = problems.some(({ severity }) => severity === "error");
  document.body.dataset.state = error ? "broken" : isFaulty ? "faulty" : "sound";
  drawHeader(drawing, rows && `${rows[0]?.length ?? 0}×${rows.length}`, error ? "" : (label ?? "unfinished"));
  drawNotice(view);
  setText("#legend", walls && label ? "With a wall:   · same   +2 longer   ✕ unsolvable" : "");
  element("#problems").replaceChildren(...(error ? [] : problems.map(listItem)));
  element('[data-draw="map"]').ariaPressed = String(walls !== undefined);
  setEnabled('[data-draw="undo"]', view.canUndo);
  setEnabled('[data-draw="redo"]', view.canRedo);
}

/** An offer is drawn in the place of the board, with the squares that it changes marked. */
export function drawSheet({ drawing, corner, walls = [] }: SketchView, frame: Frame, offer?: string[]): void {
  const { rows = [], dead = [], problems = [] } = drawing ?? {};
  const shown = (squares: Square[]) =>
    squares.map((square) => plus(square, corner)).filter((square) => contains(frame, square));
  const marks = (squares: Square[], kind: Mark["kind"]) => shown(squares).map((square) => ({ square, kind }));
  const changed = (to: string[]) => squaresOf(frameOf(to)).filter((at) => letterAt(to, at) !== letterAt(rows, at));
  setFrame("#sheet", frame);
  drawBoard(offer ?? rows, frame, corner);
  element("#player").style.removeProperty("--look");
  element("#dead").setAttribute(
    "d",
    outline(shown(offer || walls.length > 0 ? [] : dead).map((square) => ({ square }))),
  );
  drawMarks(
    offer
      ? marks(changed(offer), "offered")
      : problems.flatMap(({ squares = [], severity }) => marks(squares, severity)),
  );
  element("#map").replaceChildren(
    ...(offer ? [] : walls).flatMap((effect) => shown([[effect.row, effect.column]]).map((at) => badge(effect, at))),
  );
}

function badge({ label, more }: WallEffect, [row, column]: Square): SVGElement {
  const undecided = label.endsWith("…") ? "…" : "?";
  const [kind, sign] =
    label === "unsolvable"
      ? ["fatal", "✕"]
      : more === null
        ? ["open", undecided]
        : more
          ? ["more", `+${more}`]
          : ["same", "·"];
  const group = svgElement("g", { class: kind, transform: `translate(${column} ${row})` });
  group.append(svgElement("rect", { x: 0.08, y: 0.06, width: 0.84, height: 0.78, rx: 0.14 }));
  group.appendChild(svgElement("text", { x: 0.5, y: 0.46, "font-size": sign.length > 3 ? 0.3 : 0.42 })).textContent =
    sign;
  return group;
}

function listItem({ severity, message }: Diagnostic): HTMLElement {
  const item = document.createElement("li");
  item.className = severity;
  item.appendChild(document.createElement("span")).textContent = message;
  return item;
}
