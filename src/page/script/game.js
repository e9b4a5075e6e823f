// The rules of play. The tests hold them to those of `src/board/game.rs`.

/** @typedef {"l" | "u" | "r" | "d"} Direction */

/** @type {Direction[]} */
export const DIRECTIONS = ["l", "u", "r", "d"];

/**
 * A board being played. A square is a number, which counts in reading order. Each row has one more
 * square than it shows, which is no floor, so that no step leads from one row into the next.
 */
export class Game {
  player = 0;
  pushes = 0;
  /** How many boxes are off target. */
  looseBoxes = 0;

  /** @param {string[]} rows */
  constructor(rows) {
    this.height = rows.length;
    this.width = rows[0]?.length ?? 0;
    this.stride = this.width + 1;
    this.tiles = rows.join(" ");
    this.offsets = { l: -1, u: -this.stride, r: 1, d: this.stride };
    this.boxes = new Uint8Array(this.tiles.length);
    this.player = this.tiles.search(/[S+]/);
    for (const { 0: tile, index } of this.tiles.matchAll(/[B*]/g)) {
      this.boxes[index] = 1;
      this.looseBoxes += Number(tile === "B");
    }
  }

  get isSolved() {
    return this.looseBoxes === 0;
  }

  /** The push that solves the level ends the game. */
  get isOver() {
    return this.isSolved && this.pushes > 0;
  }

  /** @param {number} square */
  isFloor(square) {
    const tile = this.tiles[square];
    return tile !== undefined && tile !== "#" && tile !== " ";
  }

  /** @param {number} square */
  hasTarget(square) {
    const tile = this.tiles[square];
    return tile === "T" || tile === "*" || tile === "+";
  }

  /** @param {number} square */
  hasBox(square) {
    return this.boxes[square] === 1;
  }

  /** @param {number} square */
  isFree(square) {
    return this.isFloor(square) && !this.hasBox(square);
  }

  /** @param {number} square */
  placeOf(square) {
    return { row: Math.floor(square / this.stride), column: square % this.stride };
  }

  /**
   * The letter for a step in LURD, which is a capital for a push, or nothing if the step is blocked.
   * @param {Direction} direction
   */
  moveFor(direction) {
    const next = this.player + this.offsets[direction];
    if (this.isOver || !this.isFloor(next)) {
      return undefined;
    }
    if (!this.hasBox(next)) {
      return direction;
    }
    return this.isFree(next + this.offsets[direction]) ? direction.toUpperCase() : undefined;
  }

  /** @param {string} move A letter from `moveFor`. */
  make(move) {
    const offset = this.offsetOf(move);
    this.player += offset;
    if (isPush(move)) {
      this.moveBox(this.player, this.player + offset);
      this.pushes += 1;
    }
  }

  /** @param {string} move The last that was made. */
  takeBack(move) {
    const offset = this.offsetOf(move);
    if (isPush(move)) {
      this.moveBox(this.player + offset, this.player);
      this.pushes -= 1;
    }
    this.player -= offset;
  }

  /**
   * @private
   * @param {string} move
   */
  offsetOf(move) {
    return this.offsets[/** @type {Direction} */ (move.toLowerCase())];
  }

  /**
   * @private
   * @param {number} from
   * @param {number} to
   */
  moveBox(from, to) {
    this.boxes[from] = 0;
    this.boxes[to] = 1;
    this.looseBoxes += Number(this.hasTarget(from)) - Number(this.hasTarget(to));
  }
}

/** @param {string} move */
function isPush(move) {
  return move !== move.toLowerCase();
}
