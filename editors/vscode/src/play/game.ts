import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { messageOf } from "../errors";
import type { Level } from "./level";
import type { Action, Position, View } from "./protocol";

const AUTOPLAY_MS = 140;
/** How long a step may hold up the keys behind it while the solver thinks. */
const PATIENCE_MS = 2000;

/**
 * Turns key presses into positions. Each action starts from the answer to the one before,
 * so they wait in a queue and none is lost or overtaken.
 */
export class Game implements vscode.Disposable {
  private readonly view: View = { showHint: false, autoplaying: false };
  private queue = Promise.resolve();
  private verdict: { cancel: vscode.CancellationTokenSource; arrival: Promise<void> } | undefined;
  private nextAutoplay: NodeJS.Timeout | undefined;
  private disposed = false;

  constructor(
    readonly level: Level,
    private readonly show: (view: View) => void,
  ) {}

  press(action: Action): void {
    this.enqueue(() => {
      this.view.notice = undefined;
      this.view.autoplaying =
        action === "autoplay" ? !this.view.autoplaying : action === "hint" && this.view.autoplaying;
      return this.perform(action);
    });
  }

  /** Asks for the position again, since the text may have changed. */
  refresh(): void {
    this.enqueue(() => this.go(this.moves));
  }

  dispose(): void {
    this.disposed = true;
    this.verdict?.cancel.cancel();
    clearTimeout(this.nextAutoplay);
  }

  private get moves(): string {
    return this.view.position?.moves ?? "";
  }

  private get bestMove(): string | undefined {
    return this.view.position?.next?.moves[0];
  }

  private enqueue(task: () => Promise<void> | undefined): void {
    this.queue = this.queue.then(async () => {
      clearTimeout(this.nextAutoplay);
      await task();
      this.draw();
      if (this.view.autoplaying && !this.disposed) {
        this.nextAutoplay = setTimeout(() => {
          this.enqueue(() => (this.view.autoplaying ? this.step() : undefined));
        }, AUTOPLAY_MS);
      }
    });
  }

  private draw(): void {
    if (!this.disposed) {
      this.show(this.view);
    }
  }

  private perform(action: Action): Promise<void> | undefined {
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
    this.verdict?.cancel.cancel();
    try {
      let position = await this.level.position(moves);
      if (moves !== "" && !isDeepStrictEqual(position.start, this.view.position?.start)) {
        position = await this.level.position("");
        this.view.notice = "The level has changed, so the game starts again.";
      }
      this.view.position = position;
      this.view.problem = undefined;
      this.verdict = position.settled || this.disposed ? undefined : this.askForVerdict(position);
    } catch (error) {
      this.view.problem = messageOf(error);
      this.view.autoplaying = false;
    }
  }

  private askForVerdict({ moves, start }: Position): Game["verdict"] {
    const cancel = new vscode.CancellationTokenSource();
    const answer = this.level.position(moves, cancel.token).then(
      (position) => {
        if (!cancel.token.isCancellationRequested && isDeepStrictEqual(position.start, start)) {
          this.view.position = position;
          this.draw();
        }
      },
      // Cancelled, or the next move will meet the same fault and show it.
      () => undefined,
    );
    return { cancel, arrival: Promise.race([answer, delay(PATIENCE_MS)]) };
  }

  private async step(): Promise<void> {
    if (this.bestMove === undefined) {
      await this.verdict?.arrival;
    }
    const move = this.bestMove;
    if (move !== undefined) {
      this.view.notice = undefined;
      await this.go(this.moves + move);
      return;
    }
    const { position } = this.view;
    this.view.autoplaying &&= position?.settled === false;
    this.view.notice = position?.state === "playing" ? "No solution is known from here yet." : undefined;
  }

  private async store(): Promise<void> {
    this.view.notice = await this.level
      .storeSolution(this.moves)
      .then(() => "Stored as the level’s solution.", messageOf);
  }
}
