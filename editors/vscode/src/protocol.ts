// The server's commands take and give these. See docs/protocol.md.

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

/** The answer to `soko.position`. */
export interface Position extends Place {
  title: string;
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

/** The answer to `soko.drawing`. */
export interface Drawing extends Place {
  title: string;
  version: number;
  /** The board in the tiles of a position, with `?` for a character that is no tile. */
  rows: string[];
  /** Where each square is in the text. */
  places: [line: number, character: number][][];
  dead: Square[];
  label: string | null;
  problems: Diagnostic[];
  settled: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning" | "information";
  message: string;
  squares?: Square[];
}
