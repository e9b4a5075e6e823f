// What comes back when the editor reads and writes in an encoding.
import { isUtf8 } from "node:buffer";
import * as vscode from "vscode";

/** Writing may add a byte order mark, which is no loss. */
export async function bytesSurvive(bytes: Uint8Array, encoding: string): Promise<boolean> {
  try {
    const written = await vscode.workspace.encode(await vscode.workspace.decode(bytes, { encoding }), { encoding });
    return Buffer.compare(written.subarray(written.length - bytes.length), bytes) === 0;
  } catch {
    // The editor decodes nothing for an extension that looks binary to it.
    return encoding === "utf8" && isUtf8(bytes);
  }
}

/** The offset of the first letter that the encoding lacks. */
export async function firstUnwritable(text: string, encoding: string): Promise<number | undefined> {
  const letters = [...new Set(text.match(/\P{ASCII}/gu))];
  const written = await vscode.workspace.encode(letters.join("\n"), { encoding });
  const readBack = (await vscode.workspace.decode(written, { encoding })).split("\n");
  const lost = letters.find((letter, index) => letter !== readBack[index]);
  return lost === undefined ? undefined : text.indexOf(lost);
}
