import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { DocumentSymbol } from "vscode-languageclient/node";
import type { Place } from "./protocol";

/** A level as the server last showed it. */
interface Sighting extends Place {
  title: string;
  rows: string[];
}

/**
 * Keeps pointing at one level while its document changes. It goes by the line as long as it can, since a pack may
 * hold two boards alike. Once the level's first row has been cut or replaced, it goes by the rows, and failing
 * those by the title.
 */
export class Bookmark {
  /** The rows to ask for. They stay when another board has taken the level's place, as it may yet come back. */
  private sought: string[] | undefined;
  /** Whether the level on the line may be another one. */
  inDoubt = false;

  /** A bare line stands for the level nearest to it. */
  constructor(public last: Sighting | (Partial<Place> & { line: number })) {}

  /** Names the level in a command. */
  get fields(): object {
    const { line, skip } = this.last;
    return { line, skip, nearest: skip === undefined, start: this.sought };
  }

  follow(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    for (const { range, text } of changes) {
      const start = new vscode.Position(this.last.line, 0);
      const newEnd = range.start.line + text.split("\n").length - 1;
      if (range.end.isBeforeOrEqual(start)) {
        this.last.line += newEnd - range.end.line;
      } else if (range.start.isBeforeOrEqual(start)) {
        this.last.line = Math.min(start.line, newEnd);
        if (range.end.line > start.line) {
          this.doubt();
        }
      }
    }
  }

  /** Says that the level may be anywhere now, or nowhere. */
  doubt(): void {
    if ("rows" in this.last) {
      this.sought = this.last.rows;
      this.inDoubt = true;
    }
  }

  /** Moves to what the server found, unless that is another level: one with neither these rows nor this title. */
  accept(found: Sighting): boolean {
    if (isDeepStrictEqual(found.rows, this.sought)) {
      this.sought = undefined;
    } else if (this.inDoubt && "title" in this.last && found.title !== this.last.title) {
      return false;
    }
    this.inDoubt = false;
    this.last = found;
    return true;
  }

  /** Moves to the level that has the title, and gives whether that is somewhere else. */
  turnToTitle(outline: DocumentSymbol[]): boolean {
    const { last } = this;
    const lineOf = ({ selectionRange }: DocumentSymbol) => selectionRange.start.line;
    const level = outline.find(({ name }) => "title" in last && name === last.title);
    if (!level) {
      return false;
    }
    const line = lineOf(level);
    const skip = outline.filter((other) => lineOf(other) === line).indexOf(level);
    this.last = { ...last, line, skip };
    return line !== last.line || skip !== last.skip;
  }

  /** Says that the user has taken to the board that is shown, so no earlier one is wanted back. */
  confirm(): void {
    this.sought = undefined;
    this.inDoubt = false;
  }
}
