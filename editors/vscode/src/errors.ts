import * as vscode from "vscode";

/** The document takes no edit, however often that is tried. */
export class UneditableError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification would make a link of `[text](command:…)` in a path, or in words quoted from a file. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

export function warnOf(error: unknown): void {
  void vscode.window.showWarningMessage(withoutLinks(messageOf(error)));
}
