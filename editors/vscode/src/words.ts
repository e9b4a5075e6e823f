/** Such as `5 moves · 1 push`. */
export function tallyOf({ moves, pushes }: { moves: string; pushes: number }): string {
  return `${counted(moves.length, "move", "moves")} · ${counted(pushes, "push", "pushes")}`;
}

function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}
