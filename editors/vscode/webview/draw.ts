// The page in drawing: turns keys and the pointer into gestures.
import {
  centreOf,
  contains,
  type Frame,
  frameOf,
  letterAt,
  minus,
  nearestIn,
  plus,
  windowOn,
} from "../src/panel/frame";
import type { Aid, DrawAction, SketchView } from "../src/panel/messages";
import type { Direction, Square } from "../src/protocol";
import { squareUnder } from "./board";
import { element, onClickOf } from "./elements";
import { send } from "./extension";
import { Hand } from "./hand";
import { ARROWS } from "./keys";
import { drawHand } from "./preview";
import { drawRemarks, drawSheet } from "./sheet";
import { tools, watchTools } from "./tools";

/** The squares round the board, on which it can grow. */
const MARGIN = 2;
const WHEEL_PIXELS_A_SQUARE = 30;
const STEPS: Record<Direction, Square> = { left: [0, -1], up: [-1, 0], right: [0, 1], down: [1, 0] };
const FIRST_SQUARE: Square = [1, 1];

const sheet = element("#sheet") as SVGRectElement;

let hand = new Hand();
/** Nothing while the page shows a game, or waits for its first drawing. */
let view: SketchView | undefined;
/** The rows of the offer that is highlighted in the menu. */
let offer: string[] | undefined;
let cursor = FIRST_SQUARE;
/** The part of the sheet that is shown. */
let frame: Frame | undefined;
/** While the pointer is at work the frame stays, or a board that grows would slip away under the next click. */
let isHeld = false;

/** Starts on another level. */
export function reset(): void {
  hand = new Hand();
  view = frame = undefined;
  cursor = FIRST_SQUARE;
}

/** Gives the board up to the game. */
export function pause(): void {
  hand.lift();
  view = undefined;
}

export function show(next: SketchView, offered?: string[]): void {
  view = next;
  offer = offered;
  hand.forget(view.strokeId, view.notice?.isRefusal === true);
  drawRemarks(view);
  reframe();
}

/** Gives whether the key means something here. The keys that have a button do not come this way. */
export function press(key: string, shift: boolean): boolean {
  const direction = ARROWS[key];
  if (direction) {
    if (shift && !hand.isPasting) {
      putDown();
    }
    cursor = plus(cursor, STEPS[direction]);
    isHeld = false;
    reframe();
    hand.dragTo(cursor);
  } else if (key === " " || key === "Enter") {
    putDown();
    hand.lift();
  } else if (key === "Ctrl+Z" || key === "Ctrl+Y" || key === "Backspace") {
    act(key === "Ctrl+Y" || shift ? "redo" : "undo");
  } else if (key === "Delete") {
    onSelection("clear");
  } else if (key !== "Escape") {
    return false;
  } else if (!hand.backOut()) {
    send({ kind: "leave", square: cursor });
  }
  showHand();
  return true;
}

/** Ends the drag. */
export function lift(): void {
  hand.lift();
  showHand();
}

function putDown(picked = tools): void {
  const rows = view?.drawing?.rows ?? [];
  const corner = view?.corner ?? [0, 0];
  if (hand.isPasting) {
    hand.paste(cursor, view?.clipboard ?? []);
  } else {
    // The board may be about to change under the cursor, so nothing on it is picked up meanwhile.
    const letter = hand.isWaiting ? " " : letterAt(rows, minus(cursor, corner));
    hand.putDown({ tools: { ...picked }, square: cursor, letter, board: frameOf(rows, corner) });
  }
}

function act(action: DrawAction): void {
  hand.lift();
  if (action !== "map") {
    hand.select();
    isHeld = false;
  }
  send({ kind: "draw", action });
}

function onSelection(kind: "copy" | "cut" | "clear"): void {
  const area = hand.selection;
  if (area) {
    hand.make({ kind, area });
  }
}

function showHand(): void {
  if (view) {
    drawHand(view, hand, cursor);
  }
}

function wholeOf({ drawing, corner }: SketchView): Frame {
  return frameOf(drawing?.rows ?? [], corner, MARGIN);
}

/** Fits the frame to the board and its margin. On a large board it scrolls after the cursor. */
function reframe(): void {
  if (!view) {
    return;
  }
  const whole = wholeOf(view);
  // Keys may run ahead of a board that is about to grow.
  if (!hand.isWaiting) {
    cursor = nearestIn(whole, cursor);
  }
  if (!frame || !isHeld) {
    const fitted = windowOn(whole, frame ? centreOf(frame) : cursor);
    frame = windowOn(whole, plus(centreOf(fitted), minus(cursor, nearestIn(fitted, cursor))));
  }
  drawSheet(view, frame, offer);
  showHand();
}

/** Moves the cursor to the pointer, if that is on the sheet. */
function followPointer(event: PointerEvent): void {
  const square = squareUnder(event);
  if (frame && contains(frame, square)) {
    cursor = square;
  }
}

sheet.addEventListener("pointerdown", (event) => {
  sheet.setPointerCapture(event.pointerId);
  isHeld = true;
  followPointer(event);
  putDown(event.button === 2 ? { ...tools, ink: "floor", shape: "brush" } : tools);
  showHand();
});
sheet.addEventListener("pointermove", (event) => {
  followPointer(event);
  hand.dragTo(cursor);
  showHand();
});
sheet.addEventListener("lostpointercapture", lift);
sheet.addEventListener("pointerleave", () => {
  isHeld = false;
  reframe();
});
sheet.addEventListener("wheel", ({ deltaX, deltaY }) => {
  const squares = (pixels: number) => Math.sign(pixels) * Math.ceil(Math.abs(pixels) / WHEEL_PIXELS_A_SQUARE);
  if (view && frame && !hand.isDown) {
    frame = windowOn(wholeOf(view), plus(centreOf(frame), [squares(deltaY), squares(deltaX)]));
    cursor = nearestIn(frame, cursor);
    reframe();
  }
});
sheet.addEventListener("contextmenu", (event) => {
  event.preventDefault();
});

window.addEventListener("keyup", ({ key }) => {
  if (key === "Shift") {
    lift();
  }
});
window.addEventListener("blur", () => {
  isHeld = false;
  lift();
});

onClickOf("draw", (action) => {
  act(action as DrawAction);
});
onClickOf("aid", (aid) => {
  send({ kind: "aid", aid: aid as Aid });
});
onClickOf("clipboard", (action) => {
  if (action === "copy" || action === "cut") {
    onSelection(action);
  } else {
    // A copy may still be on its way.
    hand.isPasting = view?.clipboard !== undefined || hand.isWaiting;
  }
  showHand();
});
watchTools(() => {
  hand.isPasting = false;
  if (tools.shape !== "select") {
    hand.select();
  }
  showHand();
});
