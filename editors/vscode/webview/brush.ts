import type { Stroke } from "../src/panel/messages";
import type { Square, Tile } from "../src/protocol";
import { send } from "./extension";
import { minus, plus, same } from "./frame";

/** Gathers squares into strokes, and keeps each stroke until the extension has dealt with it. */
export class Brush {
  tile: Tile = "wall";
  private current: Stroke | undefined;
  private sent: Stroke[] = [];

  get isDown(): boolean {
    return this.current !== undefined;
  }

  get isWaiting(): boolean {
    return this.sent.length > 0;
  }

  /** The strokes that the board does not show yet. */
  get wet(): Stroke[] {
    return this.current ? [...this.sent, this.current] : this.sent;
  }

  putDown(square: Square, tile = this.tile): void {
    this.current ??= { id: crypto.randomUUID(), tile, squares: [square] };
  }

  /** Drags the stroke on in a straight line, since a quick pointer skips squares. */
  dragTo(to: Square): void {
    const from = this.current?.squares.at(-1);
    if (!this.current || !from) {
      return;
    }
    const [down, right] = minus(to, from);
    const steps = Math.max(Math.abs(down), Math.abs(right));
    for (let step = 1; step <= steps; step++) {
      const square = plus(from, [Math.round((down * step) / steps), Math.round((right * step) / steps)]);
      // There is one player, and it follows the brush.
      const before = this.current.tile === "player" ? [] : this.current.squares;
      this.current.squares = [...before.filter((other) => !same(other, square)), square];
    }
  }

  lift(): void {
    if (this.current) {
      send({ kind: "paint", stroke: this.current });
      this.sent.push(this.current);
      this.current = undefined;
    }
  }

  cancel(): void {
    this.current = undefined;
  }

  /** Forgets the strokes up to this one. */
  dry(id?: string): void {
    this.sent = this.sent.slice(this.sent.findIndex((stroke) => stroke.id === id) + 1);
  }

  clean(): void {
    this.cancel();
    this.sent = [];
  }
}
