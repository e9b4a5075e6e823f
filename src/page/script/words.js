// Counts, in words.

/** @typedef {{ pushes: number, moves: number }} Score */

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export function counted(count, one, several) {
  return `${count} ${count === 1 ? one : several}`;
}

/** @param {number} count */
export function pushCount(count) {
  return counted(count, "push", "pushes");
}

/**
 * Only a count that is proved the fewest is called par.
 * @param {{ isFewest: boolean }} par
 */
export function parName({ isFewest }) {
  return isFewest ? "Par" : "Best known";
}

/** @param {Score} score */
export function tally({ pushes, moves }) {
  return `${counted(moves, "move", "moves")} · ${pushCount(pushes)}`;
}
