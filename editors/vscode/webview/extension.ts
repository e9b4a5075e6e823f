import type { FromPage } from "../src/panel/messages";

const extension = acquireVsCodeApi();

export function send(message: FromPage): void {
  extension.postMessage(message);
}

/** Has the editor hand `state` to the extension after a reload of the window. */
export function keep(state: unknown): void {
  extension.setState(state);
}
