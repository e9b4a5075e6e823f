import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../errors";
import type { Position, Solution, Square } from "../../protocol";
import type { Queue } from "../../queue";
import { letterAt, same } from "../frame";
import type { GameView, PlayAction } from "../messages";
import type { Keepsakes } from "./keepsakes";
import type { Level } from "./level";
import { Timeline } from "./timeline";
import { Wait } from "./wait";

const AUTOPLAY_MS = 140;
const SPEEDS = [0.25, 0.5, 1, 2, 4, 10];
/** A route is shown in so many pictures at most, so that a long one holds up nothing. */
const ROUTE_FRAMES = 12;
const ROUTE_FRAME_MS = 30;
/** How long a step may hold up the keys behind it while the solver thinks. */
const PATIENCE_MS = 2000;
const CHANGED = { text: "The level has changed, so the game starts again." };
/** Any other action stops a game that plays by itself. */
const WHILE_AUTOPLAYING: PlayAction[] = ["hint", "slower", "faster"];

/** Turns keys and clicks into positions. */
export class Game {
  private readonly state: Pick<GameView, "position" | "showHint" | "autoplaying" | "held" | "notice" | "error"> = {
    showHint: false,
    autoplaying: false,
  };
  private timeline = new Timeline();
  private readonly verdict = new Wait();
  private nextAutoplay: NodeJS.Timeout | undefined;
  /** Where the slider is now. It may have moved on before a task for it comes up. */
  private sought: number | undefined;
  /** Whether the button went down on a box that was held already, so that a click lets go of it. */
  private wasHeld = false;

  constructor(
    private readonly level: Level,
    private readonly keepsakes: Keepsakes,
    private readonly queue: Queue,
    private readonly show: () => void,
  ) {}

  get view(): GameView {
    const { line, watched, canUndo, canRedo } = this.timeline;
    return { kind: "play", ...this.state, speed: this.keepsakes.speed, length: line.length, watched, canUndo, canRedo };
  }

  press(action: PlayAction): void {
    this.act(() => this.perform(action), action);
  }

  /** The button goes down: it picks up a box, or sends the held one or the player to the square. */
  pressOn(square: Square): void {
    this.enqueue(async () => {
      const { held, position } = this.state;
      this.interrupt();
      if (position && /[B*]/.test(letterAt(position.rows, square))) {
        const reach = await this.level.reach(this.timeline.moves, square);
        this.wasHeld = held !== undefined && same(held.box, square);
        this.state.held = reach.length > 0 ? { box: square, reach } : undefined;
        this.state.notice = reach.length > 0 ? undefined : { text: "That box cannot be pushed from here." };
      } else {
        await this.travel(square, held?.box);
      }
    });
  }

  /** The button comes up, which ends the drag of a box. */
  releaseOn(square: Square): void {
    this.enqueue(async () => {
      const { held } = this.state;
      if (held && !same(held.box, square)) {
        this.interrupt();
        await this.travel(square, held.box);
      } else if (this.wasHeld) {
        this.state.held = undefined;
      }
    });
  }

  seek(moves: number): void {
    this.sought = moves;
    this.act(async () => {
      const { sought } = this;
      this.sought = undefined;
      if (sought !== undefined) {
        await this.go(this.timeline.line.slice(0, sought), "slider");
      }
    });
  }

  watch(solution: Solution): void {
    this.act(async () => {
      this.timeline.watch(solution);
      this.state.autoplaying = true;
      await this.look();
    });
  }

  refuse(error: unknown): void {
    this.act(() => Promise.reject(error as Error));
  }

  /** Asks for the position again, since the text or the limits may have changed. */
  refresh(): void {
    this.enqueue(() => this.look());
  }

  pause(): void {
    this.interrupt();
    this.verdict.cancel();
  }

  private interrupt(): void {
    this.state.autoplaying = false;
    this.state.notice = this.state.held = undefined;
  }

  private act(task: () => Promise<void> | undefined, action?: PlayAction): void {
    this.enqueue(() => {
      const { autoplaying } = this.state;
      this.interrupt();
      this.state.autoplaying =
        action === "autoplay" ? !autoplaying : autoplaying && WHILE_AUTOPLAYING.some((kept) => kept === action);
      return task();
    });
  }

  private enqueue(task: () => Promise<void> | undefined): void {
    this.queue.add(async () => {
      clearTimeout(this.nextAutoplay);
      await task()?.catch((error: unknown) => {
        this.state.notice = { text: messageOf(error), isRefusal: true };
      });
      this.show();
      if (this.state.autoplaying) {
        this.nextAutoplay = setTimeout(() => {
          this.enqueue(() => (this.state.autoplaying ? this.step("autoplay") : undefined));
        }, AUTOPLAY_MS / this.keepsakes.speed);
      }
    });
  }

