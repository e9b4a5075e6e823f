// Only the server reads a `soko.toml`. The extension finds the file, and asks the server about it.
import { stat } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import {
  DidChangeWatchedFilesNotification,
  ExecuteCommandRequest,
  FileChangeType,
  type FileEvent,
  type LanguageClient,
} from "vscode-languageclient/node";

export const SETTINGS_FILE = "soko.toml";

/** The path of the nearest `soko.toml` in a folder or above it. */
export async function findSettingsFile(folder: string): Promise<string | undefined> {
  const file = path.join(folder, SETTINGS_FILE);
  const stats = await stat(file).catch(() => undefined);
  if (stats?.isFile()) {
    return file;
  }
  const parent = path.dirname(folder);
  return parent === folder ? undefined : findSettingsFile(parent);
}

/** Has the server look at these files again. Its own watcher sees nothing outside the workspace. */
export async function announceChanges(client: LanguageClient, settingsFiles: Iterable<string>): Promise<void> {
  const changes = Array.from(settingsFiles, (file): FileEvent => ({
    uri: client.code2ProtocolConverter.asUri(vscode.Uri.file(file)),
    type: FileChangeType.Changed,
  }));
  await client.sendNotification(DidChangeWatchedFilesNotification.type, { changes });
}

/** Gives nothing if the server is gone, or if the file's `soko.toml` has a mistake, which the server marks there. */
export function isIncluded(client: LanguageClient, file: vscode.Uri): Promise<boolean | undefined> {
  const params = { command: "soko.isIncluded", arguments: [{ uri: client.code2ProtocolConverter.asUri(file) }] };
  return client.sendRequest(ExecuteCommandRequest.type, params).then(Boolean, () => undefined);
}
