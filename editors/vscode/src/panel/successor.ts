import * as vscode from "vscode";

/** Tells of the document that takes over from the `current` one: by Save As, or as its file or a folder is renamed. */
export function watchForSuccessor(
  current: () => vscode.TextDocument | undefined,
  follow: (successor: vscode.TextDocument) => void,
): vscode.Disposable {
  /** The document of the newest tab, until an editor takes the focus. */
  let notYetShown: vscode.TextDocument | undefined;
  // Save As has no event. It shows as a document that gets the same text while the user is not in it.
  function followIfCopy(other: vscode.TextDocument): void {
    const document = current();
    const isInBackground = other !== document && other !== vscode.window.activeTextEditor?.document;
    if (isInBackground && !other.isUntitled && other.getText() === document?.getText()) {
      follow(other);
    }
  }
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      // A document that is read again from its file stays clean.
      if (document.isDirty) {
        followIfCopy(document);
      }
    }),
    // Onto a file that has the text already, it only puts that file's tab in the place of this one, as a preview does.
    vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
      notYetShown = opened.map(documentIn)[0] ?? notYetShown;
      if (notYetShown && closed.some((tab) => !tab.isPreview && documentIn(tab) === current())) {
        followIfCopy(notYetShown);
      }
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      notYetShown = editor ? undefined : notYetShown;
    }),
    vscode.workspace.onDidRenameFiles(async ({ files }) => {
      const document = current();
      const renamed = document && files.map((file) => renamedUri(document.uri, file)).find(Boolean);
      const successor = renamed && (await vscode.workspace.openTextDocument(renamed));
      if (successor && document === current()) {
        follow(successor);
      }
    }),
  );
}

function documentIn({ input }: vscode.Tab): vscode.TextDocument | undefined {
  const shown = input instanceof vscode.TabInputText ? input.uri.toString() : undefined;
  return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === shown);
}

function renamedUri(uri: vscode.Uri, { oldUri, newUri }: vscode.FileRenameEvent["files"][0]): vscode.Uri | undefined {
  const isMoved = `${uri.toString()}/`.startsWith(`${oldUri.toString()}/`);
  return isMoved ? vscode.Uri.parse(newUri.toString() + uri.toString().slice(oldUri.toString().length)) : undefined;
}
