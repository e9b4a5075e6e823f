// The words and the buttons round the board.
/** @import { Game } from "./game.js" */
/** @import { Level } from "./pack.js" */
/** @import { Play } from "./play.js" */
import { element, setText } from "./elements.js";
import { DIRECTIONS } from "./game.js";
import { nameOf, pack } from "./pack.js";
import { bestOf } from "./records.js";
import { counted, parName, pushCount, tally } from "./words.js";

const DIRECTION_NAMES = { l: "Left", u: "Up", r: "Right", d: "Down" };

/** @param {Level} level */
export function showLevel(level) {
  const { author, par } = level;
  const number = pack.levels.indexOf(level) + 1;
  const isLast = number === pack.levels.length;
  document.title = `${nameOf(level)} · ${pack.title}`;
  setText("#title", nameOf(level));
  setText("#credit", author ? `By ${author} · ${pack.title}` : pack.title);
  setText("#number", `${number}/${pack.levels.length}`);
  setText("#par", par ? `${parName(par)}: ${pushCount(par.pushes)}` : "");
  setText("#onward span", isLast ? "All levels" : "Next level");
  setEnabled("previous", number > 1);
  setEnabled("next", !isLast);
  button("watch").toggleAttribute("hidden", !par?.moves);
  showBest(level);
}

/** @param {Level} level */
export function showBest(level) {
  const best = bestOf(level);
  setText("#best", best ? `Your best: ${tally(best)}` : "");
}

/** @param {Play} play */
export function showStatus(play) {
  const { timeline, camera, isWatching, isWon } = play;
  document.body.dataset.state = isWatching ? "watching" : isWon ? "solved" : "playing";
  setText("#tally", tally(timeline.score));
  setText("#verdict", isWon ? "Solved" : "");
  setText("#praise", isWon ? praise(play) : "");
  setText("#surroundings", isWon || play.isRunning ? "" : surroundings(timeline.game));
  setEnabled("undo", timeline.canUndo);
  setEnabled("redo", timeline.canRedo);
  setEnabled("restart", timeline.made > 0);
  button("watch").setAttribute("aria-pressed", String(isWatching));
  button("pause").setAttribute("aria-label", play.isRunning ? "Pause" : "Play");
  button("zoom").setAttribute("aria-pressed", String(camera.isZoomed));
  button("zoom").toggleAttribute("hidden", !camera.canZoom);
  Object.assign(element("#slider"), { max: timeline.moves.length, value: timeline.made });
}

/** @param {Play} play */
function praise({ level: { par }, timeline, hasBeatenBest }) {
  const excess = par ? timeline.game.pushes - par.pushes : undefined;
  if (excess === 0) {
    return par?.isFewest ? "In the fewest pushes!" : "As good as the best known!";
  }
  if (excess === undefined) {
    return hasBeatenBest ? "That is your best yet!" : "Every box is home.";
  }
  if (excess < 0) {
    return "Better than the best known!";
  }
  return `${pushCount(excess)} over ${par?.isFewest ? "par" : "the best known"}${hasBeatenBest ? ", your best yet" : ""}.`;
}

/**
 * The position, for a screen reader.
 * @param {Game} game
 */
function surroundings(game) {
  const { row, column } = game.placeOf(game.player);
  const neighbours = DIRECTIONS.map((direction) => {
    const square = game.player + game.offsets[direction];
    const pieces = [game.hasBox(square) && "box", game.hasTarget(square) && "target"].filter(Boolean).join(" on ");
    return `${DIRECTION_NAMES[direction]} ${game.isFloor(square) ? pieces || "floor" : "wall"}.`;
  });
  const left = counted(game.looseBoxes, "box", "boxes");
  return `Row ${row + 1}, column ${column + 1}. ${neighbours.join(" ")} ${left} to go.`;
}

/** @param {string} action */
function button(action) {
  return element(`[data-action="${action}"]`);
}

/**
 * A button that is off can still have the focus, so the keyboard does not lose its place.
 * @param {string} action
 * @param {boolean} isEnabled
 */
function setEnabled(action, isEnabled) {
  button(action).setAttribute("aria-disabled", String(!isEnabled));
}