  private perform(action: PlayAction): Promise<void> | undefined {
    const { moves, line } = this.timeline;
    switch (action) {
      case "undo":
      case "redo":
        this.timeline[action]();
        return this.go(this.timeline.moves);
      case "restart":
        return this.go("");
      case "back":
        return this.go(moves.slice(0, -1));
      case "forward":
        return this.go(line.slice(0, moves.length + 1));
      case "step":
        return this.step();
      case "store":
        return this.store();
      case "hint":
        this.state.showHint = !this.state.showHint;
        return;
      case "slower":
      case "faster":
        this.keepsakes.speed =
          SPEEDS[SPEEDS.indexOf(this.keepsakes.speed) + (action === "faster" ? 1 : -1)] ?? this.keepsakes.speed;
        return;
      case "autoplay":
      case "letGo":
        return;
      default:
        return this.go(moves + action.charAt(0));
    }
  }

  private async travel(to: Square, box?: Square): Promise<void> {
    const { moves } = this.timeline;
    const route = await this.level.route(moves, to, box);
    if (route === null) {
      this.state.notice = box && { text: "That box cannot get there from here." };
      return;
    }
    const run = crypto.randomUUID();
    const stride = Math.ceil(route.length / ROUTE_FRAMES);
    for (let done = stride; done < route.length; done += stride) {
      await this.go(moves + route.slice(0, done), run);
      // The level has changed, or a push on the way has solved it.
      if (this.timeline.moves !== moves + route.slice(0, done)) {
        return;
      }
      this.show();
      await delay(ROUTE_FRAME_MS);
    }
    await this.go(moves + route, run);
  }

  private async go(moves: string, run?: string): Promise<void> {
    const { timeline } = this;
    await this.look(moves);
    const { position, error } = this.state;
    if (position && !error && timeline === this.timeline) {
      timeline.go(position.moves, run);
      this.level.bookmark.confirm();
      this.keepsakes.lastPlayed = { start: position.start, moves: position.moves };
    }
  }

  /** If the board has turned out to be another, it shows that board's own game. */
  private async look(moves = this.timeline.moves): Promise<void> {
    this.verdict.cancel();
    try {
      const position = await this.level.position(moves);
      const timeline = this.keepsakes.gameOn(position.start);
      if (timeline !== this.timeline) {
        const isLost = this.timeline.moves !== "" && timeline.moves === "";
        this.interrupt();
        this.state.notice = isLost ? CHANGED : undefined;
        this.timeline = timeline;
        if (moves !== timeline.moves) {
          await this.look();
          return;
        }
      }
      this.state.position = position;
      this.state.error = undefined;
      if (!position.settled) {
        this.awaitVerdict(position);
      }
    } catch (error) {
      this.state.error = messageOf(error);
      this.interrupt();
    }
  }

  private awaitVerdict({ moves, start }: Position): void {
    this.verdict.expect(
      (wait) => this.level.position(moves, wait),
      (position) => {
        if (isDeepStrictEqual(position.start, start)) {
          this.state.position = position;
          this.show();
        }
      },
    );
  }

  /** The next move of the solution that is being watched, or else of the solver's. */
  private get nextMove(): string | undefined {
    const { moves, line, watched } = this.timeline;
    return (watched === undefined ? undefined : line[moves.length]) ?? this.state.position?.next?.moves[0];
  }

  private async step(run?: string): Promise<void> {
    const { moves, line, watched } = this.timeline;
    // A saved game need not finish, and the solver does not take over by itself.
    if (run && watched !== undefined && moves === line) {
      this.state.autoplaying = false;
      return;
    }
    if (this.nextMove === undefined) {
      await Promise.race([this.verdict.arrival, delay(PATIENCE_MS, undefined, { ref: false })]);
    }
    const { nextMove } = this;
    if (nextMove !== undefined) {
      await this.go(moves + nextMove, run);
    }
    const { position } = this.state;
    this.state.autoplaying &&= nextMove === undefined ? position?.settled === false : position?.state !== "solved";
    // The hint says that no solution is known, and shows the one that is found.
    this.state.showHint ||= nextMove === undefined && position?.state === "playing";
  }

  private async store(): Promise<void> {
    // The line may be another level's now.
    if (!this.state.error) {
      await this.level.storeSolution(this.timeline.moves);
      this.state.notice = { text: "Stored with the level." };
    }
  }
}
