import type * as vscode from "vscode";

/** A span of a text, by its offsets, and the length of what takes its place. */
export interface Change {
  start: number;
  end: number;
  newLength: number;
}

export interface Replacement extends Change {
  text: string;
}

/** An edit that has changed its document. */
export interface AppliedEdit {
  /** The version of the document that the edit led to. */
  version: number;
  reversal: Replacement[];
}

/** The last in the text comes first, so they can be made all at once or in turn. */
export function replacementsOf({ contentChanges }: vscode.TextDocumentChangeEvent): Replacement[] {
  return contentChanges.map(({ rangeOffset, rangeLength, text }) => ({
    start: rangeOffset,
    end: rangeOffset + rangeLength,
    newLength: text.length,
    text,
  }));
}

export function growthOf({ start, end, newLength }: Change): number {
  return newLength - (end - start);
}

/** What brings back the text `before` these replacements. Both lists have the last in the text first. */
export function reversalOf(replacements: Replacement[], before: string): Replacement[] {
  let growth = 0;
  const reversal = replacements.toReversed().map((made) => {
    const start = made.start + growth;
    growth += growthOf(made);
    // A slice would keep the whole text in memory.
    const text = structuredClone(before.slice(made.start, made.end));
    return { start, end: start + made.newLength, newLength: text.length, text };
  });
  return reversal.reverse();
}
