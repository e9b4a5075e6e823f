// Finds and makes the page's elements. A pack's text is only ever set as text.

/** @param {string} selector */
export function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement || found instanceof SVGElement)) {
    throw new Error(`The page has no ${selector}.`);
  }
  return found;
}

/**
 * Text that is the same is left alone, so that a screen reader does not say it again.
 * @param {string} selector
 * @param {string} text
 */
export function setText(selector, text) {
  if (element(selector).textContent !== text) {
    element(selector).textContent = text;
  }
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} text
 */
export function textElement(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text, dir: "auto" });
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  return made;
}
