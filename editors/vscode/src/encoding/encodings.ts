import * as path from "node:path";
import * as vscode from "vscode";
import { UneditableError } from "../errors";
import { warnOf } from "../warnings";
import { Reader } from "./reader";
import { firstUnwritable } from "./roundTrip";

/** What the editor puts for bytes that it cannot decode. */
const REPLACEMENT_CHARACTER = "\ufffd";

/** The first letter that a save would destroy. */
interface Loss {
  offset: number;
  message: string;
}

/** Tells the user, and whatever would edit a document, when saving it in its encoding would destroy letters. */
export class Encodings implements vscode.Disposable {
  private readonly reader = new Reader();
  private readonly problems = vscode.languages.createDiagnosticCollection("soko-encoding");
  private readonly watched = new Set<vscode.TextDocument>();
  private readonly subscriptions = vscode.Disposable.from(
    this.reader,
    this.problems,
    vscode.workspace.onDidSaveTextDocument((document) => this.review(document)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const mayMatter = ({ text }: vscode.TextDocumentContentChangeEvent) =>
        this.problems.has(document.uri) || /\P{ASCII}/u.test(text);
      if (contentChanges.some(mayMatter)) {
        void this.review(document);
      }
    }),
  );

  dispose(): void {
    this.subscriptions.dispose();
  }

  watch(document: vscode.TextDocument): void {
    this.watched.add(document);
    void this.review(document);
  }

  forget(document: vscode.TextDocument): void {
    this.watched.delete(document);
    this.problems.delete(document.uri);
  }

  async requireLossless(document: vscode.TextDocument): Promise<void> {
    const loss = await this.findLoss(document);
    if (loss) {
      throw new UneditableError(loss.message);
    }
  }

  /** Warns once, and marks the letter for as long as it is in danger. */
  private async review(document: vscode.TextDocument): Promise<void> {
    if (!this.watched.has(document)) {
      return;
    }
    const { version, uri } = document;
    const loss = await this.findLoss(document);
    if (document.version !== version) {
      await this.review(document);
    } else if (loss && this.watched.has(document)) {
      if (!this.problems.has(uri)) {
        warnOf(loss.message);
      }
      const letter = new vscode.Range(document.positionAt(loss.offset), document.positionAt(loss.offset + 1));
      this.problems.set(uri, [new vscode.Diagnostic(letter, loss.message)]);
    } else {
      this.problems.delete(uri);
    }
  }

  private async findLoss(document: vscode.TextDocument): Promise<Loss | undefined> {
    const fitsFile = await this.reader.ensureFit(document);
    const { encoding, uri } = document;
    const text = document.getText();
    const isUnicode = encoding.startsWith("utf");
    const lossAt = (offset: number, cause: string, remedy: string) => ({
      offset,
      message:
        `${path.posix.basename(uri.path)} ${cause}, so saving it would destroy letters, and Soko will not change it. ` +
        `Run “Change File Encoding”, and choose ${remedy}.`,
    });
    // In a legacy encoding that fits, the character is left from an earlier reading, which an undo brings back.
    if (text.includes(REPLACEMENT_CHARACTER) && !(fitsFile && isUnicode)) {
      return lossAt(text.indexOf(REPLACEMENT_CHARACTER), "was read in the wrong encoding", "“Reopen with Encoding”");
    }
    const unwritable = isUnicode ? undefined : await firstUnwritable(text, encoding);
    return unwritable === undefined
      ? undefined
      : lossAt(unwritable, "has a letter that its encoding lacks", "“Save with Encoding” and UTF-8");
  }
}
