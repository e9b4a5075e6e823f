// The moves of one game, and how far it has been played. Those after that point can be redone.
import { Game } from "./game.js";

export class Timeline {
  /** How many of the moves are made. */
  made = 0;
  /**
   * The number of moves after each step that is undone as a whole, such as the walk for one tap.
   * @type {number[]}
   */
  stops = [];
  /** Where a restart was made from, while that can be undone. */
  restartedFrom = 0;

  /**
   * @param {string[]} rows
   * @param {string} moves Legal moves that are still to be made, and are redone one by one.
   */
  constructor(rows, moves = "") {
    this.game = new Game(rows);
    this.moves = Array.from(moves);
    this.stops = this.moves.map((_, index) => index + 1);
  }

  get score() {
    return { pushes: this.game.pushes, moves: this.made };
  }

  get lastMove() {
    return this.moves[this.made - 1];
  }

  get canUndo() {
    return this.made > 0 || this.restartedFrom > 0;
  }

  get canRedo() {
    return this.made < this.moves.length;
  }

  /**
   * Puts legal moves in the place of those that could be redone, and does not yet make them.
   * @param {string} moves
   */
  plan(moves) {
    this.moves.length = this.made;
    this.stops.length = this.stops.findLastIndex((stop) => stop <= this.made) + 1;
    for (const move of moves) {
      this.moves.push(move);
    }
    this.stops.push(this.moves.length);
  }

  /** @param {number} count */
  seek(count) {
    for (const move of this.moves.slice(this.made, count)) {
      this.game.make(move);
    }
    for (const move of this.moves.slice(count, this.made).reverse()) {
      this.game.takeBack(move);
    }
    this.made = Math.min(count, this.moves.length);
    this.restartedFrom = 0;
  }

  undo() {
    this.seek(this.restartedFrom || (this.stops.findLast((stop) => stop < this.made) ?? 0));
  }

  redo() {
    this.seek(this.stops.find((stop) => stop > this.made) ?? this.made);
  }

  restart() {
    const from = this.made || this.restartedFrom;
    this.seek(0);
    this.restartedFrom = from;
  }
}
