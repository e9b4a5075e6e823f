import type { Position } from "../../protocol";
import { Timeline } from "./timeline";

/** Some moves, and the board that they were made on. */
export type Played = Pick<Position, "start" | "moves">;

/** What stays while the panel goes from level to level. */
export class Keepsakes {
  clipboard: string[] | undefined;
  speed = 1;
  /** The game that outlasts a reload of the window. */
  lastPlayed: Played = { start: [], moves: "" };
  private readonly games = new Map<string, Timeline>();

  /** A game belongs to its board, so it is back when an edit is undone or the level is opened again. */
  gameOn(start: string[]): Timeline {
    const game = this.games.get(start.join()) ?? new Timeline();
    this.games.set(start.join(), game);
    return game;
  }

  restore(played: Played): void {
    this.lastPlayed = played;
    this.games.set(played.start.join(), new Timeline(played.moves));
  }
}
