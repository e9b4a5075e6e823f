// What a drag comes to, by the tool and by what it starts on. The pointer and Shift with the arrows both drag.
import { contains, type Frame, frameRound, minus, plus, same, squaresOf } from "../src/panel/frame";
import type { Gesture, Ink } from "../src/panel/messages";
import type { Square, Tile } from "../src/protocol";
import type { Tools } from "./tools";

/** What is there as a drag starts. */
export interface Start {
  tools: Tools;
  square: Square;
  letter: string;
  /** Where the board lies on the sheet. */
  board: Frame;
  selection?: Frame;
}

export type Outcome = Gesture | { kind: "select"; area: Frame };

export class Drag {
  /** The squares that it has passed over, the latest last. */
  private path: Square[];
  private to: Square;

  constructor(private readonly start: Start) {
    this.to = start.square;
    this.path = [start.square];
  }

  /** Goes on in a straight line, since a quick pointer skips squares. */
  moveTo(square: Square): void {
    const squares = [...this.path, ...line(this.to, square)];
    this.path = [...new Map(squares.map((passed) => [passed.join(), passed])).values()];
    this.to = square;
  }

  get outcome(): Outcome {
    const { tools, square: from, selection } = this.start;
    const { to } = this;
    const { ink, shape } = tools;
    const area = frameRound([from, to]);
    if (shape === "select") {
      const isMove = selection && contains(selection, from) && !same(from, to);
      return isMove ? { kind: "move", area: selection, by: minus(to, from) } : { kind: "select", area };
    }
    const piece = shape === "brush" ? pieceToCarry(this.start.letter, ink) : undefined;
    if (piece && this.path.length > 1) {
      return { kind: "carry", piece, from, to };
    }
    // There is one player, and it follows the pointer.
    if (ink === "player") {
      return { kind: "paint", ink, squares: [to] };
    }
    const isInner = (square: Square) => square.every((at, axis) => at !== from[axis] && at !== to[axis]);
    const squares = {
      brush: () => this.path,
      line: () => line(from, to),
      // A rectangle of wall is a room.
      rectangle: () => squaresOf(area).filter((square) => ink !== "wall" || !isInner(square)),
      fill: () => [to],
    }[shape]();
    return { kind: shape === "fill" ? "fill" : "paint", ink, squares: this.withTwins(squares) };
  }

  private withTwins(squares: Square[]): Square[] {
    const { top, left, height, width } = this.start.board;
    const twins = this.start.tools.twinning.twins.flatMap(([flipsRows, flipsColumns]) =>
      squares.map(([row, column]): Square => [
        flipsRows ? 2 * top + height - 1 - row : row,
        flipsColumns ? 2 * left + width - 1 - column : column,
      ]),
    );
    return [...squares, ...twins];
  }
}

/** A target under another piece is taken only with the target picked. The eraser and floor rub pieces out. */
function pieceToCarry(letter: string, ink: Ink): Tile | undefined {
  if (ink === "eraser" || ink === "floor") {
    return undefined;
  }
  if (letter === "T" || (ink === "target" && /[*+]/.test(letter))) {
    return "target";
  }
  return /[B*]/.test(letter) ? "box" : /[S+]/.test(letter) ? "player" : undefined;
}

function line(from: Square, to: Square): Square[] {
  const [down, right] = minus(to, from);
  const steps = Math.max(Math.abs(down), Math.abs(right));
  const along = (distance: number, step: number) => Math.round((distance * step) / Math.max(1, steps));
  return Array.from({ length: steps + 1 }, (_, step) => plus(from, [along(down, step), along(right, step)]));
}
