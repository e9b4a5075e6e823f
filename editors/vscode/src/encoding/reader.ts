import * as vscode from "vscode";
import { EncodingGuesser } from "./guesser";
import { bytesSurvive } from "./roundTrip";

/** How a document's encoding was found to fit its file. */
interface Reading {
  /** The stamp differs after any change of the file. */
  stamp: string;
  encoding: string;
  keepsBytes: boolean;
}

/** Compares a document with its file. One that was read wrongly is opened again, as the editor guesses. */
export class Reader implements vscode.Disposable {
  private readonly guesser = new EncodingGuesser();
  /** Each document's latest. The next waits for it, since it may be changing the encoding. */
  private readonly readings = new WeakMap<vscode.TextDocument, Promise<Reading | undefined>>();

  dispose(): void {
    this.guesser.dispose();
  }

  /** Whether the document's encoding fits its file, now that it has been mended if it could be. */
  async ensureFit(document: vscode.TextDocument): Promise<boolean> {
    const reading = Promise.resolve(this.readings.get(document))
      .then((last) => (document.isUntitled ? undefined : this.read(document, last)))
      // Without a file, there is nothing to lose.
      .catch(() => undefined);
    this.readings.set(document, reading);
    return (await reading)?.keepsBytes ?? true;
  }

  private async read(document: vscode.TextDocument, last?: Reading): Promise<Reading> {
    const { mtime, size } = await vscode.workspace.fs.stat(document.uri);
    const stamp = [mtime, size].join();
    if (stamp === last?.stamp && document.encoding === last.encoding) {
      return last;
    }
    const bytes = await vscode.workspace.fs.readFile(document.uri);
    const readAs = async (encoding: string) => ({ stamp, encoding, keepsBytes: await bytesSurvive(bytes, encoding) });
    const current = await readAs(document.encoding);
    // Another encoding for the same bytes is the user's choice.
    if (current.keepsBytes || stamp === last?.stamp) {
      return current;
    }
    try {
      const guessed = await readAs(await this.guesser.guess(bytes));
      if (guessed.keepsBytes) {
        await vscode.workspace.openTextDocument(document.uri, { encoding: guessed.encoding });
        return guessed;
      }
    } catch {
      // The editor does not open a document again that has unsaved changes.
    }
    return current;
  }
}
