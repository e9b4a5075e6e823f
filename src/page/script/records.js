// The player's best results. They are kept by board, so they outlast a new title, order or file.
/** @import { Level } from "./pack.js" */
/** @import { Score } from "./words.js" */

/**
 * The results of this visit, since a browser may refuse to store them.
 * @type {Map<Level, Score>}
 */
const bestOfVisit = new Map();

/**
 * @param {Level} level
 * @returns {Score | undefined}
 */
export function bestOf(level) {
  const stored = storedBest(level);
  const ofVisit = bestOfVisit.get(level);
  return ofVisit && isBetter(ofVisit, stored) ? ofVisit : stored;
}

/**
 * Tells whether the score beats an earlier one.
 * @param {Level} level
 * @param {Score} score
 */
export function record(level, score) {
  const earlier = bestOf(level);
  if (!isBetter(score, earlier)) {
    return false;
  }
  bestOfVisit.set(level, score);
  try {
    localStorage.setItem(storageKey(level), `${score.pushes} ${score.moves}`);
  } catch {
    // The result then lasts as long as the page is open.
  }
  return earlier !== undefined;
}

/** @param {Level} level */
function storedBest(level) {
  try {
    const counts = /^(\d+) (\d+)$/.exec(localStorage.getItem(storageKey(level)) ?? "");
    return counts ? { pushes: Number(counts[1]), moves: Number(counts[2]) } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Score} score
 * @param {Score | undefined} other
 */
function isBetter(score, other) {
  return !other || (score.pushes - other.pushes || score.moves - other.moves) < 0;
}

/**
 * The board without the walls round it, which a conversion may add. Pages that are already out
 * there have stored results under this key, so it must not change.
 * @param {Level} level
 */
function storageKey({ rows }) {
  const walled = rows.map((row) => row.replaceAll(" ", "#"));
  const starts = walled.map((row) => row.search(/[^#]/));
  const left = Math.min(...starts.filter((start) => start >= 0));
  const top = starts.findIndex((start) => start >= 0);
  const bottom = starts.findLastIndex((start) => start >= 0);
  const cropped = walled.slice(top, bottom + 1).map((row) => row.slice(left, row.search(/[^#]#*$/) + 1));
  return `soko best ${cropped.join("/")}`;
}
