import * as vscode from "vscode";
import { ExecuteCommandRequest, type WorkspaceEdit } from "vscode-languageclient/node";
import type { Server } from "../server";
import type { Position } from "./protocol";

/** One level of a document, as the server sees it. The rules of the game are all on its side. */
export class Level {
  constructor(
    private readonly server: Server,
    readonly document: vscode.TextDocument,
    /** Any line of the level, from 0. */
    private line: number,
    /** How many levels start before it on that line. */
    private readonly skip = 0,
  ) {}

  /** Keeps pointing at the level when lines come or go above it. */
  follow(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    for (const { range, text } of changes) {
      const newEnd = range.start.line + text.split("\n").length - 1;
      if (range.end.isBeforeOrEqual(new vscode.Position(this.line, 0))) {
        this.line += newEnd - range.end.line;
      } else if (range.start.line < this.line) {
        this.line = Math.min(this.line, newEnd);
      }
    }
  }

  /** The position after `moves`: at once, or given `wait`, when the solver has finished. */
  async position(moves: string, wait?: vscode.CancellationToken): Promise<Position> {
    const { version } = this.document;
    const position = await this.execute<Position | null>("soko.position", { moves, wait: wait !== undefined }, wait);
    if (!position) {
      throw new Error("There is no well-formed level here. Mend it to play on.");
    }
    if (this.document.version === version) {
      this.line = position.line;
    }
    return position;
  }

  async storeSolution(moves: string): Promise<void> {
    const edit = await this.execute<WorkspaceEdit>("soko.storeSolution", { moves });
    const { protocol2CodeConverter } = await this.client();
    if (!(await vscode.workspace.applyEdit(await protocol2CodeConverter.asWorkspaceEdit(edit)))) {
      throw new Error("The document could not be changed.");
    }
  }

  private async execute<Result>(command: string, details: object, cancel?: vscode.CancellationToken): Promise<Result> {
    const client = await this.client();
    const place = { uri: client.code2ProtocolConverter.asUri(this.document.uri), line: this.line, skip: this.skip };
    const params = { command, arguments: [{ ...place, ...details }] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params, cancel)) as Result;
  }

  private async client() {
    const client = await this.server.client();
    if (!client) {
      throw new Error("The server is not running. Run “Soko: Restart Server”.");
    }
    return client;
  }
}
