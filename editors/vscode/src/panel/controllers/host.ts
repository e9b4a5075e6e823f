// All that the panel's controllers need of an editor. Nothing in this folder knows VS Code.
import type { Range, RequestType, WorkspaceEdit } from "vscode-languageserver-protocol";
import type { AppliedEdit, Change, Replacement } from "../../edits/replacement";

/** One document, and the server that reads it. */
export interface Host {
  readonly version: number;
  /** It is told of every change to the text, the controllers' own too. */
  listener: ((event: TextEvent) => void) | undefined;

  /** Makes sure that the server has the document, and gives its URI. */
  open(): Promise<string>;
  request<Params, Result>(
    type: RequestType<Params, Result, unknown>,
    params: Params,
    cancel?: AbortSignal,
  ): Promise<Result>;

  /** Fails with an `UneditableError` if the document takes no edit. */
  requireEditable(): Promise<void>;
  /** Fails unless the text still has this version. It gives nothing if nothing has changed. */
  apply(edit: WorkspaceEdit, version: number): Promise<AppliedEdit | undefined>;
  replace(replacements: Replacement[]): Promise<AppliedEdit | undefined>;
  showText(place?: [line: number, character: number]): Promise<void>;
}

export type TextEvent =
  /** Both lists hold the same changes, the last in the text first. */
  | { kind: "edited"; version: number; changes: Change[]; edits: readonly LineEdit[] }
  /** Another document has taken over, as after Save As. Its versions count afresh. */
  | { kind: "replaced"; isSameText: boolean };

export interface LineEdit {
  range: Range;
  text: string;
}
