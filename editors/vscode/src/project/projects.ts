import * as path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { Queue } from "../queue";
import type { Server } from "../server/server";
import { Inclusion } from "./inclusion";
import { type SettingsFile, settingsFinder } from "./settingsFile";

/** The editor's own watchers see nothing above the workspace, and a `soko.toml` may be there. */
const POLL_MS = 1000;

interface Membership {
  /** The `soko.toml` above the document, when it was last asked about. */
  settings?: SettingsFile;
  isIncluded: boolean;
  /** Whether it was plain text, and has the language `soko` only for being included. */
  isConverted: boolean;
}

/** Attaches the open files that a `soko.toml` includes, and lets go of them when it no longer does. */
export class Projects implements vscode.Disposable {
  private readonly members = new WeakMap<vscode.TextDocument, Membership>();
  private readonly inclusion = new Inclusion();
  private readonly queue = new Queue();
  private isReviewDue = false;
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires for a document whose `soko.toml` has come, changed or gone. */
  readonly onDidChange = this.changed.event;
  private readonly timer: NodeJS.Timeout;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const review = () => {
      this.reviewSoon();
    };
    this.timer = setInterval(review, POLL_MS);
    this.subscriptions = vscode.Disposable.from(
      // Both also fire when a document changes its language.
      vscode.workspace.onDidOpenTextDocument(review),
      vscode.workspace.onDidCloseTextDocument((document) => {
        server.guests.delete(document);
      }),
    );
    review();
  }

  dispose(): void {
    clearInterval(this.timer);
    this.subscriptions.dispose();
  }

  /** Whether there is a `soko.toml` above the document. */
  covers(document: vscode.TextDocument): boolean {
    return this.members.get(document)?.settings !== undefined;
  }

  /** Opens a document out of sight, and attaches it if it is included. With `asLevels`, it is attached in any case. */
  async open(uri: vscode.Uri, asLevels: boolean): Promise<vscode.TextDocument> {
    const document = await vscode.workspace.openTextDocument(uri);
    this.reviewSoon();
    await this.queue.idle;
    return asLevels ? vscode.languages.setTextDocumentLanguage(document, "soko") : document;
  }

  private reviewSoon(): void {
    if (this.isReviewDue) {
      return;
    }
    this.isReviewDue = true;
    this.queue.add(async () => {
      this.isReviewDue = false;
      const find = settingsFinder();
      for (const document of vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === "file")) {
        await this.review(document, await find(path.dirname(document.uri.fsPath)));
      }
    });
  }

  private async review(document: vscode.TextDocument, settings: SettingsFile | undefined): Promise<void> {
    const member = this.members.get(document) ?? { isIncluded: false, isConverted: false };
    this.members.set(document, member);
    const hasChanged = !isDeepStrictEqual(settings, member.settings) && (await this.update(document, member, settings));
    if (!document.isClosed) {
      await this.apply(document, member);
    }
    if (hasChanged) {
      this.changed.fire(document);
    }
  }

  /** Gives whether the server could be asked. If not, the next review asks again. */
  private async update(document: vscode.TextDocument, member: Membership, settings?: SettingsFile): Promise<boolean> {
    try {
      const answer = settings
        ? await this.inclusion.ask(await this.server.requireClient(), document.uri, settings)
        : false;
      member.isIncluded = answer ?? member.isIncluded;
      member.settings = settings;
      return true;
    } catch {
      return false;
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
