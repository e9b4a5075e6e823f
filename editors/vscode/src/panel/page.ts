import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import page from "../../media/panel.html";
import sprites from "../../../../src/page/sprites.svg";

/** Nothing from a document goes in here: the page gets it in messages, and sets it as text. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const address = (...path: string[]) => webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, ...path)).toString();
  const blanks: Record<string, string> = {
    nonce: randomUUID(),
    style: address("dist", "panel.css"),
    script: address("dist", "panel.js"),
    sprites,
  };
  webview.options = { enableScripts: true, localResourceRoots: [extensionUri] };
  webview.html = page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => blanks[name] ?? "");
}
