import * as path from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { Queue } from "../queue";
import type { Server } from "../server/server";
import { announceChanges, findSettingsFile, isIncluded, SETTINGS_FILE } from "./settingsFile";

interface Membership {
  /** The path of the `soko.toml` above the document, at the last review. */
  settingsFile?: string;
  isIncluded: boolean;
  /** Whether the document was plain text, and has the language `soko` only for being included. */
  isConverted: boolean;
}

/** Attaches the open files that a `soko.toml` includes, and lets go of them when it no longer does. */
export class Projects implements vscode.Disposable {
  private readonly members = new WeakMap<vscode.TextDocument, Membership>();
  private readonly queue = new Queue();
  private readonly dueForReview = new Set<vscode.TextDocument>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires for a document that has entered or left a project, or been included or let go. */
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const reviewAll = () => {
      this.reviewSoon(vscode.workspace.textDocuments);
    };
    const watcher = vscode.workspace.createFileSystemWatcher(`**/${SETTINGS_FILE}`);
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(reviewAll),
      watcher.onDidChange(reviewAll),
      watcher.onDidDelete(reviewAll),
      server.onDidStart(reviewAll),
      // The watcher sees nothing outside the workspace, and a `soko.toml` may be there.
      vscode.window.onDidChangeWindowState(({ focused }) => {
        if (focused) {
          reviewAll();
        }
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        const isSettingsFile = path.basename(document.fileName) === SETTINGS_FILE;
        this.reviewSoon(isSettingsFile ? vscode.workspace.textDocuments : [document]);
      }),
      // A document that changes its language is closed and opened too.
      vscode.workspace.onDidOpenTextDocument((document) => {
        this.reviewSoon([document]);
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        server.guests.delete(document);
      }),
    );
    reviewAll();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Whether there is a `soko.toml` above the document. */
  covers(document: vscode.TextDocument): boolean {
    return this.members.get(document)?.settingsFile !== undefined;
  }

  /** Opens a document out of sight, and attaches it if it is included. With `asLevels`, it is attached in any case. */
  async open(uri: vscode.Uri, asLevels: boolean): Promise<vscode.TextDocument> {
    const document = await vscode.workspace.openTextDocument(uri);
    this.reviewSoon([document]);
    await this.queue.idle;
    return asLevels ? vscode.languages.setTextDocumentLanguage(document, "soko") : document;
  }

  private reviewSoon(documents: readonly vscode.TextDocument[]): void {
    for (const document of documents.filter(({ uri }) => uri.scheme === "file")) {
      this.dueForReview.add(document);
    }
    this.queue.add(() => this.review());
  }

  private async review(): Promise<void> {
    const documents = [...this.dueForReview];
    this.dueForReview.clear();
    const current = await Promise.all(documents.map(({ fileName }) => findSettingsFile(path.dirname(fileName))));
    const former = documents.map((document) => this.members.get(document)?.settingsFile);
    const settingsFiles = new Set([...former, ...current].filter((file) => file !== undefined));
    // The server is started only if there is a `soko.toml` to ask it about.
    const client = settingsFiles.size > 0 ? await this.server.requireClient().catch(() => undefined) : undefined;
    if (client) {
      await announceChanges(client, settingsFiles);
    }
    for (const [index, document] of documents.entries()) {
      await this.update(document, current[index], client);
    }
  }

  private async update(document: vscode.TextDocument, settingsFile?: string, client?: LanguageClient): Promise<void> {
    const before = this.members.get(document) ?? { isIncluded: false, isConverted: false };
    const answer = settingsFile === undefined ? false : client && (await isIncluded(client, document.uri));
    // Neither a mistake in the `soko.toml` nor a server that is down lets go of a file.
    const member = { ...before, settingsFile, isIncluded: answer ?? before.isIncluded };
    this.members.set(document, member);
    if (!document.isClosed) {
      await this.apply(document, member);
    }
    if (member.settingsFile !== before.settingsFile || member.isIncluded !== before.isIncluded) {
      this.changed.fire(document);
    }
  }

  private async apply(document: vscode.TextDocument, member: Membership): Promise<void> {
    member.isConverted &&= document.languageId === "soko";
    if (member.isIncluded ? document.languageId === "plaintext" : member.isConverted) {
      member.isConverted = member.isIncluded;
      await vscode.languages.setTextDocumentLanguage(document, member.isIncluded ? "soko" : "plaintext");
    } else if (member.isIncluded && document.languageId !== "soko") {
      this.server.guests.add(document);
    } else {
      this.server.guests.delete(document);
    }
  }
}
