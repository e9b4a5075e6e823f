// Which part of a board is shown. One that is too large for the screen follows the player.
/** @import { Game } from "./game.js" */

/** @typedef {{ top: number, left: number, height: number, width: number }} Frame */

/** The sides of a square, in pixels. Below the least nothing can be made out, and below the next it is hard to hit. */
const LEAST_SIDE = 8;
const EASY_SIDE = 24;
const ZOOMED_SIDE = 36;

export class Camera {
  /** @type {Frame} */
  frame = { top: 0, left: 0, height: 0, width: 0 };
  canZoom = false;
  isZoomed = false;
  /**
   * What the player has asked for, if anything.
   * @type {boolean | undefined}
   */
  wantsZoom;

  /**
   * @param {Game} game
   * @param {{ width: number, height: number }} room The pixels that the board may take.
   */
  follow(game, room) {
    const fittingSide = Math.min(room.width / game.width, room.height / game.height);
    this.canZoom = fittingSide < EASY_SIDE;
    this.isZoomed = this.canZoom && (this.wantsZoom ?? fittingSide < LEAST_SIDE);
    const side = this.isZoomed ? ZOOMED_SIDE : Math.max(fittingSide, LEAST_SIDE);
    const height = Math.min(game.height, Math.max(1, Math.round(room.height / side)));
    const width = Math.min(game.width, Math.max(1, Math.round(room.width / side)));
    const { row, column } = game.placeOf(game.player);
    const top = scrolled(this.frame.top, height, game.height, row);
    const left = scrolled(this.frame.left, width, game.width, column);
    this.frame = { top, left, height, width };
  }
}

/**
 * The first row or column to show. It changes only as far as keeps the player away from the edge.
 * @param {number} first
 * @param {number} shown
 * @param {number} all
 * @param {number} player
 */
function scrolled(first, shown, all, player) {
  const margin = Math.floor(shown / 3);
  const following = Math.max(player + margin + 1 - shown, Math.min(first, player - margin));
  return Math.max(0, Math.min(following, all - shown));
}
