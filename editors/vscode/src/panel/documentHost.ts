import * as vscode from "vscode";
import type { RequestType, WorkspaceEdit } from "vscode-languageclient/node";
import { type AppliedEdit, type Replacement, replacementsOf } from "../edits/replacement";
import { warnOf } from "../warnings";
import type { Services } from "../services";
import { showText } from "../showText";
import type { Host, TextEvent } from "./controllers/host";

/** A document of the editor's, as the host of a level. It goes on in whichever document takes over from that. */
export class DocumentHost implements Host {
  listener: ((event: TextEvent) => void) | undefined;
  /** Resolves when the server has the document. */
  private attached: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly services: Services,
    public document: vscode.TextDocument,
  ) {}

  get version(): number {
    return this.document.version;
  }

  /** Whether the document is a level file, and not a guest of another language. */
  get isLevelFile(): boolean {
    return this.document.languageId === "soko";
  }

  /** The editor closes a document with its last tab, which need not end a game. */
  async open(): Promise<string> {
    await this.attached;
    const closed = this.document;
    if (closed.isClosed && !closed.isUntitled) {
      const reopened = await this.services.projects.open(closed.uri, this.isLevelFile);
      // The level may have moved to another file meanwhile.
      if (this.document === closed) {
        this.takeUp(reopened);
      }
    }
    return (await this.services.server.requireClient()).code2ProtocolConverter.asUri(this.document.uri);
  }

  async request<Params, Result>(
    { method }: RequestType<Params, Result, unknown>,
    params: Params,
    cancel?: AbortSignal,
  ): Promise<Result> {
    const client = await this.services.server.requireClient();
    const source = new vscode.CancellationTokenSource();
    const stop = () => {
      source.cancel();
    };
    cancel?.throwIfAborted();
    cancel?.addEventListener("abort", stop);
    try {
      return await client.sendRequest<Result>(method, params, source.token);
    } finally {
      cancel?.removeEventListener("abort", stop);
    }
  }

  requireEditable(): Promise<void> {
    return this.services.edits.requireEditable(this.document);
  }

  apply(edit: WorkspaceEdit, version: number): Promise<AppliedEdit | undefined> {
    const { edits, server } = this.services;
    return this.change(async (document) =>
      edits.applyFromServer(await server.requireClient(), edit, document, version),
    );
  }

  replace(replacements: Replacement[]): Promise<AppliedEdit | undefined> {
    return this.change((document) => this.services.edits.replace(document, replacements));
  }

  async save(): Promise<void> {
    try {
      await this.open();
      const { document } = this;
      await this.services.encodings.requireLossless(document);
      // Only the workspace asks for a name, and only the document saves itself when it has no tab.
      await (document.isUntitled ? vscode.workspace.save(document.uri) : document.save());
    } catch (error) {
      warnOf(error);
    }
  }

  showText(place?: [line: number, character: number]): Promise<void> {
    return showText(this.document, place && new vscode.Position(...place));
  }

  follow(event: vscode.TextDocumentChangeEvent): void {
    const changes = replacementsOf(event).map(({ start, end, newLength }) => ({ start, end, newLength }));
    this.listener?.({ kind: "edited", version: event.document.version, changes, edits: event.contentChanges });
  }

  /** Goes on in a successor: as levels whatever its name, unless it has a language of its own to keep. */
  moveTo(successor: vscode.TextDocument): void {
    this.attached = this.services.projects.open(successor.uri, this.isLevelFile).catch(warnOf);
    this.takeUp(successor);
  }

  private takeUp(document: vscode.TextDocument): void {
    const isSameText = document.getText() === this.document.getText();
    this.document = document;
    this.listener?.({ kind: "replaced", isSameText });
  }

  /** An edit of a document that has been given up meanwhile is no concern of the level's. */
  private async change(
    make: (document: vscode.TextDocument) => Promise<AppliedEdit | undefined>,
  ): Promise<AppliedEdit | undefined> {
    const { document } = this;
    const applied = await make(document);
    return document === this.document ? applied : undefined;
  }
}
