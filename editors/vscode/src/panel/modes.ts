import type * as vscode from "vscode";
import type { Edits } from "../edits/edits";
import { warnOf } from "../errors";
import type { Level } from "../level";
import type { Square } from "../protocol";
import { showText } from "../showText";
import { Game, type Played } from "./game";
import { History } from "./history";
import type { FromPage, Mode, View } from "./messages";
import { Queue } from "../queue";
import { Sketch } from "./sketch";

/** The game and the sketch of one level. They share a queue, so a game starts after the strokes before it. */
export class Modes {
  private readonly queue = new Queue();
  private readonly history: History;
  private readonly play: Game;
  private readonly draw: Sketch;

  constructor(
    edits: Edits,
    readonly level: Level,
    public mode: Mode,
    show: (view: View) => void,
    played?: Played,
  ) {
    this.history = new History(edits, level.document);
    this.play = new Game(level, this.queue, show, played);
    this.draw = new Sketch(level, this.history, this.queue, show);
  }

  get played(): Played {
    return this.play.played;
  }

  receive(message: FromPage): void {
    switch (message.kind) {
      case "ready":
        this.refresh();
        break;
      case "switch":
        this.pause();
        this.mode = message.mode;
        this.refresh();
        break;
      case "play":
        this.play.press(message.action);
        break;
      case "draw":
        this.draw.press(message.action);
        break;
      case "paint":
        this.draw.paint(message.stroke);
        break;
      case "save":
        this.queue.add(() => this.level.save().catch(warnOf));
        break;
      case "leave":
        this.queue.add(() => this.leave(message.square));
    }
  }

  follow(change: vscode.TextDocumentChangeEvent): void {
    this.level.bookmark.follow(change.contentChanges);
    this.history.note(change);
    this.refresh();
  }

  /** Goes on in the document that takes over from the level's. */
  moveTo(document: vscode.TextDocument): void {
    const attached = this.level.openAlike(document.uri);
    this.level.document = document;
    this.history.catchUp(document);
    this.queue.add(() => attached);
    this.refresh();
  }

  refresh(): void {
    this[this.mode].refresh();
  }

  /** Ends what would go on by itself. */
  pause(): void {
    this.queue.add(() => {
      this.play.pause();
      this.draw.pause();
    });
  }

  private async leave(square?: Square): Promise<void> {
    await showText(this.level.document, square && this.draw.placeOf(square));
  }
}
