import * as vscode from "vscode";
import type { LanguageClient, WorkspaceEdit } from "vscode-languageclient/node";

/** Applies an edit that the server made for this `version` of a document. */
export async function applyServerEdit(
  client: LanguageClient,
  edit: WorkspaceEdit,
  document: vscode.TextDocument,
  version: number,
): Promise<void> {
  const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
  if (document.version !== version) {
    throw new Error("The text has changed meanwhile. Try again.");
  }
  await apply(converted);
}

/** Gives a document this text, and leaves alone the lines at its start and end that are so already. */
export function replaceText(document: vscode.TextDocument, text: string): Promise<void> {
  const linesOf = (whole: string) => whole.split(/(?<=\n)/);
  const [before, after] = [linesOf(document.getText()), linesOf(text)];
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) {
    head++;
  }
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) {
    tail++;
  }
  const edit = new vscode.WorkspaceEdit();
  const range = document.validateRange(new vscode.Range(head, 0, before.length - tail, 0));
  edit.replace(document.uri, range, after.slice(head, after.length - tail).join(""));
  return apply(edit);
}

async function apply(edit: vscode.WorkspaceEdit): Promise<void> {
  if (edit.size > 0 && !(await vscode.workspace.applyEdit(edit))) {
    throw new Error("The document could not be changed.");
  }
}
