import * as vscode from "vscode";
import { replaceText } from "../edits";
import { messageOf } from "../errors";
import type { Level } from "../level";
import type { Drawing, Square } from "../protocol";
import { History } from "./history";
import type { DrawAction, SketchView, Stroke } from "./messages";
import type { Queue } from "./queue";
import { Verdict } from "./verdict";

/** Turns strokes into edits of the text, and the text into what the page draws. */
export class Sketch {
  private readonly view: SketchView = { kind: "draw", corner: [0, 0], canUndo: false, canRedo: false };
  private readonly verdict = new Verdict();
  private readonly history = new History();
  /** The undo or redo that is being applied. */
  private step: DrawAction | undefined;
  /** Where the board lay at each size, so that undoing its growth moves no tile on the sheet. */
  private readonly corners = new Map<string, Square>();

  constructor(
    private readonly level: Level,
    private readonly queue: Queue,
    private readonly show: (view: SketchView) => void,
  ) {}

  paint(stroke: Stroke): void {
    this.act(() => this.apply(stroke), stroke.id);
  }

  press(action: DrawAction): void {
    this.act(async () => {
      const text = action === "undo" ? this.history.previous : this.history.next;
      if (text !== undefined) {
        this.step = action;
        await replaceText(this.level.document, text).finally(() => (this.step = undefined));
      }
      return undefined;
    });
  }

  /** Notes a change of the text as a step that can be undone. */
  record({ document, reason }: vscode.TextDocumentChangeEvent): void {
    const step = reason === undefined ? this.step : reason === vscode.TextDocumentChangeReason.Undo ? "undo" : "redo";
    this.history.record(document.getText(), step);
  }

  refresh(): void {
    this.queue.add(async () => {
      await this.look();
      this.draw();
    });
  }

  pause(): void {
    this.verdict.cancel();
  }

  /** Where a square of the sheet is written, if it is. */
  placeOf([row, column]: Square): vscode.Position | undefined {
    const [top, left] = this.view.corner;
    const place = this.view.drawing?.places[row - top]?.[column - left];
    return place && new vscode.Position(...place);
  }

  /** An action gives the board's new corner, if it knows that. */
  private act(action: () => Promise<Square | undefined>, strokeId?: string): void {
    this.queue.add(async () => {
      this.verdict.cancel();
      this.view.notice = undefined;
      const corner = await action().catch((error: unknown) => {
        this.view.notice = messageOf(error);
        return undefined;
      });
      await this.look(corner);
      this.view.strokeId = strokeId ?? this.view.strokeId;
      this.draw();
    });
  }

  private draw(): void {
    this.view.canUndo = this.history.previous !== undefined;
    this.view.canRedo = this.history.next !== undefined;
    this.show(this.view);
  }

  private async apply(stroke: Stroke): Promise<Square | undefined> {
    const { version } = this.level.document;
    if (this.view.problem || this.view.drawing?.version !== version) {
      await this.look();
    }
    // The line may be another level's now.
    if (this.view.problem) {
      return;
    }
    const [top, left] = this.view.corner;
    const squares = stroke.squares.map(([row, column]): Square => [row - top, column - left]);
    try {
      if (!(await this.level.paint(stroke.tile, squares))) {
        return;
      }
    } catch (error) {
      if (this.level.document.version === version) {
        throw error;
      }
      // Another edit came first.
      return this.apply(stroke);
    }
    this.level.bookmark.settle();
    const least = (axis: 0 | 1) => Math.min(this.view.corner[axis], ...stroke.squares.map((square) => square[axis]));
    return [least(0), least(1)];
  }

  private async look(corner?: Square): Promise<void> {
    this.verdict.cancel();
    try {
      const drawing = await this.level.drawing();
      const size = [drawing.rows.length, drawing.rows[0]?.length].join();
      this.view.corner = corner ?? this.corners.get(size) ?? this.view.corner;
      this.corners.set(size, this.view.corner);
      this.view.drawing = drawing;
      this.view.problem = undefined;
      if (!drawing.settled) {
        this.awaitVerdict(drawing);
      }
    } catch (error) {
      this.view.problem = messageOf(error);
    }
    this.history.record(this.level.document.getText());
  }

  private awaitVerdict({ version }: Drawing): void {
    this.verdict.expect(
      (wait) => this.level.drawing(wait),
      (drawing) => {
        if (drawing.version === version) {
          this.view.drawing = drawing;
          this.draw();
        }
      },
    );
  }
}
