import * as vscode from "vscode";
import { Range } from "vscode-languageclient/node";
import { attach } from "./attach";
import { messageOf, warnOf } from "./errors";
import { Level } from "./level";
import type { Mode } from "./panel/messages";
import type { Panel } from "./panel/panel";
import type { LensArgument } from "./protocol";
import { HARDER, rewrite, TRIM } from "./rewrite";
import type { Services } from "./services";
import { showText } from "./showText";

/** The commands that work on levels. */
export function registerLevelCommands(services: Services, panel: Panel): vscode.Disposable {
  const { server, edits } = services;

  /** The level in the active panel, or the one nearest to the cursor. */
  function levelAtHand(): Level | undefined {
    const editor = vscode.window.activeTextEditor;
    const holdsLevels = editor && (editor.document.languageId === "soko" || server.guests.has(editor.document));
    return (
      panel.activeLevel ??
      (holdsLevels ? new Level(services, editor.document, { line: editor.selection.active.line }) : undefined)
    );
  }

  function requireLevel(): Level {
    const level = levelAtHand();
    if (!level) {
      throw new Error("Put the cursor on a Sokoban level first.");
    }
    return level;
  }

  /** A lens passes its level. A menu passes the file, and means the cursor. */
  async function open(mode: Mode, lens?: LensArgument | vscode.Uri): Promise<void> {
    if (!lens || lens instanceof vscode.Uri) {
      panel.open(requireLevel(), mode);
    } else {
      const { uri, line, skip } = lens;
      panel.open(
        new Level(services, await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)), { line, skip }),
        mode,
      );
    }
  }

  async function newLevel(): Promise<void> {
    // Without a server, no empty file is left behind.
    await server.requireClient();
    const added = await levelAtHand()
      ?.addNext()
      .catch((error: unknown) => {
        void vscode.window.showInformationMessage(`The new level is in a file of its own: ${messageOf(error)}`);
      });
    const level = added ?? (await firstLevelOfNewFile());
    await showText(level.document, new vscode.Position(level.bookmark.last.line, 0), true);
    panel.open(level, "draw");
  }

  async function firstLevelOfNewFile(): Promise<Level> {
    const document = await vscode.workspace.openTextDocument({ language: "soko" });
    return new Level(services, document, { line: 0 }).addNext();
  }

  async function rewriteLevel(kind: string): Promise<void> {
    const level = requireLevel();
    const cursor = panel.activeLevel ? undefined : vscode.window.activeTextEditor?.selection.active;
    // The first square tells apart the levels that share a line.
    const [line, character] = cursor
      ? [cursor.line, cursor.character]
      : ((await level.drawing()).places.flat()[0] ?? [level.bookmark.last.line, 0]);
    const client = await server.requireClient();
    const uri = client.code2ProtocolConverter.asUri(level.document.uri);
    await rewrite(client, edits, { uri, range: Range.create(line, character, line, character), kind });
  }

  const commands: Record<string, (lens?: LensArgument | vscode.Uri) => Promise<void>> = {
    "soko.play": (lens) => open("play", lens),
    "soko.draw": (lens) => open("draw", lens),
    "soko.newLevel": newLevel,
    "soko.trim": () => rewriteLevel(TRIM),
    "soko.makeHarder": () => rewriteLevel(HARDER),
    "soko.attach": attach,
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) =>
      // Left to the editor, a failure would be a modal dialog.
      vscode.commands.registerCommand(name, (lens?: LensArgument | vscode.Uri) => run(lens).catch(warnOf)),
    ),
  );
}
