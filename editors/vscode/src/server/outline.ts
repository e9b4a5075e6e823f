import * as vscode from "vscode";
import { InlayHintRequest, type LanguageClient } from "vscode-languageclient/node";

/**
 * Has the outline ask again when the server refreshes the hints, since both show counts. The editor has no call for
 * that, but it forgets an outline when its providers change. So an empty provider is replaced each time.
 */
export class OutlineRefresher {
  private provider: vscode.Disposable | undefined;
  private listener: vscode.Disposable | undefined;

  constructor(private readonly client: LanguageClient) {}

  /** Refreshes once, so that a slow outline is not put off again and again. */
  refreshWithHints(document: vscode.TextDocument): void {
    const hints = this.client.getFeature(InlayHintRequest.method).getProvider(document);
    this.listener?.dispose();
    this.listener = hints?.onDidChangeInlayHints.event(() => {
      this.clear();
      this.provider = vscode.languages.registerDocumentSymbolProvider("soko", { provideDocumentSymbols: () => [] });
    });
  }

  readonly clear = (): void => {
    this.listener?.dispose();
    this.provider?.dispose();
  };
}
