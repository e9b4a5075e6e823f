import * as vscode from "vscode";
import { TileColours } from "./colours/tileColours";
import { registerLevelCommands } from "./commands";
import { registerActionCommand } from "./edits/codeActions";
import { Edits } from "./edits/edits";
import { Encodings } from "./encoding/encodings";
import { Panel } from "./panel/panel";
import { Projects } from "./project/projects";
import { Server } from "./server/server";

let running: Server | undefined;

/** The server waits for an open file that is a level file, or has a `soko.toml` above it. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Soko", { log: true });
  const encodings = new Encodings();
  const edits = new Edits(encodings);
  const server = new Server(context.extensionPath, log, edits, encodings);
  const projects = new Projects(server);
  const services = { server, projects, edits, encodings };
  const panel = new Panel(context.extensionUri, services);
  const startFor = ({ languageId }: vscode.TextDocument) => {
    if (languageId === "soko") {
      server.need();
    }
  };
  vscode.workspace.textDocuments.forEach(startFor);
  context.subscriptions.push(
    log,
    encodings,
    projects,
    panel,
    vscode.workspace.onDidOpenTextDocument(startFor),
    new TileColours(services),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("soko.serverPath")) {
        await server.followPath();
      }
    }),
    registerLevelCommands(services, panel),
    registerActionCommand(),
    vscode.commands.registerCommand("soko.restartServer", () => server.restart()),
    vscode.commands.registerCommand("soko.showLog", () => {
      log.show();
    }),
  );
  running = server;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
