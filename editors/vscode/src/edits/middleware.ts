import * as vscode from "vscode";
import type { LanguageClient, Middleware } from "vscode-languageclient/node";
import type { Encodings } from "../encoding/encodings";
import { warnOf } from "../warnings";
import { AIDS, type RewriteArgument } from "../protocol";
import { guardAction } from "./codeActions";
import type { Edits } from "./edits";

/** Lets no edit of the server's in unchecked, and watches the encoding of each document that the server gets. */
export function editingMiddleware(client: () => LanguageClient, edits: Edits, encodings: Encodings): Middleware {
  return {
    didOpen: (document, next) => {
      encodings.watch(document);
      return next(document);
    },
    didClose: (document, next) => {
      encodings.forget(document);
      return next(document);
    },
    provideCodeActions: async (document, range, context, cancel, next) => {
      const { version } = document;
      const actions = (await next(document, range, context, cancel)) as vscode.CodeAction[] | null;
      return actions?.map((action) => guardAction(client(), edits, action, document, version));
    },
    // A guarded action is resolved when it is carried out.
    resolveCodeAction: (action) => action,
    // The editor itself drops formatting that a change has overtaken.
    provideDocumentFormattingEdits: (document, options, cancel, next) =>
      encodings.requireLossless(document).then(
        () => next(document, options, cancel),
        (error: unknown) => {
          warnOf(error);
          return [];
        },
      ),
    // The server would apply the first offer itself.
    executeCommand: (name, args, next): unknown => {
      if (name !== "soko.rewrite") {
        return next(name, args);
      }
      const wanted = args[0] as RewriteArgument;
      return vscode.commands.executeCommand(wanted.kind === AIDS.trim ? "soko.trim" : "soko.makeHarder", wanted);
    },
  };
}
