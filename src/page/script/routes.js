// The moves for a tap or a drag: a walk to a square, or one box taken to a square.
/** @import { Direction, Game } from "./game.js" */
import { DIRECTIONS } from "./game.js";

/** On a huge board, the search for a box stops at whichever of these it reaches first. */
const MOST_SQUARES_WALKED = 5_000_000;
const MOST_PUSHES_TRIED = 20_000;

/**
 * The last push of a route, and the walk before it.
 * @typedef {{ box: number, player: number, moves: string, length: number, before?: Leg }} Leg
 */

/** Finds shortest walks. It keeps its tables, so a walk costs only the squares that it looks at. */
class Walker {
  squaresWalked = 0;
  searches = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.lastSearchAt = new Uint32Array(game.tiles.length);
    this.lastStepTo = new Uint8Array(game.tiles.length);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {(square: number) => boolean} isFree
   */
  walk(from, to, isFree) {
    if (!isFree(to)) {
      return undefined;
    }
    const search = ++this.searches;
    const offsets = DIRECTIONS.map((direction) => this.game.offsets[direction]);
    this.lastSearchAt[from] = search;
    let front = [from];
    while (front.length > 0 && this.lastSearchAt[to] !== search) {
      this.squaresWalked += front.length;
      /** @type {number[]} */
      const nextFront = [];
      for (const square of front) {
        offsets.forEach((offset, step) => {
          const next = square + offset;
          if (this.lastSearchAt[next] !== search && isFree(next)) {
            this.lastSearchAt[next] = search;
            this.lastStepTo[next] = step;
            nextFront.push(next);
          }
        });
      }
      front = nextFront;
    }
    return this.lastSearchAt[to] === search ? this.retrace(from, to) : undefined;
  }

  /**
   * @private
   * @param {number} from
   * @param {number} to
   */
  retrace(from, to) {
    const steps = [];
    for (let square = to; square !== from;) {
      const direction = /** @type {Direction} */ (DIRECTIONS[this.lastStepTo[square] ?? 0]);
      steps.push(direction);
      square -= this.game.offsets[direction];
    }
    return steps.reverse().join("");
  }
}

/**
 * @param {Game} game
 * @param {number} to
 */
export function walkTo(game, to) {
  return game.isOver ? undefined : new Walker(game).walk(game.player, to, (square) => game.isFree(square));
}

/** Where one box can go while the others stay, in the fewest pushes and then the fewest moves. */
export class BoxRoutes {
  /**
   * The end of the best route to each other square.
   * @type {Map<number, Leg>}
   */
  ends = new Map();

  /**
   * @param {Game} game
   * @param {number} box
   */
  constructor(game, box) {
    this.box = box;
    const walker = new Walker(game);
    const seen = new Set();
    /** @type {Leg[]} */
    let legs = [{ box, player: game.player, moves: "", length: 0 }];
    while (legs.length > 0 && seen.size < MOST_PUSHES_TRIED) {
      const longer = legs.flatMap((leg) => this.legsAfter(leg, walker));
      legs = [];
      for (const leg of longer.sort((one, other) => one.length - other.length)) {
        const position = `${leg.box} ${leg.player}`;
        if (!seen.has(position)) {
          seen.add(position);
          legs.push(leg);
          this.ends.set(leg.box, this.ends.get(leg.box) ?? leg);
        }
      }
    }
    this.ends.delete(box);
  }

  /** @param {number} square */
  movesTo(square) {
    const parts = [];
    for (let leg = this.ends.get(square); leg; leg = leg.before) {
      parts.push(leg.moves);
    }
    return parts.reverse().join("");
  }

  /**
   * @private
   * @param {Leg} before
   * @param {Walker} walker
   * @returns {Leg[]}
   */
  legsAfter(before, walker) {
    const { game } = walker;
    const othersAreHome = game.looseBoxes === Number(!game.hasTarget(this.box));
    const hasWon = before.length > 0 && othersAreHome && game.hasTarget(before.box);
    if (hasWon || walker.squaresWalked > MOST_SQUARES_WALKED) {
      return [];
    }
    /** @param {number} square */
    const isFree = (square) => square !== before.box && (square === this.box || game.isFree(square));
    return DIRECTIONS.flatMap((direction) => {
      const offset = game.offsets[direction];
      const walk = isFree(before.box + offset) ? walker.walk(before.player, before.box - offset, isFree) : undefined;
      if (walk === undefined) {
        return [];
      }
      const moves = walk + direction.toUpperCase();
      return [{ box: before.box + offset, player: before.box, moves, length: before.length + moves.length, before }];
    });
  }
}
