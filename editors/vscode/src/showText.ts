import * as vscode from "vscode";

/** Shows a document's text where it does not cover the panel. */
export async function showText(
  document: vscode.TextDocument,
  cursor?: vscode.Position,
  preserveFocus = false,
): Promise<void> {
  const editor = vscode.window.visibleTextEditors.find((shown) => shown.document === document);
  await vscode.window.showTextDocument(document, {
    viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
    preserveFocus,
    selection: cursor && new vscode.Range(cursor, cursor),
  });
}
