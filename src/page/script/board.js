// Draws boards in SVG, one unit to a square.
/** @import { Frame } from "./camera.js" */
/** @import { Game } from "./game.js" */
/** @import { BoxRoutes } from "./routes.js" */
import { element, svgElement } from "./elements.js";

const PADDING = 0.2;
/** The picture of a larger board leaves rows and columns out. */
const MOST_SQUARES_IN_THUMBNAIL = 80;
/**
 * Where the player looks after each move.
 * @type {Record<string, string>}
 */
const LOOKS = { l: "-4px 0", r: "4px 0", u: "0 -3px", d: "0 3px" };

const board = /** @type {SVGSVGElement} */ (element("#board"));
/** @type {{ game?: Game, viewBox?: string }} */
let drawn = {};

/**
 * @param {Game} game
 * @param {Frame} frame
 * @param {string} lastMove
 */
export function drawBoard(game, frame, lastMove = "") {
  const { top, left, height, width } = frame;
  const viewBox = [left - PADDING, top - PADDING, width + 2 * PADDING, height + 2 * PADDING].join();
  const squares = squaresIn(game, frame);
  if (game !== drawn.game) {
    for (const layer of ["#targets", "#boxes", "#player"]) {
      element(layer).replaceChildren();
    }
  }
  if (game !== drawn.game || viewBox !== drawn.viewBox) {
    board.setAttribute("viewBox", viewBox);
    board.style.setProperty("--columns", String(width));
    drawRoom(game, frame);
    const targets = squares.filter((square) => game.hasTarget(square));
    drawPieces("#targets", "#target-tile", game, targets);
  }
  // A piece that slid while the board scrolls under it would jump.
  board.classList.toggle("scrolling", viewBox !== drawn.viewBox);
  drawn = { game, viewBox };
  const boxes = squares.filter((square) => game.hasBox(square));
  drawPieces("#boxes", "#box-tile", game, boxes);
  drawPieces("#player", "#player-tile", game, [game.player]);
  element("#player").style.setProperty("--look", LOOKS[lastMove.toLowerCase()] ?? "0");
}

/**
 * Rings the box that is held and the square that it is over, and dots where it can go.
 * @param {Game} game
 * @param {Frame} frame
 * @param {BoxRoutes | undefined} held
 * @param {number | undefined} over
 */
export function drawHeld(game, frame, held, over) {
  const reach = held ? squaresIn(game, frame).filter((square) => held.ends.has(square)) : [];
  drawPieces("#reach", "#dot", game, reach);
  drawPieces("#marks", "#mark", game, held ? [held.box, ...reach.filter((square) => square === over)] : []);
}

/**
 * Gives nothing for a point that is off the board.
 * @param {PointerEvent} event
 */
export function squareUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const { game } = drawn;
  const isOnBoard = game && x >= 0 && x < game.width && y >= 0 && y < game.height;
  return isOnBoard ? Math.floor(y) * game.stride + Math.floor(x) : undefined;
}

/** The side of a square on the screen. */
export function squarePixels() {
  return board.getScreenCTM()?.a ?? 1;
}

/**
 * A small picture in flat colours, since the board's own patterns would be a blur.
 * @param {string[]} allRows
 */
export function thumbnail(allRows) {
  const step = Math.ceil(Math.max(allRows.length, allRows[0]?.length ?? 0) / MOST_SQUARES_IN_THUMBNAIL);
  /** @type {(item: unknown, index: number) => boolean} */
  const isShown = (_, index) => index % step === 0;
  const rows = allRows.filter(isShown).map((row) => Array.from(row).filter(isShown).join(""));
  const viewBox = [0, 0, rows[0]?.length, rows.length].join();
  const picture = svgElement("svg", { class: "thumbnail", viewBox, "aria-hidden": "true" });
  const areas = { floor: /[^ ]+/g, wall: /#+/g };
  for (const [name, pattern] of Object.entries(areas)) {
    picture.append(svgElement("path", { class: name, d: outline(rows, pattern) }));
  }
  // A line of no length shows only its cap, which is a disc or a square.
  const pieces = { target: /[T+]/g, box: /B/g, placed: /\*/g, player: /[S+]/g };
  for (const [name, pattern] of Object.entries(pieces)) {
    const dots = rows.flatMap((row, y) => Array.from(row.matchAll(pattern), ({ index }) => `M${index}.5 ${y}.5h0`));
    picture.append(svgElement("path", { class: name, d: dots.join("") }));
  }
  return picture;
}

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function drawRoom(game, { top, left, height, width }) {
  const rows = Array.from({ length: height }, (_, down) => {
    const start = (top + down) * game.stride + left;
    return game.tiles.slice(start, start + width);
  });
  element("#floor").setAttribute("d", outline(rows, /[^ ]+/g, top, left));
  const walls = outline(rows, /#+/g, top, left);
  for (const layer of ["#wall-shadows", "#wall-sides", "#wall-tops"]) {
    element(layer).setAttribute("d", walls);
  }
}

/**
 * One path for all the runs of some tiles, since separate shapes would show seams.
 * @param {string[]} rows
 * @param {RegExp} run
 */
function outline(rows, run, top = 0, left = 0) {
  const shapes = rows.flatMap((row, down) =>
    Array.from(
      row.matchAll(run),
      ({ 0: { length }, index }) => `M${left + index} ${top + down}h${length}v1h-${length}z`,
    ),
  );
  return shapes.join("");
}

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function squaresIn({ stride }, { top, left, height, width }) {
  return Array.from(
    { length: height * width },
    (_, at) => (top + Math.floor(at / width)) * stride + left + (at % width),
  );
}

/**
 * Keeps each piece's element, and gives the one that has moved its new place, so that it slides there.
 * @param {string} layer
 * @param {string} symbol
 * @param {Game} game
 * @param {number[]} squares
 */
function drawPieces(layer, symbol, game, squares) {
  const group = element(layer);
  const gone = new Map(Array.from(group.querySelectorAll("use"), (use) => [Number(use.dataset.square), use]));
  const arrived = squares.filter((square) => !gone.delete(square));
  const spare = [...gone.values()];
  const moved = spare.length === 1 && arrived.length === 1 ? spare.pop() : undefined;
  for (const square of arrived) {
    const use = moved ?? group.appendChild(svgElement("use", { href: symbol, width: 1, height: 1 }));
    const { row, column } = game.placeOf(square);
    use.dataset.square = String(square);
    use.style.translate = `${column}px ${row}px`;
    use.classList.toggle("placed", game.hasTarget(square));
  }
  for (const use of spare) {
    use.remove();
  }
}
