import * as vscode from "vscode";
import { globFor } from "./glob";

/**
 * Reads the active file as levels from now on. The editor's own `files.associations` remembers that, since after a
 * reload nothing else would start the extension for such a file.
 */
export async function attach(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) {
    return;
  }
  await vscode.languages.setTextDocumentLanguage(document, "soko");
  if (!document.isUntitled) {
    const files = vscode.workspace.getConfiguration("files");
    const associations = files.inspect<Record<string, string>>("associations")?.globalValue;
    // On Windows, a URI's path has a slash before the drive.
    const pattern = globFor(document.uri.path.replace(/^\/(?=[a-z]:)/i, ""));
    await files.update("associations", { ...associations, [pattern]: "soko" }, vscode.ConfigurationTarget.Global);
  }
}
