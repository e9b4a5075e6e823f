// Parts of a board, as the ranges of its text that the server's code actions take.
import { Range } from "vscode-languageserver-protocol";
import type { Drawing } from "../../protocol";
import type { Frame } from "../frame";

/** The board's first square, which tells apart the levels that share a line. */
export function caretOn({ places, line }: Pick<Drawing, "places" | "line">): Range {
  const [first = [line, 0]] = places.flat();
  return Range.create(...first, ...first);
}

/** A range that stands for no square outside the area, even if the rows differ in length. */
export function rangeOf({ places, rows }: Drawing, { top, left, height, width }: Frame): Range {
  const end = Math.min(left + width, rows[0]?.length ?? 0);
  // From the first column to the end of a short row, it would be taken for whole lines.
  const start = Math.max(left, end < (rows[0]?.length ?? 0) ? 1 : 0);
  const lines = places
    .slice(Math.max(0, top), Math.max(0, top + height))
    .map((row) => row.slice(start, Math.max(0, end)));
  const written = lines.flat();
  const [first] = written;
  const last = written.at(-1);
  if (!first || !last || first === last) {
    throw new Error("Select more than one square of the board, or nothing.");
  }
  const lacking = end - start - (lines.findLast((row) => row.length > 0)?.length ?? 0);
  const endsItsLine = !places.flat().some(([line, character]) => line === last[0] && character > last[1]);
  return Range.create(...first, last[0], last[1] + 1 + (endsItsLine ? lacking : 0));
}
