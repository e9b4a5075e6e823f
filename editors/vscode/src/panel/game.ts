import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../errors";
import type { Level } from "../level";
import type { Position } from "../protocol";
import type { GameView, PlayAction } from "./messages";
import type { Queue } from "../queue";
import { Verdict } from "./verdict";

const AUTOPLAY_MS = 140;
/** How long a step may hold up the keys behind it while the solver thinks. */
const PATIENCE_MS = 2000;
const CHANGED = "The level has changed, so the game starts again.";

/** Some moves, and the board that they were made on. */
export type Played = Pick<Position, "start" | "moves">;

/** Turns key presses into positions. */
export class Game {
  private readonly view: GameView = { kind: "play", showHint: false, autoplaying: false };
  private readonly verdict = new Verdict();
  private nextAutoplay: NodeJS.Timeout | undefined;

  constructor(
    private readonly level: Level,
    private readonly queue: Queue,
    private readonly show: (view: GameView) => void,
    /** It outlasts an edit of the level until the next move, so undoing the edit brings the game back. */
    public played: Played = { start: [], moves: "" },
  ) {}

  press(action: PlayAction): void {
    this.enqueue(() => {
      this.view.notice = undefined;
      this.view.autoplaying =
        action === "autoplay" ? !this.view.autoplaying : action === "hint" && this.view.autoplaying;
      return this.perform(action);
    });
  }

  /** Asks for the position again, since the text or the limits may have changed. */
  refresh(): void {
    this.enqueue(() => this.look(this.played));
  }

  pause(): void {
    this.view.autoplaying = false;
    this.view.notice = undefined;
    this.verdict.cancel();
  }

  private get moves(): string {
    return this.view.position?.moves ?? "";
  }

  private get bestMove(): string | undefined {
    return this.view.position?.next?.moves[0];
  }

  private enqueue(task: () => Promise<void> | undefined): void {
    this.queue.add(async () => {
      clearTimeout(this.nextAutoplay);
      await task();
      this.show(this.view);
      if (this.view.autoplaying) {
        this.nextAutoplay = setTimeout(() => {
          this.enqueue(() => (this.view.autoplaying ? this.step() : undefined));
        }, AUTOPLAY_MS);
      }
    });
  }

  private perform(action: PlayAction): Promise<void> | undefined {
    switch (action) {
      case "undo":
        return this.go(this.moves.slice(0, -1));
      case "restart":
        return this.go("");
      case "step":
        return this.step();
      case "store":
        return this.store();
      case "hint":
        this.view.showHint = !this.view.showHint;
        return;
      case "autoplay":
        return;
      default:
        return this.go(this.moves + action.charAt(0));
    }
  }

  private async go(moves: string): Promise<void> {
    await this.look({ start: this.view.position?.start ?? [], moves });
    const { position, error } = this.view;
    if (position && !error) {
      this.played = { start: position.start, moves: position.moves };
      this.level.bookmark.confirm();
    }
  }

  private async look({ start, moves }: Played): Promise<void> {
    this.verdict.cancel();
    try {
      let position = await this.level.position(moves);
      if (moves !== "" && !isDeepStrictEqual(position.start, start)) {
        position = await this.level.position("");
        this.view.notice = CHANGED;
      } else if (this.view.notice === CHANGED) {
        this.view.notice = undefined;
      }
      this.view.position = position;
      this.view.error = undefined;
      if (!position.settled) {
        this.awaitVerdict(position);
      }
    } catch (error) {
      this.view.error = messageOf(error);
      this.view.autoplaying = false;
    }
  }

  private awaitVerdict({ moves, start }: Position): void {
    this.verdict.expect(
      (wait) => this.level.position(moves, wait),
      (position) => {
        if (isDeepStrictEqual(position.start, start)) {
          this.view.position = position;
          this.show(this.view);
        }
      },
    );
  }

  private async step(): Promise<void> {
    if (this.bestMove === undefined) {
      await Promise.race([this.verdict.arrival, delay(PATIENCE_MS)]);
    }
    const move = this.bestMove;
    if (move !== undefined) {
      this.view.notice = undefined;
      await this.go(this.moves + move);
      return;
    }
    const { position } = this.view;
    this.view.autoplaying &&= position?.settled === false;
    // The hint says that no solution is known, and shows the one that is found.
    this.view.showHint ||= position?.state === "playing";
  }

  private async store(): Promise<void> {
    // The line may be another level's now.
    if (this.view.error) {
      return;
    }
    this.view.notice = await this.level.storeSolution(this.moves).then(() => "Stored with the level.", messageOf);
  }
}
