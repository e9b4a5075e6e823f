import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, type StaticFeature } from "vscode-languageclient/node";
import { OutlineRefresher } from "./outline";
import { HARDER, rewrite, type RewriteArgument } from "./rewrite";

/** Leaves out `git:` and the like, whose old versions would list each problem twice. */
export const LEVEL_FILES = ["file", "untitled", "vscode-vfs"].map((scheme) => ({ language: "soko", scheme }));

const hoverPictures: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { hoverPictures: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export function createClient(
  command: string,
  extensionPath: string,
  log: vscode.LogOutputChannel,
  events: Record<"tokens" | "settings", vscode.EventEmitter<void>>,
): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    "soko",
    "Soko",
    // Not the workspace, where Windows would look for the program first.
    { command, args: ["lsp"], options: { cwd: extensionPath } },
    {
      documentSelector: LEVEL_FILES,
      outputChannel: log,
      // Messages cut short by a restart belong in the log. A failed start or a crash is still shown.
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      // The server subscribes to later changes itself.
      initializationOptions: settings,
      middleware: {
        provideDocumentSemanticTokens: (document, cancel, next) => {
          events.tokens.fire();
          return next(document, cancel);
        },
        provideDocumentSemanticTokensEdits: (document, previous, cancel, next) => {
          events.tokens.fire();
          return next(document, previous, cancel);
        },
        provideDocumentSymbols: (document, cancel, next) => {
          outline.refreshWithHints(document);
          return next(document, cancel);
        },
        executeCommand: (name, args, next): unknown => {
          const argument = name === "soko.rewrite" ? (args[0] as RewriteArgument) : undefined;
          // The server would take the first offer, where the user should choose.
          return argument?.kind === HARDER ? rewrite(client, argument) : next(name, args);
        },
        workspace: {
          didChangeConfiguration: async (sections, next) => {
            await next(sections);
            events.settings.fire();
          },
        },
      },
    },
  );
  const outline = new OutlineRefresher(client);
  client.registerFeatures([hoverPictures, outline]);
  client.onDidChangeState(() => {
    events.tokens.fire();
  });
  return client;
}

function settings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration("soko");
  return Object.fromEntries(["timeLimit", "memoryLimit", "threads", "cache"].map((name) => [name, section.get(name)]));
}
