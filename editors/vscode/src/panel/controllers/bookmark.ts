import { isDeepStrictEqual } from "node:util";
import type { DocumentSymbol, Position } from "vscode-languageserver-protocol";
import type { LevelInPack, Place } from "../../protocol";
import type { LineEdit } from "./host";

/** A level as the server last showed it. */
interface Sighting extends LevelInPack {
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

  get sighting(): Sighting | undefined {
    return "rows" in this.last ? this.last : undefined;
  }

  isAt({ line, skip }: Bookmark["last"]): boolean {
    return !this.inDoubt && line === this.last.line && skip === this.last.skip;
  }

  follow(edits: readonly LineEdit[]): void {
    for (const { range, text } of edits) {
      const { line } = this.last;
      const isUpToFirstRow = (end: Position) => end.line < line || (end.line === line && end.character === 0);
      const newEnd = range.start.line + text.split("\n").length - 1;
      if (isUpToFirstRow(range.end)) {
        this.last.line += newEnd - range.end.line;
      } else if (isUpToFirstRow(range.start)) {
        this.last.line = Math.min(line, newEnd);
        if (range.end.line > line) {
          this.doubt();
        }
      }
    }
  }

  /** Says that the level may be anywhere now, or nowhere. */
  doubt(): void {
    if (this.sighting) {
      this.sought = this.sighting.rows;
      this.inDoubt = true;
    }
  }

  /** Moves to what the server found, unless that is another level: one with neither these rows nor this title. */
  accept(found: Sighting): boolean {
    if (isDeepStrictEqual(found.rows, this.sought)) {
      this.sought = undefined;
    } else if (this.inDoubt && this.sighting && !haveOneTitle(found, this.sighting)) {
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
    const level = outline.find(({ name }) => name === this.sighting?.title);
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

/** A level without a title goes by its number, which passes to another level when one comes or goes. */
function haveOneTitle(found: Sighting, last: Sighting): boolean {
  const isNumbered = last.title === `Level ${last.number}`;
  return found.title === last.title && (!isNumbered || found.total === last.total);
}
