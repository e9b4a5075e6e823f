import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Edits } from "../edits/edits";
import type { Encodings } from "../encoding/encodings";
import { messageOf } from "../errors";
import { createClient } from "./client";
import { findServer } from "./find";
import { Guests } from "./guests";
import { warnOfServerPath } from "./pathWarning";

/** The language server's process: finds it, starts it when it is first needed, and stops it. */
export class Server {
  readonly guests = new Guests();
  private isNeeded = false;
  private current: LanguageClient | undefined;
  private warning: vscode.Disposable | undefined;
  /** Starts and stops take turns, so that two servers never run at once. */
  private turn = Promise.resolve();
  private readonly events = {
    start: new vscode.EventEmitter<void>(),
    tokens: new vscode.EventEmitter<void>(),
    settings: new vscode.EventEmitter<void>(),
  };
  /** Fires each time that the server has started, also after a crash. */
  readonly onDidStart = this.events.start.event;
  /** Fires when the editor fetches semantic tokens, and when the server starts or stops. */
  readonly onDidChangeTokens = this.events.tokens.event;
  /** Fires when the server has been given its settings: after it starts, and when they or a `soko.toml` change. */
  readonly onDidConfigure = this.events.settings.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
    private readonly edits: Edits,
    private readonly encodings: Encodings,
  ) {}

  /** The running client, once any restart is over. */
  async client(): Promise<LanguageClient | undefined> {
    await this.turn;
    return this.current?.isRunning() ? this.current : undefined;
  }

  async requireClient(): Promise<LanguageClient> {
    this.need();
    const client = await this.client();
    if (!client) {
      throw new Error("The server is not running. Run “Soko: Restart Server”.");
    }
    return client;
  }

  /** Starts the server, unless that has been tried. */
  need(): void {
    if (!this.isNeeded) {
      void this.restart();
    }
  }

  /** Moves to another program, once `soko.serverPath` has changed. */
  async followPath(): Promise<void> {
    if (this.isNeeded) {
      await this.restart();
    }
  }

  restart(): Promise<void> {
    this.isNeeded = true;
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
    this.current = createClient(found.command, this.extensionPath, this.log, this.events, this.edits, this.encodings);
    this.current.registerFeature(this.guests.featureFor(this.current));
    // The client tells the user of its own failures.
    await this.current.start().catch((error: unknown) => {
      this.log.error(messageOf(error));
    });
  }
}
