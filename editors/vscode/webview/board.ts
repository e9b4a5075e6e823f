// Draws a position into the page's SVG, one unit to a square.
import type { Direction, Position, Square } from "../src/play/protocol";
import { element } from "./elements";

/** A larger board scrolls with the player. */
const MOST_ROWS = 32;
const MOST_COLUMNS = 40;
const MARGIN = 0.2;

const turns: Record<Direction, string> = { right: "0deg", down: "90deg", left: "180deg", up: "270deg" };
/** Where the player looks after each move. */
const looks: Record<string, string> = { l: "-4px 0", r: "4px 0", u: "0 -3px", d: "0 3px" };

/** The part of the board that is drawn. */
interface Scene {
  top: number;
  left: number;
  rows: string[];
}

/** The boxes on the page, by the place that each stands at. */
let boxes = new Map<string, SVGElement>();

export function drawBoard({ rows, moves, next }: Position, showHint: boolean): void {
  const row = rows.findIndex((tiles) => /[S+]/.test(tiles));
  const player = { row, column: rows[row]?.search(/[S+]/) ?? 0 };
  const scene = sceneAround(player, rows);
  frame(scene);

  element("#floor").setAttribute("d", outline(scene, /[^ ]+/g));
  const walls = outline(scene, /#+/g);
  for (const layer of ["#wall-shadows", "#wall-sides", "#wall-tops"]) {
    element(layer).setAttribute("d", walls);
  }
  element("#targets").replaceChildren(...find(scene, /[T+]/g).map((square) => sprite("#target", square)));
  drawBoxes(scene);

  element("#player").style.translate = place(player);
  element("#player").style.setProperty("--look", looks[moves.slice(-1).toLowerCase()] ?? "0");

  const hint = element("#hint").style;
  hint.display = showHint && next ? "" : "none";
  if (next) {
    hint.translate = place(next);
    hint.setProperty("--turn", turns[next.direction]);
  }
}

function sceneAround(player: Square, rows: string[]): Scene {
  const first = (centre: number, most: number, length: number) =>
    Math.max(0, Math.min(centre - most / 2, length - most));
  const top = first(player.row, MOST_ROWS, rows.length);
  const left = first(player.column, MOST_COLUMNS, rows[0]?.length ?? 0);
  return { top, left, rows: rows.slice(top, top + MOST_ROWS).map((tiles) => tiles.slice(left, left + MOST_COLUMNS)) };
}

function frame({ top, left, rows }: Scene): void {
  const columns = rows[0]?.length ?? 0;
  const board = element("#board");
  board.setAttribute("viewBox", [left - MARGIN, top - MARGIN, columns + 2 * MARGIN, rows.length + 2 * MARGIN].join());
  board.style.setProperty("--columns", String(columns));
}

/** Keeps each box's element, and gives the pushed one its new place, so that it slides there. */
function drawBoxes(scene: Scene): void {
  const squares = find(scene, /[B*]/g);
  const places = new Set(squares.map(place));
  const moved = [...boxes].filter(([at]) => !places.has(at)).map(([, box]) => box);
  const pushed = moved.length === 1 ? moved : [];
  const before = boxes;
  boxes = new Map();
  for (const square of squares) {
    const box = before.get(place(square)) ?? pushed.pop() ?? element("#boxes").appendChild(sprite("#crate", square));
    box.style.translate = place(square);
    box.classList.toggle("placed", square.tiles === "*");
    boxes.set(place(square), box);
  }
  for (const box of moved) {
    box.remove();
  }
}

function find({ top, left, rows }: Scene, pattern: RegExp): (Square & { tiles: string })[] {
  return rows.flatMap((tiles, row) =>
    [...tiles.matchAll(pattern)].map((match) => ({ row: top + row, column: left + match.index, tiles: match[0] })),
  );
}

/** One path for all the runs that match, since separate shapes would show seams. */
function outline(scene: Scene, run: RegExp): string {
  return find(scene, run)
    .map(({ row, column, tiles }) => `M${column} ${row}h${tiles.length}v1H${column}z`)
    .join("");
}

function place({ row, column }: Square): string {
  return `${column}px ${row}px`;
}

function sprite(symbol: string, square: Square): SVGElement {
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", symbol);
  use.setAttribute("width", "1");
  use.setAttribute("height", "1");
  use.style.translate = place(square);
  return use;
}
