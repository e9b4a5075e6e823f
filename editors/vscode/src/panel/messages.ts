// What the extension and the panel's page say to each other.
import type { AIDS, Direction, Drawing, Position, RESHAPINGS, Square, Tile, WallEffect } from "../protocol";
import type { Frame } from "./frame";

export type Mode = "play" | "draw";
export type Aid = keyof typeof AIDS;
type Reshaping = keyof typeof RESHAPINGS;
export type PackAction = "previous" | "next" | "list";
export type DrawAction = "undo" | "redo" | "map" | Reshaping;
export type PlayAction =
  | Direction
  | ("undo" | "redo" | "restart" | "back" | "forward")
  | ("hint" | "step" | "autoplay" | "slower" | "faster")
  | ("store" | "letGo");

/** What a brush puts down. */
export type Ink = Tile | "eraser";

/**
 * What the designer does to the board in one go. Its squares are on the sheet, a plane on which the board lies at
 * `SketchView.corner`. They keep their meaning when the board grows or shrinks, so a gesture need not wait for the
 * answer to the one before.
 */
export type Gesture =
  | { kind: "paint" | "fill"; ink: Ink; squares: Square[] }
  | { kind: "carry"; piece: Tile; from: Square; to: Square }
  | { kind: "move"; area: Frame; by: Square }
  | { kind: "copy" | "cut" | "clear"; area: Frame }
  | { kind: "paste"; corner: Square };

export interface Stroke {
  id: string;
  gesture: Gesture;
}

export type FromPage =
  | { kind: "ready" | "save" | "watch" | "dismiss" }
  | { kind: "leave"; square?: Square }
  | { kind: "switch"; mode: Mode }
  | { kind: "pack"; action: PackAction }
  | { kind: "choose"; menu: string; index: number }
  | { kind: "play"; action: PlayAction }
  | { kind: "press" | "release"; square: Square }
  | { kind: "seek"; moves: number }
  | { kind: "draw"; action: DrawAction }
  | { kind: "stroke"; stroke: Stroke }
  | { kind: "select"; area?: Frame }
  | { kind: "aid"; aid: Aid };

export type ToPage = { kind: "focus" } | Showing;

/** All that the page shows of a level. */
export interface Scene {
  /** Changes when a level is opened or a command sets the mode, and the page then takes the mode of the view. */
  opening: string;
  view: View;
  difficulty?: number;
  menu?: MenuView;
}

export interface Showing extends Scene {
  kind: "show";
  /** What the page is to hand back after a reload of the window. */
  kept: unknown;
}

export type View = GameView | SketchView;

interface Remarks {
  /** Why the level cannot be shown just now. */
  error?: string;
  /** What came of the last action. */
  notice?: Notice;
}

interface Notice {
  text: string;
  isRefusal?: boolean;
}

export interface GameView extends Remarks {
  kind: "play";
  position?: Position;
  showHint: boolean;
  autoplaying: boolean;
  /** How many times the usual speed it plays at. */
  speed: number;
  /** The moves of the game that the slider goes through. The position has the first of them. */
  length: number;
  /** The title of the solution that those moves are. */
  watched?: string;
  /** The box that has been picked up, and where it can go. */
  held?: { box: Square; reach: Square[] };
  canUndo: boolean;
  canRedo: boolean;
}

export interface SketchView extends Remarks {
  kind: "draw";
  drawing?: Drawing;
  /** Where the board's first square lies on the sheet. */
  corner: Square;
  /** The last stroke that was made or refused. */
  strokeId?: string;
  /** The rows that a paste would put down. */
  clipboard?: string[];
  /** It is there while the what-if map is on. */
  walls?: WallEffect[];
  canUndo: boolean;
  canRedo: boolean;
}

export interface MenuView {
  id: string;
  title: string;
  /** A gallery shows each item's rows. A list shows those of the highlighted item on the board. */
  layout: "list" | "gallery";
  /** There are none until they have been found. */
  items: MenuItem[];
}

export interface MenuItem {
  label: string;
  detail?: string;
  rows?: string[];
  /** The menu opens on it. */
  isCurrent?: boolean;
}
