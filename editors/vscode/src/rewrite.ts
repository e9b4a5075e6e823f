import * as vscode from "vscode";
import {
  type CodeAction,
  CodeActionRequest,
  CodeActionTriggerKind,
  type LanguageClient,
  type Range,
  type WorkspaceEdit,
} from "vscode-languageclient/node";
import type { Edits } from "./edits/edits";

export const TRIM = "refactor.rewrite.trim";
export const HARDER = "refactor.rewrite.harder";
const OUTCOME_SHOWN_MS = 10_000;

/** The argument of the server's command `soko.rewrite`. */
export interface RewriteArgument {
  uri: string;
  range: Range;
  kind: string;
}

interface Offer extends vscode.QuickPickItem {
  edit?: WorkspaceEdit;
}

/** Asks for the code actions of one kind, and applies one. The server shows progress, and says why there are none. */
export async function rewrite(client: LanguageClient, edits: Edits, wanted: RewriteArgument): Promise<void> {
  const document = await vscode.workspace.openTextDocument(client.protocol2CodeConverter.asUri(wanted.uri));
  const { version } = document;
  await edits.requireEditable(document);
  const search = (cancel?: vscode.CancellationToken) => findOffers(client, wanted, cancel);
  const choice = wanted.kind === HARDER ? await choose(search) : (await search())[0];
  if (choice?.edit) {
    await edits.applyFromServer(client, choice.edit, document, version);
    vscode.window.setStatusBarMessage(choice.label, OUTCOME_SHOWN_MS);
  }
}

async function findOffers(
  client: LanguageClient,
  { uri, range, kind }: RewriteArgument,
  cancel?: vscode.CancellationToken,
): Promise<Offer[]> {
  const context = { diagnostics: [], only: [kind], triggerKind: CodeActionTriggerKind.Invoked };
  const actions = await client
    .sendRequest(CodeActionRequest.type, { textDocument: { uri }, range, context }, cancel)
    // An edit ends the search, which is no fault.
    .catch((error: unknown) => client.handleFailedRequest(CodeActionRequest.type, cancel, error, null));
  return (actions ?? []).map((action) => ({ label: action.title, edit: (action as CodeAction).edit }));
}

/**
 * Opens the menu before the search. When the palette closes, VS Code gives the keyboard back to a panel by a late
 * message. It sends none while a menu has the keyboard, but one that is on its way still takes it. So the menu asks
 * for the keyboard once it is open, and again before it shows the offers.
 */
async function choose(search: (cancel: vscode.CancellationToken) => Promise<Offer[]>): Promise<Offer | undefined> {
  const takeKeyboard = () => vscode.commands.executeCommand("workbench.action.focusQuickOpen");
  const menu = vscode.window.createQuickPick<Offer>();
  const closed = new vscode.CancellationTokenSource();
  const choice = new Promise<Offer | undefined>((resolve) => {
    menu.onDidAccept(() => {
      if (menu.selectedItems[0]) {
        resolve(menu.selectedItems[0]);
      }
    });
    menu.onDidHide(() => {
      closed.cancel();
      resolve(undefined);
    });
  });
  try {
    menu.title = "Make the Level Harder";
    menu.placeholder = "Searching…";
    menu.ignoreFocusOut = menu.busy = true;
    menu.show();
    await takeKeyboard();
    const offers = await search(closed.token);
    if (offers.length === 0 || closed.token.isCancellationRequested) {
      return undefined;
    }
    await takeKeyboard();
    menu.placeholder = "Choose an edit";
    menu.busy = false;
    menu.items = offers;
    return await choice;
  } finally {
    menu.dispose();
  }
}
