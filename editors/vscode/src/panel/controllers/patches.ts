// The patches that gestures come to. Squares here count from the board's own corner.
import type { Patch, Square, Tile } from "../../protocol";
import { contains, type Frame, frameOf, frameRound, letterAt, plus, shifted, squaresOf } from "../frame";

type Letters = [Square, string][];

const ERASED = " ";
const KEPT = "?";

/** For each piece: what a square is with it added, by what is there without it. A wall gives way. */
const WITH_PIECE: Partial<Record<Tile, Record<string, string | undefined>>> = {
  box: { ".": "B", T: "*", "#": "B", " ": "B" },
  player: { ".": "S", T: "+", "#": "S", " ": "S" },
  target: { ".": "T", B: "*", S: "+", "#": "T", " ": "T" },
};

export function erasing(squares: Square[]): Patch {
  return patchOf(squares.map((square) => [square, ERASED]));
}

export function carrying(rows: string[], piece: Tile, from: Square, to: Square): Patch {
  const letters = WITH_PIECE[piece] ?? {};
  const left = Object.keys(letters).find((under) => letters[under] === letterAt(rows, from));
  const arrived = letters[letterAt(rows, to)];
  if (!left || !arrived) {
    throw new Error(left ? `The ${piece} cannot share a square with what is there.` : `There is no ${piece} there.`);
  }
  return patchOf([
    [from, left],
    [to, arrived],
  ]);
}

/** The tiles of an area, in a form that leaves alone what is under the squares outside the level. */
export function blockOf(rows: string[], area: Frame): string[] {
  return patchOf(squaresOf(area).map((square) => [square, letterAt(rows, square).replace(" ", KEPT)])).rows;
}

export function clearing(rows: string[], area: Frame): Patch {
  return patchOf(vacated(rows, area, []));
}

export function moving(rows: string[], area: Frame, by: Square): Patch {
  const block = squaresOf(area).filter((square) => !/[ ?]/.test(letterAt(rows, square)));
  const arrived: Letters = block.map((square) => [plus(square, by), letterAt(rows, square)]);
  return patchOf([...vacated(rows, area, arrived), ...arrived]);
}

/** The squares that are joined to these and have the same tile, as far as the board goes. */
export function regionsOf(rows: string[], seeds: Square[]): Square[] {
  const board = frameOf(rows);
  const found = new Map(seeds.map((seed) => [seed.join(), seed]));
  for (const square of found.values()) {
    for (const step of [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ] as const) {
      const next = plus(square, step);
      if (contains(board, square) && contains(board, next) && letterAt(rows, next) === letterAt(rows, square)) {
        found.set(next.join(), next);
      }
    }
  }
  return [...found.values()];
}

/**
 * What an area leaves behind is floor. But a wall on the border stays, so that a room can be stretched, and whole rows
 * or columns at an edge are erased, so that the board shrinks.
 */
function vacated(rows: string[], area: Frame, arrived: Letters): Letters {
  const staying = squaresOf(frameOf(rows)).filter((at) => !contains(area, at) && letterAt(rows, at) !== " ");
  if (staying.length === 0) {
    return squaresOf(area).map((square) => [square, ERASED]);
  }
  const kept = frameRound([...staying, ...arrived.map(([square]) => square)]);
  const inside = { ...shifted(kept, [1, 1]), height: kept.height - 2, width: kept.width - 2 };
  return squaresOf(area).map((square) => {
    const letter = letterAt(rows, square);
    const isBorderWall = letter === "#" && !contains(inside, square);
    return [square, letter === " " || !contains(kept, square) ? ERASED : isBorderWall ? KEPT : "."];
  });
}

/** Of two letters for one square, the later counts. */
function patchOf(letters: Letters): Patch {
  const { top, left, height, width } = frameRound(letters.map(([square]) => square));
  const grid = Array.from({ length: height }, () => Array<string>(width).fill(KEPT));
  for (const [[row, column], letter] of letters) {
    grid[row - top]?.fill(letter, column - left, column - left + 1);
  }
  return { row: top, column: left, rows: grid.map((row) => row.join("")) };
}
