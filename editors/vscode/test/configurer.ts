// An extension that sets whatever the tests put in its file `wanted.json`, where `null` removes a setting.
// VS Code's own settings file will not do: a window misses a change that comes before its watch has begun, and nothing
// tells when that is.
import * as fs from "node:fs";
import * as vscode from "vscode";

export function activate({ extensionPath }: vscode.ExtensionContext): void {
  async function apply(): Promise<void> {
    const wanted = JSON.parse(fs.readFileSync(`${extensionPath}/wanted.json`, "utf8")) as Record<string, unknown>;
    for (const [name, value] of Object.entries(wanted)) {
      await vscode.workspace.getConfiguration().update(name, value ?? undefined, vscode.ConfigurationTarget.Global);
    }
  }
  // The watch has begun before the first reading, so no change is missed.
  fs.watch(extensionPath, () => {
    turn = turn.then(apply);
  });
  let turn = apply();
}
