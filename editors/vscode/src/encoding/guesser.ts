import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

const SCHEME = "soko-sample";

/**
 * Asks the editor which encoding it would guess for a level file. It names its guess only for a document that it has
 * opened, so a sample of the bytes is served as one.
 */
export class EncodingGuesser implements vscode.Disposable {
  private readonly samples = new Map<string, Uint8Array>();
  private readonly registration: vscode.Disposable;

  constructor() {
    const readFile = ({ path }: vscode.Uri) => this.samples.get(path) ?? new Uint8Array();
    const refuse = () => {
      throw vscode.FileSystemError.NoPermissions();
    };
    const provider: vscode.FileSystemProvider = {
      readFile,
      stat: (uri) => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: readFile(uri).length }),
      onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
      watch: () => vscode.Disposable.from(),
      readDirectory: refuse,
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    };
    this.registration = vscode.workspace.registerFileSystemProvider(SCHEME, provider, { isReadonly: true });
  }

  dispose(): void {
    this.registration.dispose();
  }

  /** Gives the default encoding if guessing is turned off for level files, or comes to nothing. */
  async guess(bytes: Uint8Array): Promise<string> {
    // The editor looks only at a file's start, which in a pack may be all boards.
    const lines = Buffer.from(bytes).toString("latin1").split("\n");
    const sample = Buffer.from(lines.filter((line) => /\P{ASCII}/u.test(line)).join("\n"), "latin1");
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${randomUUID()}.soko` });
    this.samples.set(uri.path, sample);
    try {
      return (await vscode.workspace.openTextDocument(uri)).encoding;
    } finally {
      this.samples.delete(uri.path);
    }
  }
}
