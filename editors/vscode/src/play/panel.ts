import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import page from "../../media/play.html";
import sprites from "../../media/sprites.svg";
import type { Server } from "../server";
import { Game } from "./game";
import { Level } from "./level";
import type { Message, View } from "./protocol";

export interface LevelPlace {
  uri: string;
  line: number;
  skip: number;
}

/** The one panel beside the text, and the game in it. */
export class PlayPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private game: Game | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document === this.game?.level.document && contentChanges.length > 0) {
        this.game.level.follow(contentChanges);
        this.game.refresh();
      }
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (document === this.game?.level.document) {
        this.panel?.dispose();
      }
    }),
  );

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: Server,
  ) {}

  /** Opens the given level, or the one under the cursor. */
  async play(place?: LevelPlace): Promise<void> {
    const level = await this.levelAt(place);
    if (!level) {
      void vscode.window.showInformationMessage("Put the cursor on a Sokoban level to play it.");
      return;
    }
    this.game?.dispose();
    this.game = new Game(level, (view) => {
      this.show(view);
    });
    this.panel ??= this.createPanel();
    this.panel.reveal();
    this.game.refresh();
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.panel?.dispose();
  }

  private async levelAt(place?: LevelPlace): Promise<Level | undefined> {
    if (place) {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(place.uri));
      return new Level(this.server, document, place.line, place.skip);
    }
    const editor = vscode.window.activeTextEditor;
    return editor?.document.languageId === "soko"
      ? new Level(this.server, editor.document, editor.selection.active.line)
      : undefined;
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel("soko.play", "Play", vscode.ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [this.extensionUri],
    });
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media", "icon.png");
    panel.webview.html = this.html(panel.webview);
    panel.webview.onDidReceiveMessage((message: Message) => {
      this.receive(message);
    });
    panel.onDidDispose(() => {
      this.game?.dispose();
      this.game = this.panel = undefined;
    });
    return panel;
  }

  /** Nothing from a document goes in here: the page gets it in messages, and sets it as text. */
  private html(webview: vscode.Webview): string {
    const address = (...path: string[]) => webview.asWebviewUri(vscode.Uri.joinPath(this.extensionUri, ...path));
    const blanks: Record<string, string> = {
      nonce: randomUUID(),
      style: address("media", "play.css").toString(),
      script: address("dist", "play.js").toString(),
      sprites,
    };
    return page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => blanks[name] ?? "");
  }

  private receive(message: Message): void {
    if (message === "ready") {
      this.game?.refresh();
    } else if (message !== "leave") {
      this.game?.press(message);
    } else if (this.game) {
      const { document } = this.game.level;
      const editor = vscode.window.visibleTextEditors.find((shown) => shown.document === document);
      void vscode.window.showTextDocument(document, editor?.viewColumn ?? vscode.ViewColumn.One);
    }
  }

  private show(view: View): void {
    if (this.panel) {
      this.panel.title = view.position ? `Play: ${view.position.title}` : "Play";
      void this.panel.webview.postMessage(view);
    }
  }
}
