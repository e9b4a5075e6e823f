// Squares and rectangles of them, for the controllers and the page alike.
import type { Square } from "../protocol";

/** A larger board scrolls. */
const MOST_ROWS = 32;
const MOST_COLUMNS = 40;

/** A rectangle of squares. */
export interface Frame {
  top: number;
  left: number;
  height: number;
  width: number;
}

/** The squares of a board, and `margin` more on each side. */
export function frameOf(rows: string[], [row, column]: Square = [0, 0], margin = 0): Frame {
  const width = rows[0]?.length ?? 0;
  return { top: row - margin, left: column - margin, height: rows.length + 2 * margin, width: width + 2 * margin };
}

/** As much of `whole` as can be shown, about this centre. */
export function windowOn(whole: Frame, [row, column]: Square): Frame {
  const height = Math.min(whole.height, MOST_ROWS);
  const width = Math.min(whole.width, MOST_COLUMNS);
  const corners = { ...whole, height: whole.height - height + 1, width: whole.width - width + 1 };
  const [top, left] = nearestIn(corners, [row - Math.floor(height / 2), column - Math.floor(width / 2)]);
  return { top, left, height, width };
}

/** The least rectangle that holds these squares, of which there must be one. */
export function frameRound(squares: readonly Square[]): Frame {
  const extent = (axis: 0 | 1) => {
    const places = squares.map((square) => square[axis]);
    const first = places.reduce((one, other) => Math.min(one, other));
    return [first, places.reduce((one, other) => Math.max(one, other)) - first + 1] as const;
  };
  const [top, height] = extent(0);
  const [left, width] = extent(1);
  return { top, left, height, width };
}

/** They come in reading order. */
export function squaresOf({ top, left, height, width }: Frame): Square[] {
  return Array.from({ length: height * width }, (_, index) => [
    top + Math.floor(index / width),
    left + (index % width),
  ]);
}

export function shifted(frame: Frame, [down, right]: Square): Frame {
  return { ...frame, top: frame.top + down, left: frame.left + right };
}

/** The same squares, counted from `corner`. */
export function countedFrom(frame: Frame, corner: Square): Frame {
  return shifted(frame, minus([0, 0], corner));
}

/** A space stands for whatever is outside the board. */
export function letterAt(rows: string[], [row, column]: Square): string {
  return rows[row]?.[column] ?? " ";
}

export function centreOf({ top, left, height, width }: Frame): Square {
  return [top + Math.floor(height / 2), left + Math.floor(width / 2)];
}

export function nearestIn({ top, left, height, width }: Frame, [row, column]: Square): Square {
  const clamp = (value: number, first: number, count: number) => Math.max(first, Math.min(value, first + count - 1));
  return [clamp(row, top, height), clamp(column, left, width)];
}

export function contains({ top, left, height, width }: Frame, [row, column]: Square): boolean {
  return row >= top && row < top + height && column >= left && column < left + width;
}

export function same(one: Square, other: Square): boolean {
  return one[0] === other[0] && one[1] === other[1];
}

export function plus([row, column]: Square, [down, right]: Square): Square {
  return [row + down, column + right];
}

export function minus([row, column]: Square, [up, left]: Square): Square {
  return [row - up, column - left];
}
