import * as vscode from "vscode";
import { type LanguageClient, type SemanticTokensLegend, SemanticTokensRangeRequest } from "vscode-languageclient/node";

/** Decorations cost far more than tokens, so a huge board keeps the theme's colours. */
const MOST_TOKENS = 20_000;

export interface Token {
  range: vscode.Range;
  /** The token's type and modifiers. */
  names: (string | undefined)[];
}

/** The server's tokens for some lines, unless they are too many. */
export async function fetchTokens(
  client: LanguageClient,
  document: vscode.TextDocument,
  lines: vscode.Range,
): Promise<Token[] | undefined> {
  const legend = client.initializeResult?.capabilities.semanticTokensProvider?.legend;
  const tokens = await client.sendRequest(SemanticTokensRangeRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: client.code2ProtocolConverter.asRange(lines),
  });
  return legend && tokens && tokens.data.length <= 5 * MOST_TOKENS ? decode(tokens.data, legend) : undefined;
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
