import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Bookmark } from "../bookmark";
import { Level } from "../level";
import type { Services } from "../services";
import type { Played } from "./game";
import type { FromPage, Mode, ToPage, View } from "./messages";
import { Modes } from "./modes";
import { loadPage } from "./page";
import { watchForSuccessor } from "./successor";

const VIEW_TYPE = "soko.play";
const TITLES = { play: "Play", draw: "Draw" };

/** What outlasts a reload of the window. */
interface Kept {
  uri: string;
  /** Whether the document has a language of its own. */
  isGuest?: boolean;
  place: Bookmark["last"];
  mode: Mode;
  played: Played;
}

/** The one panel beside the text, in which a level is played or drawn. */
export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private modes: Modes | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly services: Services,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, kept: Kept | undefined) => this.restore(panel, kept),
      }),
      services.server.onDidConfigure(() => this.modes?.refresh()),
      services.projects.onDidChange((document) => {
        if (document === this.document) {
          this.modes?.refresh();
        }
      }),
      vscode.workspace.onDidChangeTextDocument((change) => {
        if (change.document === this.document && change.contentChanges.length > 0) {
          this.modes?.follow(change);
        }
      }),
      watchForSuccessor(
        () => this.document,
        (successor) => this.modes?.moveTo(successor),
      ),
      vscode.workspace.onDidCloseTextDocument((closed) => {
        if (closed === this.document && closed.isClosed) {
          if (closed.isUntitled) {
            this.panel?.dispose();
          }
          this.modes?.refresh();
        }
      }),
    );
  }

  /** The panel's level, while the panel is the active editor. */
  get activeLevel(): Level | undefined {
    return this.panel?.active ? this.modes?.level : undefined;
  }

  open(level: Level, mode: Mode): void {
    const wasVisible = this.panel?.visible;
    const panel =
      this.panel ?? this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, TITLES[mode], vscode.ViewColumn.Beside));
    this.start(level, mode);
    panel.reveal();
    // The editor notices late that a click on a lens took the keyboard from the page, and may then not hand it back.
    if (wasVisible) {
      this.send({ kind: "focus" });
    }
  }

  /** Leaves the panel's tab, for the window to restore. */
  dispose(): void {
    this.subscriptions.dispose();
  }

  private get document(): vscode.TextDocument | undefined {
    return this.modes?.level.document;
  }

  private start(level: Level, mode: Mode, played?: Played): void {
    this.modes?.pause();
    const opening = randomUUID();
    const show = (view: View) => {
      if (modes === this.modes) {
        this.show(modes, opening, view);
      }
    };
    const modes = new Modes(this.services.edits, level, mode, show, played);
    this.modes = modes;
    modes.refresh();
  }

  private adopt(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media", "icon.png");
    loadPage(panel.webview, this.extensionUri);
    panel.webview.onDidReceiveMessage((message: FromPage) => {
      this.modes?.receive(message);
    });
    panel.onDidDispose(() => {
      this.modes?.pause();
      this.modes = this.panel = undefined;
    });
    return (this.panel = panel);
  }

  private async restore(panel: vscode.WebviewPanel, kept?: Kept): Promise<void> {
    const { projects } = this.services;
    const document = kept && (await projects.open(vscode.Uri.parse(kept.uri), !kept.isGuest).catch(() => undefined));
    // A tab is restored when it is first shown, and by then there may be another panel.
    if (!document || this.panel) {
      panel.dispose();
      return;
    }
    const level = new Level(this.services, document, kept.place);
    level.bookmark.doubt();
    this.adopt(panel);
    this.start(level, kept.mode, kept.played);
  }

  private show({ level, mode, played }: Modes, opening: string, view: View): void {
    if (this.panel && view.kind === mode) {
      const title = (view.kind === "play" ? view.position : view.drawing)?.title;
      const kept: Kept = {
        uri: level.document.uri.toString(),
        isGuest: !level.isInLevelFile,
        place: level.bookmark.last,
        mode,
        played,
      };
      this.panel.title = title ? `${TITLES[mode]}: ${title}` : TITLES[mode];
      this.send({ kind: "show", opening, view, kept });
    }
  }

  private send(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
