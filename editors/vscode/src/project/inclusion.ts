import type * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { messageOf, warnOf } from "../errors";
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
      if (code !== LSPErrorCodes.RequestFailed) {
        throw error;
      }
      if (this.mistakes.get(settings.path) !== messageOf(error)) {
        this.mistakes.set(settings.path, messageOf(error));
        warnOf(error);
      }
      return undefined;
    }
  }
}
