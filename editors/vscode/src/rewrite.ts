import * as vscode from "vscode";
import {
  type CodeAction,
  CodeActionRequest,
  CodeActionTriggerKind,
  type LanguageClient,
  type Range,
} from "vscode-languageclient/node";
import { applyServerEdit } from "./edits";

export const TRIM = "refactor.rewrite.trim";
export const HARDER = "refactor.rewrite.harder";

/** The argument of the server's command `soko.rewrite`. */
export interface RewriteArgument {
  uri: string;
  range: Range;
  kind: string;
}

/** Asks for the code actions of one kind, and applies one. The server shows progress, and says why there are none. */
export async function rewrite(client: LanguageClient, { uri, range, kind }: RewriteArgument): Promise<void> {
  const document = await vscode.workspace.openTextDocument(client.protocol2CodeConverter.asUri(uri));
  const { version } = document;
  const context = { diagnostics: [], only: [kind], triggerKind: CodeActionTriggerKind.Invoked };
  const actions = await client
    .sendRequest(CodeActionRequest.type, { textDocument: { uri }, range, context })
    // An edit ends the search, which is no fault.
    .catch((error: unknown) => client.handleFailedRequest(CodeActionRequest.type, undefined, error, null));
  const offers = (actions ?? []).map((action) => ({ label: action.title, edit: (action as CodeAction).edit }));
  const choice =
    kind === HARDER && offers.length > 0
      ? await vscode.window.showQuickPick(offers, {
          title: "Make the Level Harder",
          placeHolder: "Choose an edit",
          ignoreFocusOut: true,
        })
      : offers[0];
  if (choice?.edit) {
    await applyServerEdit(client, choice.edit, document, version);
  }
}
