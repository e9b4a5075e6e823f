import * as vscode from "vscode";
import { registerLevelCommands } from "./commands";
import { Panel } from "./panel/panel";
import { Server } from "./server";
import { TileColours } from "./tileColours";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Soko", { log: true });
  const server = new Server(context.extensionPath, log);
  const panel = new Panel(context.extensionUri, server);
  context.subscriptions.push(
    log,
    panel,
    new TileColours(server),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("soko.serverPath")) {
        await server.restart();
      }
    }),
    registerLevelCommands(server, panel),
    vscode.commands.registerCommand("soko.restartServer", () => server.restart()),
    vscode.commands.registerCommand("soko.showLog", () => {
      log.show();
    }),
  );
  running = server;
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
