import * as vscode from "vscode";
import { withoutLinks } from "../warnings";

/**
 * Shows `message` with a way to the setting, until the user dismisses it or it is disposed.
 * It is a notification of progress, since an extension can take no other kind away.
 */
export function warnOfServerPath(message: string): vscode.Disposable {
  const query = encodeURIComponent(JSON.stringify([{ query: "@id:soko.serverPath" }]));
  const setting = `[Mend or clear the setting](command:${settingsCommand()}?${query})`;
  const title = `${withoutLinks(message)} ${setting}.`;
  const over = new vscode.EventEmitter<void>();
  const disposal = new Promise<void>((resolve) => over.event(resolve));
  void vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (bar) => {
      // A full bar stands still.
      bar.report({ increment: 100 });
      return disposal;
    },
  );
  return new vscode.Disposable(() => {
    over.fire();
  });
}

/** Opens the settings that hold the value. In a remote window, the user's own do not list it. */
function settingsCommand(): string {
  const values = vscode.workspace.getConfiguration("soko").inspect("serverPath");
  if (vscode.workspace.isTrusted && values?.workspaceValue !== undefined) {
    return "workbench.action.openWorkspaceSettings";
  }
  return vscode.env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
}
