import * as vscode from "vscode";
import { CodeActionResolveRequest, type LanguageClient } from "vscode-languageclient/node";
import { warnOf } from "../warnings";
import { type Edits, requireVersion } from "./edits";

const CARRY_OUT = "soko.carryOutAction";

export function registerActionCommand(): vscode.Disposable {
  return vscode.commands.registerCommand(CARRY_OUT, (carryOut: () => Promise<void>) => carryOut().catch(warnOf));
}

/**
 * Turns an action that was listed for this `version` into one that the extension carries out. The editor would apply
 * its edit to whatever the text has become.
 */
export function guardAction(
  client: LanguageClient,
  edits: Edits,
  action: vscode.CodeAction,
  document: vscode.TextDocument,
  version: number,
): vscode.CodeAction {
  async function carryOut(): Promise<void> {
    // Checked before the server works the edit out, or it would report one that is then refused.
    await edits.requireEditable(document);
    requireVersion(document, version);
    if (action.command) {
      await vscode.commands.executeCommand(action.command.command, ...(action.command.arguments as unknown[]));
    } else {
      await edits.apply(action.edit ?? (await resolveEdit(client, action)), document, version);
    }
  }
  const guarded = new vscode.CodeAction(action.title, action.kind);
  guarded.diagnostics = action.diagnostics;
  guarded.isPreferred = action.isPreferred;
  guarded.command = { title: action.title, command: CARRY_OUT, arguments: [carryOut] };
  return guarded;
}

async function resolveEdit(client: LanguageClient, action: vscode.CodeAction): Promise<vscode.WorkspaceEdit> {
  const unresolved = client.code2ProtocolConverter.asCodeActionSync(action);
  const { edit = {} } = await client.sendRequest(CodeActionResolveRequest.type, unresolved);
  return client.protocol2CodeConverter.asWorkspaceEdit(edit);
}
