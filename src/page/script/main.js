// Ties the keys, the buttons and the address to the level that is open.
/** @import { Direction } from "./game.js" */
/** @import { Level } from "./pack.js" */
import { element } from "./elements.js";
import { list, listenToList, openList } from "./list.js";
import { pack } from "./pack.js";
import { Play } from "./play.js";
import { listenToPointer } from "./pointer.js";
import { bestOf } from "./records.js";
import { showLevel } from "./status.js";

/** @type {Record<string, Direction>} */
const ARROWS = { arrowleft: "l", arrowup: "u", arrowright: "r", arrowdown: "d" };
/** @type {Record<string, string>} */
const ACTIONS_BY_KEY = {
  u: "undo",
  backspace: "undo",
  "ctrl+z": "undo",
  y: "redo",
  "ctrl+y": "redo",
  "ctrl+shift+z": "redo",
  r: "restart",
  w: "watch",
  " ": "pause",
  z: "zoom",
  j: "list",
  pageup: "previous",
  pagedown: "next",
  enter: "onward",
  escape: "stopWatching",
};

/**
 * The games that were left unfinished, by the index of their level.
 * @type {Map<number, Play>}
 */
const unfinished = new Map();
const firstNotDone = pack.levels.findIndex((level) => !bestOf(level));
let openIndex = indexInAddress() ?? Math.max(0, firstNotDone);
let play = new Play(/** @type {Level} */ (pack.levels[openIndex]));

function indexInAddress() {
  const index = Number(location.hash.slice(1)) - 1;
  return pack.levels[index] ? index : undefined;
}

/** @param {number} index */
function turnTo(index) {
  const level = pack.levels[index];
  if (!level) {
    return;
  }
  play.halt();
  if (play.attempt.made > 0 && !play.attempt.game.isSolved) {
    unfinished.set(openIndex, play);
  }
  openIndex = index;
  play = unfinished.get(index) ?? new Play(level);
  unfinished.delete(index);
  showPlay();
  try {
    history.replaceState(null, "", `#${index + 1}`);
  } catch {
    // A page that is shown inside another app may not change its address.
  }
}

function showPlay() {
  showLevel(play.level);
  play.show();
  element("#stage").focus();
}

/** @param {string} action */
function act(action) {
  switch (action) {
    case "undo":
    case "redo":
    case "restart":
      play.travel((timeline) => {
        timeline[action]();
      });
      break;
    case "watch":
      play.toggleWatching();
      break;
    case "pause":
      play.togglePause();
      break;
    case "zoom":
      play.camera.wantsZoom = !play.camera.isZoomed;
      play.show();
      break;
    case "stopWatching":
      play.stopWatching();
      break;
    case "list":
      play.pause();
      openList(play.level);
      break;
    case "previous":
    case "next":
      turnTo(openIndex + (action === "next" ? 1 : -1));
      break;
    case "onward":
      if (play.isWon) {
        act(openIndex + 1 < pack.levels.length ? "next" : "list");
      }
  }
}

/** @param {KeyboardEvent} event */
function keyOf({ key, ctrlKey, metaKey, shiftKey }) {
  return (ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "") + key.toLowerCase();
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const pressesButton = event.target instanceof HTMLButtonElement && (key === "enter" || key === " ");
  if (list.open || event.altKey || pressesButton) {
    return;
  }
  const direction = ARROWS[key];
  const action = ACTIONS_BY_KEY[key];
  if (direction) {
    event.preventDefault();
    element("#stage").focus();
    play.step(direction);
  } else if (action) {
    event.preventDefault();
    act(action);
  }
});
document.addEventListener("click", ({ target, detail }) => {
  const action = target instanceof Element && target.closest("button")?.dataset.action;
  if (action) {
    // After a click, Enter must go to the next level and not press this button again.
    if (detail > 0) {
      element("#stage").focus();
    }
    act(action);
  }
});
element("#slider").addEventListener("input", ({ target }) => {
  const count = /** @type {HTMLInputElement} */ (target).valueAsNumber;
  play.travel((timeline) => {
    timeline.seek(count);
  });
});
addEventListener("hashchange", () => {
  list.close();
  turnTo(indexInAddress() ?? -1);
});
addEventListener("resize", () => {
  play.show();
});
listenToPointer(() => play);
listenToList(turnTo);

// `board.css` is the panel's too, so it knows the theme by a class.
const lightTheme = matchMedia("(prefers-color-scheme: light)");
const followTheme = () => document.body.classList.toggle("light", lightTheme.matches);
lightTheme.addEventListener("change", followTheme);
followTheme();
showPlay();
