// The pack that soko has put in the page. `mod.rs` writes it.
import { element } from "./elements.js";

/**
 * @typedef {object} Level
 * @property {string | null} title
 * @property {string | null} author
 * @property {string[]} rows S/B/T tiles, with a space outside the level. All rows are as long.
 * @property {{ moves: string, pushes: number, isFewest: boolean } | null} par The best solution known.
 */

/** @typedef {{ title: string, author: string | null, about: string[], levels: Level[] }} Pack */

/** @type {unknown} */
const parsedPack = JSON.parse(element("#pack").textContent);
export const pack = /** @type {Pack} */ (parsedPack);

/** @param {Level} level */
export function nameOf(level, index = pack.levels.indexOf(level)) {
  const title = level.title?.trim() ?? "";
  return /^\d*$/.test(title) ? `Level ${title || index + 1}` : title;
}
