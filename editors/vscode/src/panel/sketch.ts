import * as vscode from "vscode";
import { messageOf, UneditableError } from "../errors";
import type { Level } from "../level";
import type { Drawing, Square } from "../protocol";
import type { History } from "./history";
import type { DrawAction, SketchView, Stroke } from "./messages";
import type { Queue } from "../queue";
import { Verdict } from "./verdict";

/** Turns strokes into edits of the text, and the text into what the page draws. */
export class Sketch {
  private readonly view: SketchView = { kind: "draw", corner: [0, 0], canUndo: false, canRedo: false };
  private readonly verdict = new Verdict();
  /** Where the board lay at each size, so that undoing its growth moves no tile on the sheet. */
  private readonly corners = new Map<string, Square>();

  constructor(
    private readonly level: Level,
    private readonly history: History,
    private readonly queue: Queue,
    private readonly show: (view: SketchView) => void,
  ) {}

  paint(stroke: Stroke): void {
    this.act(() => this.apply(stroke), stroke);
  }

  press(action: DrawAction): void {
    this.act(() => this.history.take(action));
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

  private act(action: () => Promise<void>, stroke?: Stroke): void {
    this.queue.add(async () => {
      this.verdict.cancel();
      this.history.catchUp(this.level.document);
      this.view.notice = await action().then(() => undefined, messageOf);
      await this.look(stroke);
      this.view.strokeId = stroke?.id ?? this.view.strokeId;
      this.draw();
    });
  }

  private draw(): void {
    this.view.canUndo = this.history.can("undo");
    this.view.canRedo = this.history.can("redo");
    this.show(this.view);
  }

  private async apply(stroke: Stroke): Promise<void> {
    const { version } = this.level.document;
    if (this.view.error || this.view.drawing?.version !== version) {
      await this.look();
    }
    // The line may be another level's now.
    if (this.view.error) {
      return;
    }
    const [top, left] = this.view.corner;
    const squares = stroke.squares.map(([row, column]): Square => [row - top, column - left]);
    try {
      this.history.addStroke(await this.level.paint(stroke.tile, squares));
      this.level.bookmark.confirm();
    } catch (error) {
      if (error instanceof UneditableError || this.level.document.version === version) {
        throw error;
      }
      // Another edit came first.
      await this.apply(stroke);
    }
  }

  /** Asks for the drawing, after this stroke if there was one. */
  private async look(stroke?: Stroke): Promise<void> {
    this.verdict.cancel();
    try {
      const drawing = await this.level.drawing();
      this.view.corner = this.cornerOf(drawing, stroke);
      this.view.drawing = drawing;
      this.view.error = undefined;
      if (!drawing.settled) {
        this.awaitVerdict(drawing);
      }
    } catch (error) {
      this.view.error = messageOf(error);
    }
    this.history.catchUp(this.level.document);
  }

  private cornerOf(drawing: Drawing, stroke?: Stroke): Square {
    const { corner, drawing: before = drawing } = this.view;
    const sizeOf = ({ rows }: Drawing): Square => [rows.length, rows[0]?.length ?? 0];
    const size = sizeOf(drawing);
    // The corner goes up or left with a stroke, as far as the board has grown.
    const follow = ({ squares }: Stroke, axis: 0 | 1) => {
      const growth = size[axis] - sizeOf(before)[axis];
      return Math.min(corner[axis], Math.max(corner[axis] - growth, Math.min(...squares.map((at) => at[axis]))));
    };
    const found: Square = stroke ? [follow(stroke, 0), follow(stroke, 1)] : (this.corners.get(size.join()) ?? corner);
    this.corners.set(size.join(), found);
    return found;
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
