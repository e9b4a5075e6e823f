// The words round the board that both modes have.
import type { View } from "../src/panel/messages";
import type { LevelInPack } from "../src/protocol";
import { element, setEnabled, setText } from "./elements";

export function drawHeader(level: LevelInPack | undefined, tally?: string, verdict?: string): void {
  const { title, number = 1, total = 1 } = level ?? {};
  setText("#title", title);
  setText("#tally", tally);
  setText("#verdict", level && verdict);
  element("#pack").toggleAttribute("hidden", total === 1);
  setText('[data-pack="list"]', `${number}/${total}`);
  setEnabled('[data-pack="previous"]', number > 1);
  setEnabled('[data-pack="next"]', number < total);
}

export function drawDifficulty(difficulty?: number): void {
  setText("#difficulty", difficulty === undefined ? "" : `Difficulty ${difficulty} (estimated)`);
}

/** `advice` is said if nothing else is. */
export function drawNotice({ error, notice }: View, advice?: string): void {
  setText("#notice", error ?? notice?.text ?? advice);
  element("#notice").classList.toggle("error", Boolean(error ?? notice?.isRefusal));
}
