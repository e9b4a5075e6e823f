import { access, constants, stat } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import type { LanguageClient, WorkspaceEdit } from "vscode-languageclient/node";
import type { Encodings } from "../encoding/encodings";
import { UneditableError } from "../errors";
import { type AppliedEdit, type Replacement, replacementsOf, reversalOf } from "./replacement";

const OUTDATED = "The text has changed meanwhile. Try again.";

/**
 * Makes the extension's edits. One lands only on the version that it was made for, and only in a document that can be
 * saved without loss.
 */
export class Edits {
  constructor(private readonly encodings: Encodings) {}

  async requireEditable(document: vscode.TextDocument): Promise<void> {
    await this.encodings.requireLossless(document);
    if (await isWriteProtected(document.uri)) {
      throw readOnlyError(document);
    }
  }

  async applyFromServer(
    client: LanguageClient,
    edit: WorkspaceEdit,
    document: vscode.TextDocument,
    version: number,
  ): Promise<AppliedEdit | undefined> {
    const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
    return this.apply(converted, document, version);
  }

  replace(document: vscode.TextDocument, replacements: Replacement[]): Promise<AppliedEdit | undefined> {
    return this.apply(asWorkspaceEdit(document, replacements), document, document.version);
  }

  async apply(
    edit: vscode.WorkspaceEdit,
    document: vscode.TextDocument,
    version: number,
  ): Promise<AppliedEdit | undefined> {
    await this.requireEditable(document);
    requireVersion(document, version);
    const before = document.getText();
    const events = await applyAndListen(edit, document);
    const change = events.find(({ contentChanges }) => contentChanges.length > 0);
    if (!change) {
      return undefined;
    }
    const reversal = reversalOf(replacementsOf(change), before);
    // The editor lets an extension change a document that it holds read-only, and shows that only by leaving it clean.
    if (!document.isUntitled && !events.some(({ isDirty }) => isDirty)) {
      await vscode.workspace.applyEdit(asWorkspaceEdit(document, reversal));
      throw readOnlyError(document);
    }
    return { version: version + 1, reversal };
  }
}

export function requireVersion(document: vscode.TextDocument, version: number): void {
  if (document.isClosed || document.version !== version) {
    throw new Error(OUTDATED);
  }
}

/** Gives the document's events meanwhile, of which the first change is the edit's own. */
async function applyAndListen(
  edit: vscode.WorkspaceEdit,
  document: vscode.TextDocument,
): Promise<(vscode.TextDocumentChangeEvent & { isDirty: boolean })[]> {
  const events: (vscode.TextDocumentChangeEvent & { isDirty: boolean })[] = [];
  const listener = vscode.workspace.onDidChangeTextDocument((event) => {
    if (event.document === document) {
      events.push({ ...event, isDirty: document.isDirty });
    }
  });
  try {
    // The editor refuses an edit that a key has overtaken on its way.
    if (edit.size > 0 && !(await vscode.workspace.applyEdit(edit))) {
      throw new Error(OUTDATED);
    }
    return events;
  } finally {
    listener.dispose();
  }
}

function asWorkspaceEdit(document: vscode.TextDocument, replacements: Replacement[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { start, end, text } of replacements.toReversed()) {
    edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
  }
  return edit;
}

/** By default the editor takes no notice of a file's permissions until a save fails. */
async function isWriteProtected({ scheme, fsPath }: vscode.Uri): Promise<boolean> {
  const stats = scheme === "file" ? await stat(fsPath).catch(() => undefined) : undefined;
  if (!stats) {
    return false;
  }
  // Root has access to any file, so the mode counts too.
  const hasAccess = await access(fsPath, constants.W_OK).then(
    () => true,
    () => false,
  );
  return !hasAccess || (stats.mode & 0o222) === 0;
}

function readOnlyError({ uri }: vscode.TextDocument): Error {
  return new UneditableError(`${path.posix.basename(uri.path)} is read-only. Use Save As to work on a copy.`);
}
