import * as vscode from "vscode";
import type { Services } from "../services";
import type { Bookmark } from "./controllers/bookmark";
import { Keepsakes, type Played } from "./controllers/keepsakes";
import { Level } from "./controllers/level";
import { Modes } from "./controllers/modes";
import { DocumentHost } from "./documentHost";
import type { FromPage, Mode, Scene, ToPage } from "./messages";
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

/** The level in the panel. */
interface Subject {
  host: DocumentHost;
  modes: Modes;
}

/** The one panel beside the text, in which a level is played or drawn. */
export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  private keepsakes = new Keepsakes();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly services: Services,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, kept: Kept | undefined) => this.restore(panel, kept),
      }),
      services.server.onDidConfigure(() => this.subject?.modes.refresh()),
      services.projects.onDidChange((document) => {
        if (document === this.document) {
          this.subject?.modes.refresh();
        }
      }),
      vscode.workspace.onDidChangeTextDocument((change) => {
        if (change.document === this.document && change.contentChanges.length > 0) {
          this.subject?.host.follow(change);
        }
      }),
      watchForSuccessor(
        () => this.document,
        (successor) => this.subject?.host.moveTo(successor),
      ),
      vscode.workspace.onDidCloseTextDocument((closed) => {
        if (closed === this.document && closed.isClosed) {
          if (closed.isUntitled) {
            this.panel?.dispose();
          }
          this.subject?.modes.refresh();
        }
      }),
    );
  }

  /** The panel's level, while the panel is the active editor. */
  get active(): Subject | undefined {
    return this.panel?.active ? this.subject : undefined;
  }

  /** A level that is in the panel already goes on as it is, in this mode. */
  open(document: vscode.TextDocument, place: Bookmark["last"], mode: Mode): Modes {
    if (!this.panel) {
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, TITLES[mode], vscode.ViewColumn.Beside));
    } else {
      this.takeKeyboard();
    }
    const current = document === this.document ? this.subject?.modes : undefined;
    if (current?.level.bookmark.isAt(place)) {
      current.reopen(mode);
      return current;
    }
    return this.start(new DocumentHost(this.services, document), place, mode);
  }

  /** Leaves the panel's tab, for the window to restore. */
  dispose(): void {
    this.subscriptions.dispose();
  }

  private get document(): vscode.TextDocument | undefined {
    return this.subject?.host.document;
  }

  private takeKeyboard(): void {
    const wasVisible = this.panel?.visible;
    this.panel?.reveal();
    // The editor notices late that a click on a lens took the keyboard from the page, and may then not hand it back.
    if (wasVisible) {
      this.send({ kind: "focus" });
    }
  }

  private start(host: DocumentHost, place: Bookmark["last"], mode: Mode): Modes {
    this.subject?.modes.pause();
    const ifCurrent = (act: () => void) => {
      if (modes === this.subject?.modes) {
        act();
      }
    };
    const modes: Modes = new Modes(new Level(host, place), mode, this.keepsakes, {
      show: (scene) => {
        ifCurrent(() => {
          this.show({ host, modes }, scene);
        });
      },
      turnTo: (next) => {
        ifCurrent(() => this.start(host, next, modes.mode));
      },
      save: () => this.save(host),
    });
    this.subject = { host, modes };
    modes.refresh();
    return modes;
  }

  /** The first save puts the file in the place of the untitled document, and gives it the keyboard. */
  private async save(host: DocumentHost): Promise<void> {
    const { isUntitled } = host.document;
    await host.save();
    if (isUntitled) {
      this.takeKeyboard();
    }
  }

  private adopt(panel: vscode.WebviewPanel): void {
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media", "icon.png");
    loadPage(panel.webview, this.extensionUri);
    panel.webview.onDidReceiveMessage((message: FromPage) => {
      this.subject?.modes.receive(message);
    });
    panel.onDidDispose(() => {
      this.subject?.modes.pause();
      this.subject = this.panel = undefined;
      this.keepsakes = new Keepsakes();
    });
    this.panel = panel;
  }

  private async restore(panel: vscode.WebviewPanel, kept?: Kept): Promise<void> {
    const { projects } = this.services;
    const document = kept && (await projects.open(vscode.Uri.parse(kept.uri), !kept.isGuest).catch(() => undefined));
    // A tab is restored when it is first shown, and by then there may be another panel.
    if (!document || this.panel) {
      panel.dispose();
      return;
    }
    this.adopt(panel);
    this.keepsakes.restore(kept.played);
    this.start(new DocumentHost(this.services, document), kept.place, kept.mode).level.bookmark.doubt();
  }

  private show({ host, modes }: Subject, scene: Scene): void {
    const { view } = scene;
    const title = (view.kind === "play" ? view.position : view.drawing)?.title;
    const kept: Kept = {
      uri: host.document.uri.toString(),
      isGuest: !host.isLevelFile,
      place: modes.level.bookmark.last,
      mode: view.kind,
      played: this.keepsakes.lastPlayed,
    };
    if (this.panel) {
      this.panel.title = title ? `${TITLES[view.kind]}: ${title}` : TITLES[view.kind];
    }
    this.send({ kind: "show", ...scene, kept });
  }

  private send(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
