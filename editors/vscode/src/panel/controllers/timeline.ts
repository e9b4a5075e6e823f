import type { Solution } from "../../protocol";

interface Moment {
  moves: string;
  line: string;
  watched?: string;
}

/** The moves on one board, with the ways back and forth through them. */
export class Timeline {
  private now: Moment;
  private readonly past: Moment[] = [];
  private future: Moment[] = [];
  private lastRun: string | undefined;

  constructor(moves = "") {
    this.now = { moves, line: moves };
  }

  get moves(): string {
    return this.now.moves;
  }

  /** The longest game that these moves are known to be the start of. */
  get line(): string {
    return this.now.line;
  }

  /** The title of the solution that the line is. */
  get watched(): string | undefined {
    return this.now.watched;
  }

  get canUndo(): boolean {
    return this.past.length > 0 || this.moves !== "";
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Each call is one undo, but for calls in a row that name the same `run`, such as a drag of the slider. */
  go(moves: string, run?: string): void {
    if (moves !== this.moves) {
      this.record(run);
      this.arriveAt({ moves, line: moves });
    }
  }

  watch({ title, moves }: Solution): void {
    this.record();
    this.now = { moves: "", line: moves, watched: title };
  }

  /** A game that was restored has no past, and is undone a move at a time. */
  undo(): void {
    if (this.canUndo) {
      this.future.push(this.now);
      this.arriveAt(this.past.pop() ?? { ...this.now, moves: this.moves.slice(0, -1) });
      this.lastRun = undefined;
    }
  }

  redo(): void {
    const next = this.future.pop();
    if (next) {
      this.past.push(this.now);
      this.arriveAt(next);
    }
  }

  private record(run?: string): void {
    if (run === undefined || run !== this.lastRun) {
      this.past.push(this.now);
    }
    this.future = [];
    this.lastRun = run;
  }

  private arriveAt(moment: Moment): void {
    this.now = this.line.startsWith(moment.moves) ? { ...this.now, moves: moment.moves } : moment;
  }
}
