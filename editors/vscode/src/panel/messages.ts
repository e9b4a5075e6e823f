// What the extension and the panel's page say to each other.
import type { Direction, Drawing, Position, Square, Tile } from "../protocol";

export type Mode = "play" | "draw";
export type PlayAction = Direction | "undo" | "restart" | "hint" | "step" | "autoplay" | "store";
export type DrawAction = "undo" | "redo";

/**
 * Its squares are on the sheet, a plane on which the board lies at `SketchView.corner`. They keep their
 * meaning when the board grows, so a stroke need not wait for the answer to the one before.
 */
export interface Stroke {
  id: string;
  tile: Tile;
  squares: Square[];
}

export type FromPage =
  | { kind: "ready" | "save" }
  | { kind: "leave"; square?: Square }
  | { kind: "switch"; mode: Mode }
  | { kind: "play"; action: PlayAction }
  | { kind: "draw"; action: DrawAction }
  | { kind: "paint"; stroke: Stroke };

export type ToPage = { kind: "focus" } | Showing;

export interface Showing {
  kind: "show";
  /** Changes when a level is opened, and the page then starts afresh in the mode of the view. */
  opening: string;
  view: View;
  /** What the page is to hand back after a reload of the window. */
  kept: unknown;
}

export type View = GameView | SketchView;

interface Remarks {
  /** Why the level cannot be shown just now. */
  error?: string;
  /** What came of the last action. */
  notice?: string;
}

export interface GameView extends Remarks {
  kind: "play";
  position?: Position;
  showHint: boolean;
  autoplaying: boolean;
}

export interface SketchView extends Remarks {
  kind: "draw";
  drawing?: Drawing;
  /** Where the board's first square lies on the sheet. */
  corner: Square;
  /** The last stroke that was painted or refused. */
  strokeId?: string;
  canUndo: boolean;
  canRedo: boolean;
}
