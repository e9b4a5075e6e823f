import * as vscode from "vscode";
import {
  ErrorCodes,
  ExecuteCommandRequest,
  type LanguageClient,
  LSPErrorCodes,
  ResponseError,
} from "vscode-languageclient/node";
import { messageOf, withoutLinks } from "../errors";
import type { SettingsFile } from "./settingsFile";

/** Asks the server which files a `soko.toml` includes, and shows each mistake in it once. */
export class Inclusion {
  /** By the path of the `soko.toml`. */
  private readonly mistakes = new Map<string, string>();

  /** Gives nothing if `settings` has a mistake, and throws if the server is gone. */
  async ask(client: LanguageClient, file: vscode.Uri, settings: SettingsFile): Promise<boolean | undefined> {
    const params = { command: "soko.isIncluded", arguments: [{ uri: client.code2ProtocolConverter.asUri(file) }] };
    try {
      const answer: unknown = await client.sendRequest(ExecuteCommandRequest.type, params);
      this.mistakes.delete(settings.path);
      return answer === true;
    } catch (error) {
      const code = error instanceof ResponseError ? error.code : undefined;
      // A server from before projects, through `soko.serverPath`.
      if (code === ErrorCodes.InvalidParams) {
        return false;
      }
      if (code !== LSPErrorCodes.RequestFailed) {
        throw error;
      }
      if (this.mistakes.get(settings.path) !== messageOf(error)) {
        this.mistakes.set(settings.path, messageOf(error));
        void vscode.window.showWarningMessage(withoutLinks(messageOf(error)));
      }
      return undefined;
    }
  }
}
