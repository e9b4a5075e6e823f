import * as vscode from "vscode";
import {
  CodeLensRefreshRequest,
  CodeLensRequest,
  LanguageClient,
  RevealOutputChannelOn,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";
import type { Edits } from "../edits/edits";
import { editingMiddleware } from "../edits/middleware";
import type { Encodings } from "../encoding/encodings";
import { feature } from "./feature";
import { Outline } from "./outline";

/** Leaves out `git:` and the like, whose old versions would list each problem twice. */
export const LEVEL_FILES = ["file", "untitled", "vscode-vfs"].map((scheme) => ({ language: "soko", scheme }));

const hoverPictures = feature({
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { hoverPictures: true };
  },
});

export function createClient(
  command: string,
  extensionPath: string,
  log: vscode.LogOutputChannel,
  events: Record<"start" | "tokens" | "settings", vscode.EventEmitter<void>>,
  edits: Edits,
  encodings: Encodings,
): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    "soko",
    "Soko",
    // The server does not run in the workspace, since Windows would look there for the program first.
    { command, args: ["lsp"], options: { cwd: extensionPath } },
    {
      documentSelector: LEVEL_FILES,
      outputChannel: log,
      // Messages cut short by a restart belong in the log. A failed start or a crash is still shown.
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      // The server subscribes to later changes itself.
      initializationOptions: settings,
      middleware: {
        ...editingMiddleware(() => client, edits, encodings),
        provideDocumentSemanticTokens: (document, cancel, next) => {
          events.tokens.fire();
          return next(document, cancel);
        },
        provideDocumentSemanticTokensEdits: (document, previous, cancel, next) => {
          events.tokens.fire();
          return next(document, previous, cancel);
        },
        provideDocumentSymbols: (document, _cancel, next) => outline.provide(document, next),
        workspace: {
          didChangeConfiguration: async (sections, next) => {
            await next(sections);
            events.settings.fire();
          },
        },
      },
    },
  );
  const outline = new Outline(client);
  const onProjectChange = () => {
    outline.startOver();
    events.settings.fire();
  };
  const clear = () => {
    outline.dispose();
  };
  client.registerFeatures([hoverPictures, feature({ clear }), projectNews(client, onProjectChange)]);
  client.onDidChangeState(({ newState }) => {
    events.tokens.fire();
    if (newState === State.Running) {
      events.start.fire();
    }
  });
  return client;
}

/** The server refreshes the lenses once it has read a changed `soko.toml`. This takes that request over, to tell of it. */
function projectNews(client: LanguageClient, onChange: () => void): StaticFeature {
  return feature({
    initialize() {
      client.onRequest(CodeLensRefreshRequest.type, () => {
        const lenses = client.getFeature(CodeLensRequest.method);
        for (const provider of new Set(vscode.workspace.textDocuments.map((open) => lenses.getProvider(open)))) {
          provider?.onDidChangeCodeLensEmitter.fire();
        }
        onChange();
      });
    },
  });
}

function settings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration("soko");
  return Object.fromEntries(["timeLimit", "memoryLimit", "threads", "cache"].map((name) => [name, section.get(name)]));
}
