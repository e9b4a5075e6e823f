import * as vscode from "vscode";
import { LEVEL_FILES } from "../server/client";
import type { Services } from "../services";
import { falseTiles } from "./falseTiles";
import { fetchTokens, type Token } from "./tokens";

/** Lines coloured beyond the screen, so that scrolling does not reveal bare ones. */
const MARGIN = 60;

const colour = (name: string) => new vscode.ThemeColor(`soko.${name}`);
/** By token type or modifier, and `plain` for what only the grammar takes for a tile. */
const styles: Record<string, vscode.DecorationRenderOptions> = {
  wall: { color: colour("wallForeground"), backgroundColor: colour("wallBackground") },
  floor: { color: colour("wallForeground") },
  player: { color: colour("playerForeground"), fontWeight: "bold" },
  box: { color: colour("boxForeground"), fontWeight: "bold" },
  target: { color: colour("targetForeground"), fontWeight: "bold" },
  placedBox: { color: colour("placedBoxForeground"), fontWeight: "bold" },
  dead: { backgroundColor: colour("deadSquareBackground") },
  plain: { color: new vscode.ThemeColor("editor.foreground"), fontWeight: "normal", fontStyle: "normal" },
};

/**
 * Paints the server's semantic tokens as decorations. A theme cannot give a token a background,
 * and no choice of scopes keeps six tiles apart in every theme.
 */
export class TileColours implements vscode.Disposable {
  private readonly decorations = Object.entries(styles).map(([name, style]) => {
    const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
    return { name, type: vscode.window.createTextEditorDecorationType({ ...style, rangeBehavior }) };
  });
  private readonly subscriptions: vscode.Disposable;
  /** The lines that each editor last asked for. */
  private readonly asked = new WeakMap<vscode.TextEditor, vscode.Range>();

  constructor(private readonly services: Services) {
    const paintWhere = (stale: (editor: vscode.TextEditor) => boolean) => {
      for (const editor of vscode.window.visibleTextEditors.filter(stale)) {
        void this.paint(editor);
      }
    };
    const paintDocument = (document: vscode.TextDocument) => {
      paintWhere((editor) => editor.document === document);
    };
    const paintUncovered = () => {
      paintWhere((editor) => !this.asked.get(editor)?.contains(linesOnScreen(editor, 0)));
    };
    this.subscriptions = vscode.Disposable.from(
      ...this.decorations.map(({ type }) => type),
      services.projects.onDidChange(paintDocument),
      services.server.onDidChangeTokens(() => {
        paintWhere(() => true);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        paintDocument(document);
      }),
      // Also fires when a document changes its language.
      vscode.workspace.onDidOpenTextDocument(paintDocument),
      vscode.window.onDidChangeVisibleTextEditors(paintUncovered),
      vscode.window.onDidChangeTextEditorVisibleRanges(paintUncovered),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async paint(editor: vscode.TextEditor): Promise<void> {
    const isLevelFile = vscode.languages.match(LEVEL_FILES, editor.document) > 0;
    if (!isLevelFile && !this.asked.has(editor)) {
      return;
    }
    const lines = linesOnScreen(editor, MARGIN);
    this.asked.set(editor, lines);
    // A request fails when the server stops, and the next server's tokens paint again.
    const tokens = isLevelFile ? await this.tokens(editor.document, lines).catch(() => []) : [];
    if (this.asked.get(editor) === lines) {
      for (const { name, type } of this.decorations) {
        const ranges = tokens.filter(({ names }) => names.includes(name)).map(({ range }) => range);
        editor.setDecorations(type, ranges);
      }
    }
  }

  private async tokens(document: vscode.TextDocument, lines: vscode.Range): Promise<Token[]> {
    const client = await this.services.server.client();
    const tokens = client && (await fetchTokens(client, document, lines));
    // A project may have tiles of its own.
    return tokens && this.services.projects.covers(document)
      ? [...tokens, ...falseTiles(document, lines, tokens).map((range) => ({ range, names: ["plain"] }))]
      : (tokens ?? []);
  }
}

function linesOnScreen({ visibleRanges, document }: vscode.TextEditor, margin: number): vscode.Range {
  const first = visibleRanges.at(0)?.start.line ?? 0;
  const last = visibleRanges.at(-1)?.end.line ?? 0;
  return document.validateRange(new vscode.Range(Math.max(0, first - margin), 0, last + margin + 1, 0));
}
