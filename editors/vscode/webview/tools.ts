// What the designer has picked to draw with, and the buttons that show it.
import type { Ink } from "../src/panel/messages";
import { element } from "./elements";

type Shape = "brush" | "line" | "rectangle" | "fill" | "select";

/** Each says on which axes a twin lies across the board's middle: that of the rows, and that of the columns. */
const TWINNINGS = [
  { name: "off", twins: [] },
  { name: "↔", twins: [[false, true]] },
  { name: "↕", twins: [[true, false]] },
  {
    name: "both",
    twins: [
      [false, true],
      [true, false],
      [true, true],
    ],
  },
  { name: "turned", twins: [[true, true]] },
] as const;

export interface Tools {
  ink: Ink;
  shape: Shape;
  twinning: (typeof TWINNINGS)[number];
}

export const tools: Tools = { ink: "wall", shape: "brush", twinning: TWINNINGS[0] };

const inkButtons = document.querySelectorAll<HTMLElement>("[data-ink]");
const shapeButtons = document.querySelectorAll<HTMLElement>("[data-shape]");

/** `onChange` is called whenever another tool is picked. */
export function watchTools(onChange: () => void): void {
  const pickBy = (button: Element, pick: () => void) => {
    button.addEventListener("click", () => {
      pick();
      // A tool that is picked by its key must not be at work unseen.
      if (button.closest("#drawer")) {
        showDrawer(true);
      }
      showTools();
      onChange();
    });
  };
  for (const button of inkButtons) {
    pickBy(button, () => {
      tools.ink = button.dataset.ink as Ink;
      tools.shape = tools.shape === "select" ? "brush" : tools.shape;
    });
  }
  for (const button of shapeButtons) {
    pickBy(button, () => (tools.shape = button.dataset.shape as Shape));
  }
  pickBy(
    element("#twinning"),
    () => (tools.twinning = TWINNINGS[TWINNINGS.indexOf(tools.twinning) + 1] ?? TWINNINGS[0]),
  );
  element("#more").addEventListener("click", () => {
    showDrawer(element("#more").ariaExpanded !== "true");
  });
  showTools();
}

function showDrawer(isOpen: boolean): void {
  element("#more").ariaExpanded = String(isOpen);
  element("#drawer").toggleAttribute("hidden", !isOpen);
}

function showTools(): void {
  for (const button of inkButtons) {
    button.ariaPressed = String(button.dataset.ink === tools.ink && tools.shape !== "select");
  }
  for (const button of shapeButtons) {
    button.ariaPressed = String(button.dataset.shape === tools.shape);
  }
  element("#twinning").ariaPressed = String(tools.twinning.twins.length > 0);
  element("#twinning span").textContent = `Mirror ${tools.twinning.name}`;
}
