import * as vscode from "vscode";
import { type SemanticTokensLegend, SemanticTokensRangeRequest } from "vscode-languageclient/node";
import { LEVEL_FILES } from "./client";
import type { Server } from "./server";

/** Lines coloured beyond the screen, so that scrolling does not reveal bare ones. */
const MARGIN = 60;
/** Decorations cost far more than tokens, so a huge board keeps the theme's colours. */
const MOST_TOKENS = 20_000;

const colour = (name: string) => new vscode.ThemeColor(`soko.${name}`);
/** By token type or modifier. */
const styles: Record<string, vscode.DecorationRenderOptions> = {
  wall: { color: colour("wallForeground"), backgroundColor: colour("wallBackground") },
  floor: { color: colour("wallForeground") },
  player: { color: colour("playerForeground"), fontWeight: "bold" },
  box: { color: colour("boxForeground"), fontWeight: "bold" },
  target: { color: colour("targetForeground"), fontWeight: "bold" },
  placedBox: { color: colour("placedBoxForeground"), fontWeight: "bold" },
  dead: { backgroundColor: colour("deadSquareBackground") },
};

interface Token {
  range: vscode.Range;
  /** Its type and modifiers. */
  names: (string | undefined)[];
}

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

  constructor(private readonly server: Server) {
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
      server.onDidChangeTokens(() => {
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
    const client = await this.server.client();
    const legend = client?.initializeResult?.capabilities.semanticTokensProvider?.legend;
    if (!client || !legend) {
      return [];
    }
    const tokens = await client.sendRequest(SemanticTokensRangeRequest.type, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
      range: client.code2ProtocolConverter.asRange(lines),
    });
    return tokens && tokens.data.length <= 5 * MOST_TOKENS ? decode(tokens.data, legend) : [];
  }
}

function linesOnScreen({ visibleRanges, document }: vscode.TextEditor, margin: number): vscode.Range {
  const first = visibleRanges.at(0)?.start.line ?? 0;
  const last = visibleRanges.at(-1)?.end.line ?? 0;
  return document.validateRange(new vscode.Range(Math.max(0, first - margin), 0, last + margin + 1, 0));
}

/** LSP gives five numbers a token, each place relative to the one before. */
function decode(data: readonly number[], { tokenTypes, tokenModifiers }: SemanticTokensLegend): Token[] {
  const tokens = [];
  let line = 0;
  let column = 0;
  for (let index = 0; index < data.length; index += 5) {
    const [down = 0, right = 0, length = 0, type = 0, modifiers = 0] = data.slice(index, index + 5);
    line += down;
    column = down === 0 ? column + right : right;
    tokens.push({
      range: new vscode.Range(line, column, line, column + length),
      names: [tokenTypes[type], ...tokenModifiers.filter((_, bit) => modifiers & (1 << bit))],
    });
  }
  return tokens;
}
