// What the server, the extension and the panel's page say to each other about a game.

export type Direction = "left" | "up" | "right" | "down";

export interface Square {
  row: number;
  column: number;
}

/** The server's answer to `soko.position`. */
export interface Position {
  title: string;
  /** The level's first row, from 0. */
  line: number;
  /** The rows before any move. */
  start: string[];
  /** In S/B/T tiles, with a space outside the level. */
  rows: string[];
  /** The legal moves so far, in LURD. */
  moves: string;
  pushes: number;
  state: "playing" | "lost" | "solved";
  label: string;
  /** Whether the solver has finished. */
  settled: boolean;
  /** The box to push next, and the moves that walk to it and push it. */
  next: (Square & { direction: Direction; moves: string }) | null;
}

export type Action = Direction | "undo" | "restart" | "hint" | "step" | "autoplay" | "store";

/** From the page. */
export type Message = Action | "ready" | "leave";

/** To the page. */
export interface View {
  position?: Position;
  /** Why the level cannot be played just now. */
  problem?: string;
  notice?: string;
  showHint: boolean;
  autoplaying: boolean;
}
