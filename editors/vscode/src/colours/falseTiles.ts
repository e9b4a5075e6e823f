import * as vscode from "vscode";
import grammar from "../../language/soko.tmLanguage.json";
import type { Token } from "./tokens";

/** The lines that the grammar colours as rows of S/B/T or XSB. */
const ROWS = [grammar.repository["sbt-row"], grammar.repository["xsb-row"]].map(({ match }) => new RegExp(match));

/** What the grammar colours as tiles, though the server has no token there. A document cannot switch its grammar off. */
export function falseTiles(document: vscode.TextDocument, lines: vscode.Range, tokens: Token[]): vscode.Range[] {
  const gaps = [];
  let next = 0;
  for (let line = lines.start.line; line <= Math.min(lines.end.line, document.lineCount - 1); line++) {
    const { text } = document.lineAt(line);
    const end = Math.max(...ROWS.map((row) => row.exec(text)?.[0].length ?? 0));
    let start = 0;
    for (let token; (token = tokens[next]) && token.range.start.line <= line; next++) {
      if (token.range.start.line === line) {
        gaps.push({ line, start, end: Math.min(end, token.range.start.character) });
        start = token.range.end.character;
      }
    }
    gaps.push({ line, start, end });
  }
  return gaps
    .filter(({ start, end }) => start < end)
    .map(({ line, start, end }) => new vscode.Range(line, start, line, end));
}
