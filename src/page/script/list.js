// The list of levels. It is filled when it opens, and a picture is drawn when it comes into view.
/** @import { Level } from "./pack.js" */
import { thumbnail } from "./board.js";
import { element, setText, textElement } from "./elements.js";
import { nameOf, pack } from "./pack.js";
import { bestOf } from "./records.js";
import { parName, pushCount } from "./words.js";

export const list = /** @type {HTMLDialogElement} */ (element("#list"));
const cards = /** @type {HTMLElement} */ (element("#cards"));

const pictureObserver = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      const level = target instanceof HTMLButtonElement && pack.levels[Number(target.value)];
      if (level) {
        target.firstElementChild?.replaceChildren(thumbnail(level.rows));
      }
      pictureObserver.unobserve(target);
    }
  },
  { root: element("#scroller"), rootMargin: "300px" },
);

/** @param {Level} current */
export function openList(current) {
  const done = pack.levels.filter((level) => bestOf(level)).length;
  setText("#pack-title", pack.title);
  setText("#pack-credit", `${pack.author ? `By ${pack.author} · ` : ""}${done} of ${pack.levels.length} done`);
  Object.assign(element("#progress"), { max: pack.levels.length, value: done });
  element("#about").replaceChildren(...pack.about.map((paragraph) => textElement("p", paragraph)));
  pictureObserver.disconnect();
  cards.replaceChildren();
  pack.levels.forEach((level, index) => {
    pictureObserver.observe(cards.appendChild(card(level, index)));
  });
  list.showModal();
  const currentCard = /** @type {HTMLElement} */ (cards.children[pack.levels.indexOf(current)]);
  currentCard.setAttribute("aria-current", "true");
  currentCard.scrollIntoView({ block: "center" });
  currentCard.focus();
}

/** @param {(index: number) => void} choose */
export function listenToList(choose) {
  list.addEventListener("click", ({ target }) => {
    const chosen = target instanceof Element ? target.closest("button") : null;
    // Only the backdrop counts as the dialog itself.
    if (chosen || target === list) {
      list.close();
    }
    if (chosen?.value) {
      choose(Number(chosen.value));
    }
  });
  cards.addEventListener("keydown", (event) => {
    const columns = getComputedStyle(cards).gridTemplateColumns.split(" ").length;
    const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (offset && event.target instanceof HTMLButtonElement) {
      event.preventDefault();
      /** @type {HTMLElement | undefined} */ (cards.children[Number(event.target.value) + offset])?.focus();
    }
  });
}

/**
 * @param {Level} level
 * @param {number} index
 */
function card(level, index) {
  const { author, par } = level;
  const best = bestOf(level);
  const isAtPar = best && par && best.pushes <= par.pushes;
  const result = best && `${isAtPar ? "★" : "✓"} ${pushCount(best.pushes)}`;
  const aim = par ? `${parName(par)} ${par.pushes}` : "";
  const made = Object.assign(document.createElement("button"), { value: String(index) });
  made.dataset.result = isAtPar ? "par" : best ? "done" : "none";
  made.append(
    document.createElement("div"),
    textElement("i", String(index + 1)),
    textElement("b", nameOf(level, index)),
  );
  if (author && author !== pack.author) {
    made.append(textElement("span", `by ${author}`));
  }
  made.append(textElement("small", result ?? aim));
  return made;
}
