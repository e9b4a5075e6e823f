// Turns a finger or the mouse into play. What a drag does depends on what it starts on.
/** @import { Play } from "./play.js" */
import { squarePixels, squareUnder } from "./board.js";
import { element } from "./elements.js";

/** A pointer that strays less than this has only tapped. */
const SWIPE_PIXELS = 18;
/** A player who is dragged steps once the pointer is this far into the next square, in squares from its own. */
const DRAG_SQUARES = 0.7;
/** A swipe may start on a box by chance. It is so quick, and does not end where the box can go. */
const FLICK_MILLISECONDS = 300;

/**
 * @typedef {object} Press
 * @property {Play} play
 * @property {"box" | "player" | "other"} on
 * @property {number | undefined} square
 * @property {boolean} wasHeld Whether the box that it is on had been picked up before.
 * @property {boolean} hasStepped
 * @property {number} time
 * @property {number} x Where it started, or where the player has been dragged to.
 * @property {number} y
 */

/** @param {() => Play} currentPlay */
export function listenToPointer(currentPlay) {
  const stage = /** @type {HTMLElement} */ (element("#stage"));
  /** @type {Press | undefined} */
  let press;
  stage.addEventListener("pointerdown", (event) => {
    // A second finger pinches, and ends what the first began.
    press = event.isPrimary && event.button === 0 ? startPress(currentPlay(), event) : undefined;
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (press?.play === currentPlay()) {
      movePress(press, event);
    }
  });
  stage.addEventListener("pointerup", (event) => {
    if (press?.play === currentPlay()) {
      endPress(press, event);
    }
    press = undefined;
  });
  stage.addEventListener("pointercancel", () => {
    press = undefined;
  });
}

/**
 * @param {Play} play
 * @param {PointerEvent} event
 * @returns {Press}
 */
function startPress(play, event) {
  const square = squareUnder(event);
  const wasHeld = square !== undefined && square === play.held?.box;
  const isOnBox = square !== undefined && play.attempt.game.hasBox(square) && play.pickUp(square);
  const on = isOnBox ? "box" : square === play.attempt.game.player ? "player" : "other";
  return { play, on, square, wasHeld, hasStepped: false, time: event.timeStamp, x: event.clientX, y: event.clientY };
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function movePress(press, event) {
  if (press.on === "box") {
    press.play.show(squareUnder(event));
  } else if (press.on === "player") {
    const side = Math.max(squarePixels(), SWIPE_PIXELS);
    while (distanceFrom(press, event) >= side * DRAG_SQUARES) {
      stepTowards(press, event, side);
    }
  } else {
    swipe(press, event);
  }
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function endPress(press, event) {
  const { play, on, wasHeld } = press;
  const square = on === "box" ? squareUnder(event) : press.square;
  const isQuick = event.timeStamp - press.time < FLICK_MILLISECONDS;
  const takesBox = square !== undefined && play.held?.ends.has(square);
  if (on !== "box" || (isQuick && !takesBox)) {
    swipe(press, event);
  }
  const onlyPicksUp = on === "box" && square === press.square && !wasHeld;
  if (!press.hasStepped && !onlyPicksUp) {
    play.goTo(square);
  }
}

/**
 * A swipe makes one step however long it is, so that it never pushes a box too far.
 * @param {Press} press
 * @param {PointerEvent} event
 */
function swipe(press, event) {
  if (!press.hasStepped && distanceFrom(press, event) >= SWIPE_PIXELS) {
    stepTowards(press, event, 0);
  }
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function distanceFrom({ x, y }, { clientX, clientY }) {
  return Math.max(Math.abs(clientX - x), Math.abs(clientY - y));
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 * @param {number} pixels How far the step takes the press.
 */
function stepTowards(press, { clientX, clientY }, pixels) {
  const right = clientX - press.x;
  const down = clientY - press.y;
  if (Math.abs(right) > Math.abs(down)) {
    press.play.step(right > 0 ? "r" : "l");
    press.x += Math.sign(right) * pixels;
  } else {
    press.play.step(down > 0 ? "d" : "u");
    press.y += Math.sign(down) * pixels;
  }
  press.hasStepped = true;
}
