import type { Range } from "vscode-languageserver-protocol";
import { messageOf, UneditableError } from "../../errors";
import { type Drawing, type Patch, RESHAPINGS, type Square } from "../../protocol";
import type { Queue } from "../../queue";
import { countedFrom, type Frame, frameRound, minus, plus } from "../frame";
import type { DrawAction, Gesture, SketchView, Stroke } from "../messages";
import { History } from "./history";
import type { Keepsakes } from "./keepsakes";
import type { Level, Offer } from "./level";
import { blockOf, carrying, clearing, erasing, moving, regionsOf } from "./patches";
import { caretOn, rangeOf } from "./ranges";
import { Wait } from "./wait";

/** Turns gestures into edits of the text, and the text into what the page draws. */
export class Sketch {
  readonly history: History;
  /** The rectangle of the sheet that the designer has selected. */
  selection: Frame | undefined;
  private readonly state: Pick<SketchView, "drawing" | "corner" | "strokeId" | "walls" | "notice" | "error"> = {
    corner: [0, 0],
  };
  private readonly verdict = new Wait();
  private readonly mapping = new Wait();
  /** Where the board lay at each size, so that undoing its growth moves no tile on the sheet. */
  private readonly corners = new Map<string, Square>();

  constructor(
    private readonly level: Level,
    private readonly keepsakes: Keepsakes,
    private readonly queue: Queue,
    private readonly show: () => void,
  ) {
    this.history = new History(level.host);
  }

  get view(): SketchView {
    const { history, keepsakes } = this;
    const undoing = { canUndo: history.can("undo"), canRedo: history.can("redo") };
    return { kind: "draw", ...this.state, ...undoing, clipboard: keepsakes.clipboard };
  }

  stroke({ id, gesture }: Stroke): void {
    this.act(() => this.onDrawing(({ rows }) => this.make(gesture, rows)), id);
  }

  press(action: DrawAction): void {
    this.act(async () => {
      if (action === "undo" || action === "redo") {
        await this.history.take(action);
      } else if (action === "map") {
        this.state.walls = this.state.walls ? undefined : [];
      } else {
        await this.onDrawing((drawing) => this.reshape(RESHAPINGS[action], drawing));
      }
    });
  }

  /** Takes an offer as if it were a stroke, and says what it has done. */
  take(offer: Offer, report: string): void {
    this.act(async () => {
      await this.accept(offer);
      this.state.notice = { text: report };
    });
  }

  refuse(error: unknown): void {
    this.act(() => Promise.reject(error as Error));
  }

  refresh(): void {
    this.queue.add(async () => {
      await this.look();
      this.show();
    });
  }

  pause(): void {
    this.verdict.cancel();
    this.mapping.cancel();
  }

  /** Where a square of the sheet is written, if it is. */
  placeOf(square: Square): [line: number, character: number] | undefined {
    const [row, column] = minus(square, this.state.corner);
    return this.state.drawing?.places[row]?.[column];
  }

  /** What an aid is to work on: the selection, or else the whole board. */
  get range(): Range {
    const { drawing, corner } = this.state;
    if (drawing && this.selection) {
      return rangeOf(drawing, countedFrom(this.selection, corner));
    }
    return caretOn(drawing ?? { places: [], line: this.level.bookmark.last.line });
  }

  private act(action: () => Promise<void>, strokeId?: string): void {
    this.queue.add(async () => {
      this.pause();
      this.history.catchUp();
      this.state.notice = undefined;
      const { corner } = this.state;
      await action().catch((error: unknown) => {
        this.state.notice = { text: messageOf(error), isRefusal: true };
      });
      await this.look(corner !== this.state.corner);
      this.state.strokeId = strokeId ?? this.state.strokeId;
      this.show();
    });
  }

  /** Works on the drawing as the text has it now, and again if another edit comes first. */
  private async onDrawing(work: (drawing: Drawing) => Promise<void>): Promise<void> {
    const { host } = this.level;
    const { version } = host;
    if (this.state.error || this.state.drawing?.version !== version) {
      await this.look();
    }
    // The line may be another level's now.
    if (this.state.error || !this.state.drawing) {
      return;
    }
    try {
      await work(this.state.drawing);
      this.level.bookmark.confirm();
    } catch (error) {
      if (error instanceof UneditableError || host.version === version) {
        throw error;
      }
      await this.onDrawing(work);
    }
  }

