/** Beyond this, the oldest texts are forgotten. */
const MOST_CHARACTERS = 32_000_000;

/**
 * The texts that a document has had, for undo and redo in the panel. The editor's own undo works only where the focus
 * is, and lending the focus to the text would send the next keys there.
 */
export class History {
  private texts: string[] = [];
  private now = -1;

  get previous(): string | undefined {
    return this.texts[this.now - 1];
  }

  get next(): string | undefined {
    return this.texts[this.now + 1];
  }

  /** Notes the document's text. After an undo or a redo, here or in the editor, it is looked for among the known. */
  record(text: string, step?: "undo" | "redo"): void {
    const known = step === "redo" ? this.texts.indexOf(text, this.now) : this.texts.lastIndexOf(text, this.now);
    if (known >= 0 && (step || known === this.now)) {
      this.now = known;
      return;
    }
    const most = Math.max(1, Math.floor(MOST_CHARACTERS / (text.length + 1)));
    this.texts = [...this.texts.slice(0, this.now + 1).slice(-most), text];
    this.now = this.texts.length - 1;
  }
}
