import { type Frame, frameOf, same, shifted } from "../src/panel/frame";
import type { Gesture, Stroke } from "../src/panel/messages";
import type { Square } from "../src/protocol";
import { Drag, type Outcome, type Start } from "./drag";
import { send } from "./extension";

/** What the designer is in the middle of. It keeps each stroke until the extension has dealt with it. */
export class Hand {
  /** Whether the clipboard hangs on the cursor, to be put down by the next click. */
  isPasting = false;
  private drag: Drag | undefined;
  private sent: Stroke[] = [];
  private selected: Frame | undefined;

  get isDown(): boolean {
    return this.drag !== undefined;
  }

  get isWaiting(): boolean {
    return this.sent.length > 0;
  }

  get selection(): Frame | undefined {
    return this.selected;
  }

  /** What the board does not show yet. */
  get pending(): Outcome[] {
    return [...this.sent.map(({ gesture }) => gesture), ...(this.drag ? [this.drag.outcome] : [])];
  }

  putDown(start: Omit<Start, "selection">): void {
    this.drag ??= new Drag({ ...start, selection: this.selected });
  }

  dragTo(square: Square): void {
    this.drag?.moveTo(square);
  }

  lift(): void {
    const outcome = this.drag?.outcome;
    this.drag = undefined;
    if (outcome?.kind === "select") {
      const isClick = outcome.area.width * outcome.area.height === 1;
      this.select(isClick && this.selected ? undefined : outcome.area);
    } else if (outcome && !(outcome.kind === "carry" && same(outcome.from, outcome.to))) {
      this.make(outcome);
    }
  }

  make(gesture: Gesture): void {
    const stroke = { id: crypto.randomUUID(), gesture };
    send({ kind: "stroke", stroke });
    this.sent.push(stroke);
    if (gesture.kind === "move") {
      this.select(shifted(gesture.area, gesture.by));
    }
  }

  paste(corner: Square, rows: string[]): void {
    this.isPasting = false;
    this.make({ kind: "paste", corner });
    this.select(this.selected && frameOf(rows, corner));
  }

  select(area?: Frame): void {
    this.selected = area;
    send({ kind: "select", area });
  }

  /** Gives up the drag, or else the paste, or else the selection. It tells whether there was any. */
  backOut(): boolean {
    if (this.drag) {
      this.drag = undefined;
    } else if (this.isPasting) {
      this.isPasting = false;
    } else if (this.selected) {
      this.select();
    } else {
      return false;
    }
    return true;
  }

  /** Forgets the strokes up to this one. If that was a move and is refused, the selection goes back. */
  forget(id: string | undefined, isRefused: boolean): void {
    const done = this.sent.splice(0, this.sent.findIndex((stroke) => stroke.id === id) + 1);
    const gesture = done.at(-1)?.gesture;
    if (isRefused && gesture?.kind === "move") {
      this.select(gesture.area);
    }
  }
}