  private async make(gesture: Gesture, rows: string[]): Promise<void> {
    const onBoard = (square: Square) => minus(square, this.state.corner);
    const areaOf = ({ area }: { area: Frame }) => countedFrom(area, this.state.corner);
    switch (gesture.kind) {
      case "paint":
      case "fill": {
        const given = gesture.squares.map(onBoard);
        const squares = gesture.kind === "fill" ? regionsOf(rows, given) : given;
        if (gesture.ink === "eraser") {
          return this.lay(erasing(squares));
        }
        this.history.addStroke(await this.level.paint(gesture.ink, squares));
        const { top, left } = frameRound([[0, 0], ...squares]);
        this.state.corner = plus(this.state.corner, [top, left]);
        return;
      }
      case "carry":
        return this.lay(carrying(rows, gesture.piece, onBoard(gesture.from), onBoard(gesture.to)));
      case "move":
        return this.lay(moving(rows, areaOf(gesture), gesture.by));
      case "paste": {
        const [row, column] = onBoard(gesture.corner);
        return this.lay({ row, column, rows: this.keepsakes.clipboard ?? [] });
      }
      default:
        if (gesture.kind !== "clear") {
          this.keepsakes.clipboard = blockOf(rows, areaOf(gesture));
        }
        return gesture.kind === "copy" ? undefined : this.lay(clearing(rows, areaOf(gesture)));
    }
  }

  private async lay(patch: Patch): Promise<void> {
    const { applied, origin } = await this.level.patch(patch);
    this.history.addStroke(applied);
    this.state.corner = minus(this.state.corner, origin);
  }

  private async reshape(title: string, drawing: Drawing): Promise<void> {
    const offers = await this.level.offers("refactor.rewrite", caretOn(drawing));
    const offer = offers.find((listed) => listed.title === title);
    if (!offer && title === RESHAPINGS.crop) {
      throw new Error(/[S+]/.test(drawing.rows.join()) ? "There is nothing to crop." : "Place the player first.");
    } else if (!offer) {
      throw new Error(
        drawing.label === null ? "Finish the level first." : "The board cannot be written that way round.",
      );
    }
    await this.accept(offer);
  }

  private async accept(offer: Offer): Promise<void> {
    this.history.addStroke(await offer.take());
    this.level.bookmark.confirm();
  }

  /** `isPlaced` says that the edit just made has told where the board now lies. */
  private async look(isPlaced = false): Promise<void> {
    this.pause();
    try {
      const drawing = await this.level.drawing();
      const size = [drawing.rows.length, drawing.rows[0]?.length].join();
      this.state.corner = (isPlaced ? undefined : this.corners.get(size)) ?? this.state.corner;
      this.corners.set(size, this.state.corner);
      this.state.walls &&= drawing.version === this.state.drawing?.version ? this.state.walls : [];
      this.state.drawing = drawing;
      this.state.error = undefined;
      if (!drawing.settled) {
        this.awaitVerdict(drawing);
      }
      if (this.state.walls) {
        this.fillMap();
      }
    } catch (error) {
      this.state.error = messageOf(error);
    }
    this.history.catchUp();
  }

  private awaitVerdict({ version }: Drawing): void {
    this.verdict.expect(
      (wait) => this.level.drawing(wait),
      (drawing) => {
        if (drawing.version === version) {
          this.state.drawing = drawing;
          this.show();
        }
      },
    );
  }

  /** The server holds back a map that is not settled for a moment, so this does not spin. */
  private fillMap(): void {
    this.mapping.expect(
      (cancel) => this.level.whatIf(cancel),
      (map) => {
        if (map && this.level.host.version === this.state.drawing?.version) {
          this.state.walls = map.squares;
          this.show();
          if (!map.settled) {
            this.fillMap();
          }
        }
      },
    );
  }
}
