// Draws a board into the page's SVG, one unit to a square.
import type { Frame } from "../src/panel/frame";
import type { Diagnostic, Square } from "../src/protocol";
import { element, svgElement } from "./elements";

const PADDING = 0.2;

/** Some tiles side by side. */
interface Run {
  square: Square;
  tiles: string;
}

export interface Mark {
  square: Square;
  kind: Diagnostic["severity"] | "offered";
}

/** Draws the tiles that are within `frame`, with the board's first square at `corner`. */
export function drawBoard(rows: string[], frame: Frame, corner: Square = [0, 0]): void {
  const { top, left, height, width } = frame;
  const board = element("#board");
  board.setAttribute("viewBox", [left - PADDING, top - PADDING, width + 2 * PADDING, height + 2 * PADDING].join());
  board.style.setProperty("--columns", String(width));

  const find = (pattern: RegExp) => runsIn(rows, frame, corner, pattern);
  element("#floor").setAttribute("d", outline(find(/[^ ]+/g)));
  const walls = outline(find(/#+/g));
  for (const layer of ["#wall-shadows", "#wall-sides", "#wall-tops"]) {
    element(layer).setAttribute("d", walls);
  }
  drawPieces("#targets", "#target-tile", find(/[T+]/g));
  drawPieces("#boxes", "#box-tile", find(/[B*]/g));
  drawPieces("#player", "#player-tile", find(/[S+]/g));
  drawPieces("#slips", "#slip", find(/\?/g));
}

/** A small picture in flat colours, since the board's own patterns would be a blur. */
export function thumbnail(rows: string[], frame: Frame): SVGElement {
  const picture = svgElement("svg", { viewBox: `0 0 ${frame.width} ${frame.height}`, "aria-hidden": "true" });
  const layers = { floor: /[^ ]+/g, wall: /#+/g, target: /[T+]/g, box: /B/g, placed: /\*/g, player: /[S+]/g };
  for (const [name, pattern] of Object.entries(layers)) {
    picture.append(svgElement("path", { class: name, d: outline(runsIn(rows, frame, [0, 0], pattern)) }));
  }
  return picture;
}

/** Rings some squares. */
export function drawMarks(marks: Mark[]): void {
  element("#marks").replaceChildren(
    ...marks.map(({ square, kind }) => {
      const mark = sprite("#mark", square);
      mark.classList.add(kind);
      return mark;
    }),
  );
}

/** Lays one of the page's rectangles over a frame, or over nothing. */
export function setFrame(selector: string, frame?: Frame): void {
  const { left: x = 0, top: y = 0, width = 0, height = 0 } = frame ?? {};
  for (const [name, value] of Object.entries({ x, y, width, height })) {
    element(selector).setAttribute(name, String(value));
  }
}

export function squareUnder({ clientX, clientY }: PointerEvent): Square {
  const toBoard = (element("#board") as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return [Math.floor(y), Math.floor(x)];
}

/** One path for all the runs, since separate shapes would show seams. */
export function outline(runs: { square: Square; tiles?: string }[]): string {
  return runs
    .map(({ square: [row, column], tiles }) => `M${column} ${row}h${tiles?.length ?? 1}v1H${column}z`)
    .join("");
}

export function place([row, column]: Square): string {
  return `${column}px ${row}px`;
}

export function sprite(symbol: string, square: Square): SVGElement {
  const use = svgElement("use", { href: symbol, width: 1, height: 1 });
  use.style.translate = use.dataset.place = place(square);
  return use;
}

function runsIn(rows: string[], { top, left, height, width }: Frame, corner: Square, pattern: RegExp): Run[] {
  const first = Math.max(0, left - corner[1]);
  return Array.from({ length: height }, (_, down) => top + down).flatMap((row) => {
    const tiles = rows[row - corner[0]]?.slice(first, left + width - corner[1]) ?? "";
    return [...tiles.matchAll(pattern)].map((match): Run => ({
      square: [row, corner[1] + first + match.index],
      tiles: match[0],
    }));
  });
}

/** Keeps each piece's element, and gives the one that has moved its new place, so that it slides there. */
function drawPieces(layer: string, symbol: string, pieces: Run[]): void {
  const places = new Set(pieces.map(({ square }) => place(square)));
  const drawn = new Map([...element(layer).querySelectorAll("use")].map((use) => [use.dataset.place ?? "", use]));
  const gone = [...drawn].filter(([at]) => !places.has(at)).map(([, use]) => use);
  const moved = gone.length === 1 ? gone : [];
  for (const { square, tiles } of pieces) {
    const use = drawn.get(place(square)) ?? moved.pop() ?? element(layer).appendChild(sprite(symbol, square));
    use.style.translate = use.dataset.place = place(square);
    use.classList.toggle("placed", tiles === "*");
  }
  for (const use of gone) {
    use.remove();
  }
}
