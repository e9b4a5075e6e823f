/** Such as `5 moves · 1 push`. */
export function tallyOf({ moves, pushes }: { moves: string; pushes: number }): string {
  return `${counted(moves.length, "move", "moves")} · ${counted(pushes, "push", "pushes")}`;
}

/** Says what an offer that was taken has done. */
export function reportOf({ title }: { title: string }): string {
  return `${title
    .replace(/^Wall in/, "Walled in")
    .replace(/^Add/, "Added")
    .replace(/^Move/, "Moved")}.`;
}

function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}
