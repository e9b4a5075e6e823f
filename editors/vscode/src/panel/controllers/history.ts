import type { AppliedEdit, Change } from "../../edits/replacement";
import type { Host, TextEvent } from "./host";
import { rebase, type Step } from "./rebase";

type Action = "undo" | "redo";

/**
 * The panel's strokes, for undo and redo. The editor's own undo would take back typing too, and works only where the
 * focus is.
 */
export class History {
  private steps: Record<Action, Step[]> = { undo: [], redo: [] };
  /** They wait, since the change that a stroke makes is heard of before it is known to be the stroke's. */
  private unseen: { version: number; changes: Change[] }[] = [];

  constructor(private readonly host: Host) {}

  can(action: Action): boolean {
    return this.steps[action].length > 0;
  }

  /** The steps go over to another document only if it has the same text. */
  note(event: TextEvent): void {
    if (event.kind === "edited") {
      this.unseen.push({ version: event.version, changes: event.changes });
      return;
    }
    this.catchUp();
    if (!event.isSameText) {
      this.steps = { undo: [], redo: [] };
    }
  }

  /** Fits the steps to the text as it is now. */
  catchUp(): void {
    this.rebaseUpTo(Infinity);
  }

  addStroke(stroke: AppliedEdit | undefined): void {
    if (stroke) {
      this.claim(stroke);
      this.steps = { undo: [...this.steps.undo, stroke.reversal], redo: [] };
    }
  }

  /** `catchUp` must have been called just before. */
  async take(action: Action): Promise<void> {
    const step = this.steps[action].at(-1);
    const applied = step && (await this.host.replace(step));
    if (applied) {
      this.claim(applied);
      this.steps[action].pop();
      this.steps[action === "undo" ? "redo" : "undo"].push(applied.reversal);
    }
  }

  /** Takes an edit of the panel's own out of the unseen changes. */
  private claim(edit: AppliedEdit): void {
    this.rebaseUpTo(edit.version);
    this.unseen.shift();
  }

  private rebaseUpTo(end: number): void {
    const changes = this.unseen.filter(({ version }) => version < end).flatMap((unseen) => unseen.changes);
    this.unseen = this.unseen.filter(({ version }) => version >= end);
    this.steps = { undo: rebase(this.steps.undo, changes), redo: rebase(this.steps.redo, changes) };
  }
}
