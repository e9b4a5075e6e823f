import * as vscode from "vscode";
import {
  type DocumentSymbol,
  DocumentSymbolRequest,
  ExecuteCommandRequest,
  type WorkspaceEdit,
} from "vscode-languageclient/node";
import { Bookmark } from "./bookmark";
import type { AppliedEdit } from "./edits/edits";
import type { Drawing, Place, Position, Square, Tile } from "./protocol";
import type { Services } from "./services";

const GONE = "The level is no longer in the text. It shows again when it is back.";

/** One level of a document, as the server sees it. The rules of the game are all on its side. */
export class Level {
  readonly bookmark: Bookmark;

  constructor(
    private readonly services: Services,
    public document: vscode.TextDocument,
    place: Bookmark["last"],
  ) {
    this.bookmark = new Bookmark({ ...place });
  }

  /** The position after `moves`: at once, or given `wait`, when the solver has finished. */
  position(moves: string, wait?: vscode.CancellationToken): Promise<Position> {
    const absent = "There is no well-formed level here. Mend it to play on.";
    return this.find<Position>("soko.position", { moves }, ({ start }) => start, absent, wait);
  }

  drawing(wait?: vscode.CancellationToken): Promise<Drawing> {
    return this.find<Drawing>("soko.drawing", {}, ({ rows }) => rows, GONE, wait);
  }

  async storeSolution(moves: string): Promise<void> {
    await this.change("soko.storeSolution", { moves });
  }

  paint(tile: Tile, squares: Square[]): Promise<AppliedEdit | undefined> {
    return this.change("soko.paint", { tile, squares });
  }

  /** Puts a new level after this one, or into a document that has none. */
  async addNext(): Promise<Level> {
    const { document } = this;
    const { version } = document;
    const { edit, line } = await this.execute<{ edit: WorkspaceEdit; line: number }>("soko.addLevel", {});
    await this.services.edits.applyFromServer(await this.services.server.requireClient(), edit, document, version);
    return new Level(this.services, document, { line });
  }

  async save(): Promise<void> {
    const document = await this.open();
    await this.services.encodings.requireLossless(document);
    // Only the workspace asks for a name, and only the document saves itself when it has no tab.
    await (document.isUntitled ? vscode.workspace.save(document.uri) : document.save());
  }

  /** Whether the document is a level file, and not a guest of another language. */
  get isInLevelFile(): boolean {
    return this.document.languageId === "soko";
  }

  /** Opens the document's successor: as levels whatever its name, unless it has a language of its own to keep. */
  openAlike(uri: vscode.Uri): Promise<vscode.TextDocument> {
    return this.services.projects.open(uri, this.isInLevelFile);
  }

  private async find<Reply extends Place & { title: string }>(
    command: string,
    details: object,
    rowsOf: (reply: Reply) => string[],
    absent: string,
    wait?: vscode.CancellationToken,
  ): Promise<Reply> {
    const { version } = await this.open();
    const reply = await this.execute<Reply | null>(command, { ...details, wait: wait !== undefined }, wait);
    const isCurrent = this.document.version === version;
    if (reply) {
      const { title, line, skip } = reply;
      if (!isCurrent || this.bookmark.accept({ title, line, skip, rows: rowsOf(reply) })) {
        return reply;
      }
    }
    if (this.bookmark.inDoubt && this.bookmark.turnToTitle(await this.outline())) {
      return this.find(command, details, rowsOf, absent, wait);
    }
    throw new Error(reply ? GONE : absent);
  }

  private async outline(): Promise<DocumentSymbol[]> {
    const client = await this.services.server.requireClient();
    const params = client.code2ProtocolConverter.asDocumentSymbolParams(this.document);
    return ((await client.sendRequest(DocumentSymbolRequest.type, params)) ?? []) as DocumentSymbol[];
  }

  /** The editor closes a document with its last tab, which need not end a game. */
  private async open(): Promise<vscode.TextDocument> {
    const closed = this.document;
    if (closed.isClosed && !closed.isUntitled) {
      const reopened = await this.openAlike(closed.uri);
      // The level may have moved to another file meanwhile.
      this.document = this.document === closed ? reopened : this.document;
      this.bookmark.doubt();
    }
    return this.document;
  }

  private async change(command: string, details: object): Promise<AppliedEdit | undefined> {
    const { document } = this;
    const { version } = document;
    const edit = await this.execute<WorkspaceEdit>(command, details);
    return this.services.edits.applyFromServer(await this.services.server.requireClient(), edit, document, version);
  }

  private async execute<Result>(command: string, details: object, cancel?: vscode.CancellationToken): Promise<Result> {
    const client = await this.services.server.requireClient();
    const uri = client.code2ProtocolConverter.asUri(this.document.uri);
    const params = { command, arguments: [{ uri, ...this.bookmark.fields, ...details }] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params, cancel)) as Result;
  }
}
