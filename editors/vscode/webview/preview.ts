// Draws what the designer is in the middle of. What comes of it is for the server to say.
import { countedFrom, type Frame, frameOf, letterAt, minus, plus, shifted, squaresOf } from "../src/panel/frame";
import type { SketchView } from "../src/panel/messages";
import type { Square } from "../src/protocol";
import { place, setFrame, sprite } from "./board";
import type { Outcome } from "./drag";
import { element, setEnabled, setText } from "./elements";
import type { Hand } from "./hand";
import { tools } from "./tools";

/** A larger block is shown by its frame alone. */
const MOST_SQUARES = 2000;

const TILES: Record<string, { name: string; sprites: string[] } | undefined> = {
  "#": { name: "wall", sprites: ["wall"] },
  ".": { name: "floor", sprites: ["floor"] },
  S: { name: "player", sprites: ["floor", "player"] },
  B: { name: "box", sprites: ["floor", "box"] },
  T: { name: "target", sprites: ["floor", "target"] },
  "*": { name: "box on a target", sprites: ["floor", "target", "box"] },
  "+": { name: "player on a target", sprites: ["floor", "target", "player"] },
  "?": { name: "no tile", sprites: [] },
};

export function drawHand(view: SketchView, hand: Hand, cursor: Square): void {
  const { pending, selection, isPasting } = hand;
  const outcomes: Outcome[] = isPasting ? [...pending, { kind: "paste", corner: cursor }] : pending;
  element("#preview").replaceChildren(...outcomes.flatMap((outcome) => spritesOf(outcome, view)));
  setFrame("#selection", frameAfter(hand.isDown || isPasting ? outcomes.at(-1) : undefined, view) ?? selection);
  drawAxes(frameOf(view.drawing?.rows ?? [], view.corner));
  element("#cursor").style.translate = place(cursor);
  setText("#square", describe(view, minus(cursor, view.corner)));
  setEnabled('[data-clipboard="copy"], [data-clipboard="cut"]', selection !== undefined);
  setEnabled('[data-clipboard="paste"]', view.clipboard !== undefined);
}

function spritesOf(outcome: Outcome, { drawing, corner, clipboard = [] }: SketchView): SVGElement[] {
  switch (outcome.kind) {
    case "paint":
    case "fill":
      return outcome.squares.map((square) => sprite(`#${outcome.ink}-tile`, square));
    case "carry":
      return [sprite(`#${outcome.piece}-tile`, outcome.to)];
    case "move":
      return block(drawing?.rows ?? [], countedFrom(outcome.area, corner), plus(corner, outcome.by));
    case "paste":
      return block(clipboard, frameOf(clipboard), outcome.corner);
    default:
      return [];
  }
}

/** The tiles of an area of some rows, which have their first square at `corner`. */
function block(rows: string[], area: Frame, corner: Square): SVGElement[] {
  return (area.width * area.height > MOST_SQUARES ? [] : squaresOf(area)).flatMap((square) =>
    (TILES[letterAt(rows, square)]?.sprites ?? []).map((tile) => sprite(`#${tile}-tile`, plus(square, corner))),
  );
}

function frameAfter(outcome: Outcome | undefined, { clipboard = [] }: SketchView): Frame | undefined {
  switch (outcome?.kind) {
    case "select":
      return outcome.area;
    case "move":
      return shifted(outcome.area, outcome.by);
    case "paste":
      return frameOf(clipboard, outcome.corner);
    default:
      return undefined;
  }
}

/** A half turn has no axis, and gets a small cross on its centre. */
function drawAxes({ top, left, height, width }: Frame): void {
  const row = top + height / 2;
  const column = left + width / 2;
  const paths = tools.twinning.twins.map(([flipsRows, flipsColumns]) => {
    if (flipsRows && flipsColumns) {
      return `M${column - 0.4} ${row}h0.8M${column} ${row - 0.4}v0.8`;
    }
    return flipsRows ? `M${left - 1} ${row}h${width + 2}` : `M${column} ${top - 1}v${height + 2}`;
  });
  element("#axes").setAttribute("d", paths.join(""));
}

function describe({ drawing, walls }: SketchView, [row, column]: Square): string {
  const effect = walls?.find((wall) => wall.row === row && wall.column === column);
  const tile = TILES[letterAt(drawing?.rows ?? [], [row, column])]?.name ?? "outside";
  return `Row ${row + 1}, column ${column + 1}: ${effect ? `with a wall, ${effect.label}` : tile}`;
}
