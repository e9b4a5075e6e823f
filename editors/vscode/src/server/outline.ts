import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import {
  InlayHintRequest,
  type LanguageClient,
  type ProvideDocumentSymbolsSignature,
} from "vscode-languageclient/node";
import { Queue } from "../queue";

/** What the editor has been given as a document's outline. */
interface Listing {
  version: number;
  levels: Promise<vscode.DocumentSymbol[]>;
  fetch: () => Promise<vscode.DocumentSymbol[]>;
}

/**
 * Fills in the outline's counts as the searches end.
 *
 * Without an edit, the editor asks for an outline again only when its providers change, and it shows none until the
 * answer comes. So the new list is fetched first, and is swapped in only if it is worth that blink.
 */
export class Outline implements vscode.Disposable {
  private listings = new WeakMap<vscode.TextDocument, Listing>();
  private readonly queue = new Queue();
  private isReviewDue = false;
  private emptyProvider: vscode.Disposable | undefined;
  private subscriptions: vscode.Disposable | undefined;

  constructor(private readonly client: LanguageClient) {}

  /** Lets go of all that belongs to a run of the server. The next request for an outline starts afresh. */
  dispose(): void {
    this.listings = new WeakMap();
    this.emptyProvider?.dispose();
    this.subscriptions?.dispose();
    this.subscriptions = undefined;
  }

  provide(document: vscode.TextDocument, askServer: ProvideDocumentSymbolsSignature): Promise<vscode.DocumentSymbol[]> {
    const listing = this.listings.get(document);
    if (listing?.version === document.version) {
      return listing.levels;
    }
    // The answer is kept, so it must outlast the editor's request.
    const { token } = new vscode.CancellationTokenSource();
    const fetch = async () => ((await askServer(document, token)) ?? []) as vscode.DocumentSymbol[];
    const levels = fetch();
    this.listings.set(document, { version: document.version, levels, fetch });
    this.subscriptions ??= this.followCounts(document);
    return levels;
  }

  /** Drops every list, since the same text may hold other levels after a change of its tiles. */
  startOver(): void {
    this.listings = new WeakMap();
    this.makeEditorAsk();
  }

  /** The server refreshes the hints whenever a count has changed. */
  private followCounts(document: vscode.TextDocument): vscode.Disposable | undefined {
    const hints = this.client.getFeature(InlayHintRequest.method).getProvider(document);
    const review = () => {
      this.reviewSoon();
    };
    return (
      hints &&
      vscode.Disposable.from(
        hints.onDidChangeInlayHints.event(review),
        vscode.window.onDidChangeActiveTextEditor(review),
      )
    );
  }

  private reviewSoon(): void {
    if (!this.isReviewDue) {
      this.isReviewDue = true;
      this.queue.add(() => this.review());
    }
  }

  private async review(): Promise<void> {
    this.isReviewDue = false;
    const document = vscode.window.activeTextEditor?.document;
    const listing = document && this.listings.get(document);
    // After an edit, the editor asks by itself.
    if (!document || listing?.version !== document.version) {
      return;
    }
    const [shown, latest] = await Promise.all([listing.levels, listing.fetch()]);
    if (listing.version === document.version && isWorthABlink(shown, latest)) {
      listing.levels = Promise.resolve(latest);
      this.makeEditorAsk();
    }
  }

  private makeEditorAsk(): void {
    this.emptyProvider?.dispose();
    this.emptyProvider = vscode.languages.registerDocumentSymbolProvider("soko", { provideDocumentSymbols: () => [] });
  }
}

/** Waiting for half of the missing counts keeps the swaps few in a pack, and no endless search holds back the rest. */
function isWorthABlink(shown: vscode.DocumentSymbol[], latest: vscode.DocumentSymbol[]): boolean {
  return missingCounts(latest) <= missingCounts(shown) / 2 && !isDeepStrictEqual(shown, latest);
}

/** While a level is being solved, its detail ends with its boxes. */
function missingCounts(levels: vscode.DocumentSymbol[]): number {
  return levels.filter(({ detail }) => /box(es)?$/.test(detail)).length;
}
