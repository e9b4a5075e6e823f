import * as path from "node:path";
import * as vscode from "vscode";
import {
  CodeActionRequest,
  CodeLensRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  HoverRequest,
  InlayHintRequest,
  type LanguageClient,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";
import { globFor } from "../glob";
import { feature } from "./feature";

/**
 * Documents of other languages that hold levels, such as a game's source. They get the server's features that add to
 * their own, and not those that would compete: colours, formatting, folding and the outline.
 */
export class Guests {
  /** While the server runs, each document has a disposable that ends its features. */
  private readonly documents = new Map<vscode.TextDocument, vscode.Disposable | undefined>();
  private client: LanguageClient | undefined;

  has(document: vscode.TextDocument): boolean {
    return this.documents.has(document);
  }

  add(document: vscode.TextDocument): void {
    if (!this.has(document)) {
      this.documents.set(document, this.client && serve(this.client, document));
      this.tellMenus();
    }
  }

  delete(document: vscode.TextDocument): void {
    this.documents.get(document)?.dispose();
    if (this.documents.delete(document)) {
      this.tellMenus();
    }
  }

  /** Has `client` serve the guests whenever it runs. */
  featureFor(client: LanguageClient): StaticFeature {
    const handTo = (running?: LanguageClient) => {
      this.client = running;
      for (const document of this.documents.keys()) {
        this.documents.set(document, running && serve(running, document));
      }
    };
    return feature({
      initialize: () => {
        handTo(client);
      },
      clear: () => {
        handTo(undefined);
      },
    });
  }

  private tellMenus(): void {
    // A menu's `resourcePath` is the one in a remote window, and the other in a local one.
    const paths = [...this.documents.keys()].flatMap(({ uri }) => [uri.path, uri.fsPath]);
    void vscode.commands.executeCommand("setContext", "soko.guests", paths);
  }
}

function serve(client: LanguageClient, { uri }: vscode.TextDocument): vscode.Disposable {
  const id = uri.toString();
  const baseUri = vscode.Uri.joinPath(uri, "..").toString();
  const pattern = globFor(path.posix.basename(uri.path));
  const documentSelector = [{ scheme: uri.scheme, pattern: { baseUri, pattern } }];
  const { codeActionProvider } = client.initializeResult?.capabilities ?? {};
  // Each feature takes the options that it knows.
  const registerOptions = {
    ...(typeof codeActionProvider === "object" ? codeActionProvider : {}),
    documentSelector,
    syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind,
  };
  const features = [
    client.getFeature(DidOpenTextDocumentNotification.method),
    client.getFeature(DidChangeTextDocumentNotification.method),
    client.getFeature(DidCloseTextDocumentNotification.method),
    client.getFeature(InlayHintRequest.method),
    client.getFeature(HoverRequest.method),
    client.getFeature(CodeLensRequest.method),
    client.getFeature(CodeActionRequest.method),
  ];
  for (const each of features) {
    each.register({ id, registerOptions });
  }
  return new vscode.Disposable(() => {
    for (const each of features) {
      each.unregister(id);
    }
  });
}
