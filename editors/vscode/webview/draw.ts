// The page in drawing: turns keys and the pointer into strokes.
import type { DrawAction, SketchView } from "../src/panel/messages";
import type { Direction, Square, Tile } from "../src/protocol";
import { Brush } from "./brush";
import { element } from "./elements";
import { send } from "./extension";
import { centreOf, contains, type Frame, frameOf, minus, nearestIn, plus, windowOn } from "./frame";
import { ARROWS } from "./keys";
import { drawBrush, drawRemarks, drawSheet } from "./sheet";

/** The squares round the board, on which it can grow. */
const MARGIN = 2;
const WHEEL_PIXELS_A_SQUARE = 30;
const STEPS: Record<Direction, Square> = { left: [0, -1], up: [-1, 0], right: [0, 1], down: [1, 0] };
const FIRST_SQUARE: Square = [1, 1];

const board = element("#board") as SVGSVGElement;
const sheet = element("#sheet") as SVGRectElement;
const tileButtons = document.querySelectorAll<HTMLElement>("[data-tile]");

const brush = new Brush();
/** Nothing while the page shows a game, or waits for its first drawing. */
let view: SketchView | undefined;
let cursor = FIRST_SQUARE;
/** The part of the sheet that is shown. */
let frame: Frame | undefined;
/** While the pointer is at work the frame stays, or a board that grows would slip away under the next click. */
let isHeld = false;

/** Starts on another level. */
export function reset(): void {
  brush.clean();
  view = frame = undefined;
  cursor = FIRST_SQUARE;
}

/** Gives the board up to the game. */
export function pause(): void {
  brush.lift();
  view = undefined;
}

export function show(next: SketchView): void {
  view = next;
  brush.dry(view.strokeId);
  drawRemarks(view);
  reframe();
}

/** Gives whether the key means something here. The keys that have a button do not come this way. */
export function press(key: string, shift: boolean): boolean {
  const direction = ARROWS[key];
  if (direction) {
    if (shift) {
      brush.putDown(cursor);
    }
    cursor = plus(cursor, STEPS[direction]);
    isHeld = false;
    reframe();
    brush.dragTo(cursor);
  } else if (key === " " || key === "Enter") {
    brush.putDown(cursor);
    brush.lift();
  } else if (key === "Ctrl+Z" || key === "Ctrl+Y" || key === "Backspace") {
    act(key === "Ctrl+Y" || shift ? "redo" : "undo");
  } else if (key === "Escape" && brush.isDown) {
    brush.cancel();
  } else if (key === "Escape") {
    send({ kind: "leave", square: cursor });
  } else {
    return false;
  }
  showBrush();
  return true;
}

function act(action: DrawAction): void {
  brush.lift();
  isHeld = false;
  send({ kind: "draw", action });
}

function pick(tile: Tile): void {
  brush.tile = tile;
  for (const button of tileButtons) {
    button.ariaPressed = String(button.dataset.tile === tile);
  }
}

/** Ends the stroke that is being dragged. */
export function lift(): void {
  brush.lift();
  showBrush();
}

function showBrush(): void {
  if (view) {
    drawBrush(view, cursor, brush.wet);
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
  if (!brush.isWaiting) {
    cursor = nearestIn(whole, cursor);
  }
  if (!frame || !isHeld) {
    const fitted = windowOn(whole, frame ? centreOf(frame) : cursor);
    frame = windowOn(whole, plus(centreOf(fitted), minus(cursor, nearestIn(fitted, cursor))));
  }
  drawSheet(view, frame);
  showBrush();
}

/** Moves the cursor to the pointer, if that is on the sheet. */
function followPointer({ clientX, clientY }: PointerEvent): void {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const square: Square = [Math.floor(y), Math.floor(x)];
  if (frame && contains(frame, square)) {
    cursor = square;
  }
}

sheet.addEventListener("pointerdown", (event) => {
  sheet.setPointerCapture(event.pointerId);
  isHeld = true;
  followPointer(event);
  brush.putDown(cursor, event.button === 2 ? "floor" : brush.tile);
  showBrush();
});
sheet.addEventListener("pointermove", (event) => {
  followPointer(event);
  brush.dragTo(cursor);
  showBrush();
});
sheet.addEventListener("lostpointercapture", lift);
sheet.addEventListener("pointerleave", () => {
  isHeld = false;
  reframe();
});
sheet.addEventListener("wheel", ({ deltaX, deltaY }) => {
  const squares = (pixels: number) => Math.sign(pixels) * Math.ceil(Math.abs(pixels) / WHEEL_PIXELS_A_SQUARE);
  if (view && frame && !brush.isDown) {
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

for (const button of tileButtons) {
  button.addEventListener("click", () => {
    pick(button.dataset.tile as Tile);
  });
}
for (const button of document.querySelectorAll<HTMLElement>(".draw [data-action]")) {
  button.addEventListener("click", () => {
    act(button.dataset.action as DrawAction);
  });
}
pick(brush.tile);
