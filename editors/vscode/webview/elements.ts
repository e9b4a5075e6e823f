export function element(selector: string): HTMLElement | SVGElement {
  const found = document.querySelector<HTMLElement | SVGElement>(selector);
  if (!found) {
    throw new Error(`The page has no ${selector}`);
  }
  return found;
}
