import * as vscode from "vscode";
import { Range } from "vscode-languageclient/node";
import { attach } from "./attach";
import { messageOf } from "./errors";
import type { Bookmark } from "./panel/controllers/bookmark";
import { Level } from "./panel/controllers/level";
import { DocumentHost } from "./panel/documentHost";
import type { Aid, Mode } from "./panel/messages";
import type { Panel } from "./panel/panel";
import { AIDS, type LensArgument, type RewriteArgument } from "./protocol";
import type { Services } from "./services";
import { showText } from "./showText";
import { warnOf } from "./warnings";
import { reportOf } from "./words";

/** A lens passes its level, and a code action its range. A menu passes the file, and means the cursor. */
type Argument = LensArgument | RewriteArgument | vscode.Uri | undefined;

/** The level that a command is for. */
interface Meant {
  document: vscode.TextDocument;
  place: Bookmark["last"];
  /** What is selected in the text, if the command comes from there. */
  range?: Range;
}

/** The commands that work on levels. */
export function registerLevelCommands(services: Services, panel: Panel): vscode.Disposable {
  const { server } = services;

  /** The level in the active panel, or the one nearest to the cursor. */
  function levelAtHand(): Meant | undefined {
    if (panel.active) {
      return { document: panel.active.host.document, place: panel.active.modes.level.bookmark.last };
    }
    const editor = vscode.window.activeTextEditor;
    if (!editor || (editor.document.languageId !== "soko" && !server.guests.has(editor.document))) {
      return undefined;
    }
    const { start, end } = editor.selection;
    const range = Range.create(start.line, start.character, end.line, end.character);
    return { document: editor.document, place: { line: start.line }, range };
  }

  async function levelMeantBy(argument: Argument): Promise<Meant> {
    if (argument && !(argument instanceof vscode.Uri)) {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(argument.uri));
      return "range" in argument
        ? { document, place: { line: argument.range.start.line }, range: argument.range }
        : { document, place: { line: argument.line, skip: argument.skip } };
    }
    const meant = levelAtHand();
    if (!meant) {
      throw new Error("Put the cursor on a Sokoban level first.");
    }
    return meant;
  }

  function levelOf({ document, place }: Meant): Level {
    return new Level(new DocumentHost(services, document), place);
  }

  async function open(mode: Mode, argument: Argument): Promise<void> {
    const { document, place } = await levelMeantBy(argument);
    panel.open(document, place, mode);
  }

  async function newLevel(): Promise<void> {
    // Without a server, no empty file is left behind.
    await server.requireClient();
    const addAfter = async (meant: Meant) => ({ document: meant.document, line: await levelOf(meant).addNext() });
    const atHand = levelAtHand();
    const added = await (atHand &&
      addAfter(atHand).catch((error: unknown) => {
        void vscode.window.showInformationMessage(`The new level is in a file of its own: ${messageOf(error)}`);
      }));
    const { document, line } =
      added ??
      (await addAfter({ document: await vscode.workspace.openTextDocument({ language: "soko" }), place: { line: 0 } }));
    await showText(document, new vscode.Position(line, 0), true);
    panel.open(document, { line }, "draw");
  }

  /** Offers are shown on the board, so only a trim that is asked for in the text does without the panel. */
  async function aid(kind: Aid, argument: Argument): Promise<void> {
    const meant = await levelMeantBy(argument);
    const { document, range } = meant;
    await services.edits.requireEditable(document);
    if (!range) {
      panel.open(document, meant.place, "draw").aid(kind);
    } else if (kind === "harder") {
      panel.open(document, await levelOf(meant).placeAt(range.start), "draw").aid(kind, range);
    } else {
      const [offer] = await levelOf(meant).offers(AIDS.trim, range);
      if (offer && (await offer.take())) {
        void vscode.window.showInformationMessage(reportOf(offer));
      }
    }
  }

  const commands: Record<string, (argument: Argument) => Promise<void>> = {
    "soko.play": (argument) => open("play", argument),
    "soko.draw": (argument) => open("draw", argument),
    "soko.newLevel": newLevel,
    "soko.trim": (argument) => aid("trim", argument),
    "soko.makeHarder": (argument) => aid("harder", argument),
    "soko.attach": attach,
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      // Left to the editor, a failure would be a modal dialog.
      vscode.commands.registerCommand(name, (argument: Argument) => run(argument).catch(warnOf)),
    ),
  );
}
