export function element(selector: string): HTMLElement | SVGElement {
  const found = document.querySelector<HTMLElement | SVGElement>(selector);
  if (!found) {
    throw new Error(`The page has no ${selector}`);
  }
  return found;
}

/** Leaves the same text alone, or a screen reader would read it out at every move. */
export function setText(selector: string, text = ""): void {
  if (element(selector).textContent !== text) {
    element(selector).textContent = text;
  }
}

export function svgElement(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) {
    made.setAttribute(attribute, String(value));
  }
  return made;
}

/** A button that is shown as disabled still takes its key, which may come before the view that enables it. */
export function setEnabled(selector: string, isEnabled: boolean): void {
  for (const button of document.querySelectorAll(selector)) {
    button.ariaDisabled = String(!isEnabled);
  }
}

/** Listens to the buttons that have this `data-` attribute, and passes on its value. */
export function onClickOf(attribute: string, listener: (value: string) => void): void {
  for (const button of document.querySelectorAll<HTMLElement>(`button[data-${attribute}]`)) {
    button.addEventListener("click", () => {
      listener(button.dataset[attribute] ?? "");
    });
  }
}
