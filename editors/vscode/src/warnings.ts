import * as vscode from "vscode";
import { messageOf } from "./errors";

/** A notification would make a link of `[text](command:…)` in a path, or in words quoted from a file. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

export function warnOf(error: unknown): void {
  void vscode.window.showWarningMessage(withoutLinks(messageOf(error)));
}
