// The server's commands take and give these. See docs/protocol.md.
import type { Range } from "vscode-languageserver-protocol";

export type Direction = "left" | "up" | "right" | "down";
export type Tile = "wall" | "floor" | "player" | "box" | "target";
export type Square = readonly [row: number, column: number];

export interface Place {
  /** The level's first row, from 0. */
  line: number;
  /** How many other levels start earlier on that line. */
  skip: number;
}

/** The argument of a code lens. */
export interface LensArgument extends Place {
  uri: string;
}

/** The argument of `soko.rewrite`. */
export interface RewriteArgument {
  uri: string;
  range: Range;
  kind: string;
}

/** What every answer that shows a level says of it. */
export interface LevelInPack extends Place {
  title: string;
  /** It counts from 1. */
  number: number;
  total: number;
}

/** The answer to `soko.position`. */
export interface Position extends LevelInPack {
  /** The rows before any move. */
  start: string[];
  /** The position in S/B/T tiles, with a space outside the level. */
  rows: string[];
  /** The legal moves so far, in LURD. */
  moves: string;
  pushes: number;
  state: "playing" | "lost" | "solved";
  label: string;
  /** The boxes that lose the game. */
  stuck: Square[];
  /** Whether the solver has finished. */
  settled: boolean;
  /** The box to push next, and the moves that walk to it and push it. */
  next: { row: number; column: number; direction: Direction; moves: string } | null;
}

/** An item of the answer to `soko.solutions`. */
export interface Solution {
  title: string;
  moves: string;
  pushes: number;
}

/** An item of the answer to `soko.levels`. */
export interface Thumbnail extends LevelInPack {
  /** The board in the tiles of a position, with `?` for a character that is no tile. */
  rows: string[];
  /** It is `null` while the level is malformed. */
  label: string | null;
}

/** The answer to `soko.drawing`. */
export interface Drawing extends Thumbnail {
  version: number;
  /** Where each square is in the text. */
  places: [line: number, character: number][][];
  dead: Square[];
  problems: Diagnostic[];
  settled: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning" | "information";
  message: string;
  squares?: Square[];
}

/** The argument of `soko.patch`. */
export interface Patch {
  row: number;
  column: number;
  /** S/B/T tiles, with `?` to leave a square and a space to erase it. */
  rows: string[];
}

/** The answer to `soko.whatIf`. */
export interface WallMap {
  squares: WallEffect[];
  settled: boolean;
}

export interface WallEffect {
  row: number;
  column: number;
  label: string;
  /** The pushes that a wall there would add, if that is proved. */
  more: number | null;
}

/** The kinds of the code actions that search. */
export const AIDS = { trim: "refactor.rewrite.trim", harder: "refactor.rewrite.harder" };

/** The titles of the code actions that keep the puzzle and change its board. */
export const RESHAPINGS = {
  crop: "Crop the board",
  rotate: "Rotate the level clockwise",
  flipAcross: "Mirror the level left to right",
  flipDown: "Mirror the level top to bottom",
};
