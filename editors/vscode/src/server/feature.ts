import type { StaticFeature } from "vscode-languageclient/node";

/** A feature of the language client. `initialize` runs after the client's own features, each time the server starts. */
export function feature(parts: Partial<StaticFeature>): StaticFeature {
  const nothing = () => undefined;
  return {
    fillClientCapabilities: nothing,
    initialize: nothing,
    clear: nothing,
    getState: () => ({ kind: "static" }),
    ...parts,
  };
}
