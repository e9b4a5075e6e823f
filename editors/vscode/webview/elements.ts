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

export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}
