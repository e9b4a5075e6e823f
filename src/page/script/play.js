// One level being played, or its solution being watched. Every change ends in `show`.
/** @import { Direction } from "./game.js" */
/** @import { Level } from "./pack.js" */
import { drawBoard, drawHeld } from "./board.js";
import { Camera } from "./camera.js";
import { element } from "./elements.js";
import { record } from "./records.js";
import { BoxRoutes, walkTo } from "./routes.js";
import { showBest, showStatus } from "./status.js";
import { Timeline } from "./timeline.js";

const ROUTE_STEP_MILLISECONDS = 55;
const SOLUTION_STEP_MILLISECONDS = 170;
/** A longer route makes several moves in a step. */
const MOST_STEPS_OF_ROUTE = 40;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Play {
  camera = new Camera();
  hasBeatenBest = false;
  /**
   * The solution, while it is watched.
   * @type {Timeline | undefined}
   */
  solution;
  /**
   * The box that has been picked up.
   * @type {BoxRoutes | undefined}
   */
  held;
  /**
   * The timer of a route or a solution that is being played out.
   * @type {number | undefined}
   */
  timer;

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.attempt = new Timeline(level.rows);
  }

  get timeline() {
    return this.solution ?? this.attempt;
  }

  get isWatching() {
    return this.solution !== undefined;
  }

  get isRunning() {
    return this.timer !== undefined;
  }

  get isWon() {
    return !this.isWatching && this.attempt.game.isSolved;
  }

  /** Lets go of the box, and ends what is being played out: a route is finished, and a solution paused. */
  halt() {
    const isOnRoute = this.isRunning && !this.isWatching;
    clearInterval(this.timer);
    this.timer = undefined;
    this.held = undefined;
    if (isOnRoute) {
      this.attempt.seek(this.attempt.moves.length);
      this.show();
    }
  }

  pause() {
    this.halt();
    this.show();
  }

  /** @param {(timeline: Timeline) => void} change */
  travel(change) {
    this.halt();
    change(this.timeline);
    this.show();
  }

  /**
   * Makes a move, or goes a move back or on in the solution.
   * @param {Direction} direction
   */
  step(direction) {
    this.travel((timeline) => {
      if (this.isWatching) {
        timeline.seek(Math.max(0, timeline.made + (direction === "l" || direction === "u" ? -1 : 1)));
        return;
      }
      const move = timeline.game.moveFor(direction);
      if (move) {
        timeline.plan(move);
        timeline.redo();
      }
    });
  }

  /**
   * Picks up the box on a square, and tells whether there was one.
   * @param {number} square
   */
  pickUp(square) {
    this.halt();
    const { game } = this.attempt;
    if (!this.isWatching && !game.isOver && game.hasBox(square)) {
      this.held = new BoxRoutes(game, square);
    }
    this.show();
    return this.held !== undefined;
  }

  /**
   * Takes the box that is held to a square, or else walks there.
   * @param {number | undefined} square
   */
  goTo(square) {
    const { held } = this;
    this.halt();
    if (square !== undefined && !this.isWatching) {
      this.follow(held ? held.movesTo(square) : walkTo(this.attempt.game, square));
    }
    this.show();
  }

  toggleWatching() {
    const { rows, par } = this.level;
    this.halt();
    this.solution = !this.isWatching && par?.moves ? new Timeline(rows, par.moves) : undefined;
    this.togglePause();
  }

  stopWatching() {
    this.halt();
    this.solution = undefined;
    this.show();
  }

  togglePause() {
    const { solution, isRunning } = this;
    this.halt();
    if (solution && !isRunning) {
      solution.seek(solution.canRedo ? solution.made : 0);
      this.run(1, SOLUTION_STEP_MILLISECONDS);
    }
    this.show();
  }

  /** @param {number} [over] The square that a box is being dragged over. */
  show(over) {
    const { game, score, lastMove } = this.timeline;
    if (this.isWon) {
      this.hasBeatenBest = record(this.level, score) || this.hasBeatenBest;
      showBest(this.level);
    } else {
      this.hasBeatenBest = false;
    }
    this.camera.follow(game, element("#stage").getBoundingClientRect());
    drawBoard(game, this.camera.frame, lastMove);
    drawHeld(game, this.camera.frame, this.held, over);
    showStatus(this);
  }

  /**
   * @private
   * @param {string | undefined} moves
   */
  follow(moves) {
    if (moves) {
      this.attempt.plan(moves);
      const movesInStep = reducedMotion.matches ? moves.length : Math.ceil(moves.length / MOST_STEPS_OF_ROUTE);
      this.attempt.seek(this.attempt.made + movesInStep);
      this.run(movesInStep, ROUTE_STEP_MILLISECONDS);
    }
  }

  /**
   * Plays out the moves that are left.
   * @private
   * @param {number} movesInStep
   * @param {number} milliseconds
   */
  run(movesInStep, milliseconds) {
    const { timeline } = this;
    if (!timeline.canRedo) {
      return;
    }
    this.timer = setInterval(() => {
      timeline.seek(timeline.made + movesInStep);
      if (timeline.canRedo) {
        this.show();
      } else {
        this.pause();
      }
    }, milliseconds);
  }
}
