import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, type StaticFeature } from "vscode-languageclient/node";
import { messageOf } from "./errors";
import { findServer } from "./findServer";
import { warnOfServerPath } from "./serverWarning";

/** Leaves out `git:` and the like, whose old versions would list each problem twice. */
export const LEVEL_FILES = ["file", "untitled", "vscode-vfs"].map((scheme) => ({ language: "soko", scheme }));

const hoverPictures: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { hoverPictures: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

/** The language server's process: finds it, starts it and stops it. */
export class Server {
  private current: LanguageClient | undefined;
  private warning: vscode.Disposable | undefined;
  /** Starts and stops take turns, so that two servers never run at once. */
  private turn = Promise.resolve();
  private readonly tokens = new vscode.EventEmitter<void>();
  /** Fires when the editor fetches semantic tokens, and when the server starts or stops. */
  readonly onDidChangeTokens = this.tokens.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The running client, once any restart is over. */
  async client(): Promise<LanguageClient | undefined> {
    await this.turn;
    return this.current?.isRunning() ? this.current : undefined;
  }

  restart(): Promise<void> {
    return (this.turn = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.turn = this.turn.then(async () => {
      this.warning?.dispose();
      await this.current?.dispose().catch((error: unknown) => {
        this.log.warn(`The server did not stop cleanly: ${messageOf(error)}`);
      });
      this.current = undefined;
    }));
  }

  private async start(): Promise<void> {
    const { found, failures } = await findServer(this.extensionPath);
    if (failures.length > 0) {
      const tried = failures.join("; ");
      const message = found
        ? `Soko could not start ${tried}. It is using ${found.origin} instead.`
        : `Soko could not start its server. It tried ${tried}.`;
      this.log.warn(message);
      this.warning = warnOfServerPath(message);
    }
    if (!found) {
      return;
    }
    this.log.info(`Starting ${found.command}`);
    this.current = this.createClient(found.command);
    // The client tells the user of its own failures.
    await this.current.start().catch((error: unknown) => {
      this.log.error(messageOf(error));
    });
  }

  private createClient(command: string): LanguageClient {
    const client = new LanguageClient(
      "soko",
      "Soko",
      // Not the workspace, where Windows would look for the program first.
      { command, args: ["lsp"], options: { cwd: this.extensionPath } },
      {
        documentSelector: LEVEL_FILES,
        outputChannel: this.log,
        // Messages cut short by a restart belong in the log. A failed start or a crash is still shown.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        // The server subscribes to later changes itself.
        initializationOptions: settings,
        middleware: {
          provideDocumentSemanticTokens: (document, cancel, next) => {
            this.tokens.fire();
            return next(document, cancel);
          },
          provideDocumentSemanticTokensEdits: (document, previous, cancel, next) => {
            this.tokens.fire();
            return next(document, previous, cancel);
          },
        },
      },
    );
    client.registerFeature(hoverPictures);
    client.onDidChangeState(() => {
      this.tokens.fire();
    });
    return client;
  }
}

function settings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration("soko");
  return Object.fromEntries(["timeLimit", "memoryLimit", "threads", "cache"].map((name) => [name, section.get(name)]));
}
