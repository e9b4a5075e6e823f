import type { Direction } from "../src/protocol";

export const ARROWS: Record<string, Direction | undefined> = {
  ArrowLeft: "left",
  ArrowUp: "up",
  ArrowRight: "right",
  ArrowDown: "down",
};

/** A key's name, such as `U`, `Ctrl+Z` or `ArrowUp`. Shift is left out. */
export function nameOf({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  // The key's place serves a layout that has no Latin letters.
  const bare = /^\p{ASCII}/u.test(key) ? key : code.replace("Key", "");
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${bare.length === 1 ? bare.toUpperCase() : bare}`;
}

/** The name of the key that presses a button. */
export function shortcutOf({ ariaKeyShortcuts }: Element): string {
  return ariaKeyShortcuts?.replace("Control", "Ctrl") ?? "";
}
