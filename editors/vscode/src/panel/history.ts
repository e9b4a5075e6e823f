import type * as vscode from "vscode";
import type { AppliedEdit, Edits } from "../edits/edits";
import { type Change, replacementsOf } from "../edits/replacement";
import type { DrawAction } from "./messages";
import { rebase, type Step } from "./rebase";

/**
 * The panel's strokes, for undo and redo. The editor's own undo would take back typing too, and works only where the
 * focus is.
 */
export class History {
  private steps: Record<DrawAction, Step[]> = { undo: [], redo: [] };
  /** They wait, since the change that a stroke makes is heard of before it is known to be the stroke's. */
  private unseen: { version: number; changes: Change[] }[] = [];

  constructor(
    private readonly edits: Edits,
    private document: vscode.TextDocument,
  ) {}

  can(action: DrawAction): boolean {
    return this.steps[action].length > 0;
  }

  note(event: vscode.TextDocumentChangeEvent): void {
    if (event.document === this.document) {
      const changes = replacementsOf(event).map(({ start, end, newLength }) => ({ start, end, newLength }));
      this.unseen.push({ version: event.document.version, changes });
    }
  }

  /** Fits the steps to the level's document as it is now. They go over to another only if it has the same text. */
  catchUp(document: vscode.TextDocument): void {
    this.rebaseUpTo(Infinity);
    if (document !== this.document && document.getText() !== this.document.getText()) {
      this.steps = { undo: [], redo: [] };
    }
    this.document = document;
  }

  addStroke(stroke: AppliedEdit | undefined): void {
    if (this.claim(stroke)) {
      this.steps = { undo: [...this.steps.undo, stroke.reversal], redo: [] };
    }
  }

  /** `catchUp` must have been called just before. */
  async take(action: DrawAction): Promise<void> {
    const step = this.steps[action].at(-1);
    const applied = step && (await this.edits.replace(this.document, step));
    if (this.claim(applied)) {
      this.steps[action].pop();
      this.steps[action === "undo" ? "redo" : "undo"].push(applied.reversal);
    }
  }

  /** Takes an edit of the panel's own out of the unseen changes. */
  private claim(edit: AppliedEdit | undefined): edit is AppliedEdit {
    if (edit?.document !== this.document) {
      return false;
    }
    this.rebaseUpTo(edit.version);
    this.unseen.shift();
    return true;
  }

  private rebaseUpTo(end: number): void {
    const changes = this.unseen.filter(({ version }) => version < end).flatMap((unseen) => unseen.changes);
    this.unseen = this.unseen.filter(({ version }) => version >= end);
    this.steps = { undo: rebase(this.steps.undo, changes), redo: rebase(this.steps.redo, changes) };
  }
}
