import { execFile, type ExecFileException, spawn } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { messageOf } from "../errors";

const PROGRAM = process.platform === "win32" ? "soko.exe" : "soko";
const PROBE_TIMEOUT_MS = 15_000;
const INITIALIZE = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });

const run = promisify(execFile);

interface Search {
  /** The first program that works. */
  found?: { command: string; origin: string };
  /** What was tried before that program, and why each would not do. */
  failures: string[];
}

/** Tries the `soko.serverPath` setting, then the bundled program, then `PATH`. */
export async function findServer(extensionPath: string): Promise<Search> {
  const candidates = [
    { origin: "the server in the setting soko.serverPath", command: configuredPath() },
    { origin: "the bundled server", command: path.join(extensionPath, "dist", PROGRAM) },
    { origin: "the server on PATH", command: PROGRAM },
  ];
  const failures = [];
  for (const candidate of candidates.filter(({ command }) => command !== "")) {
    const failure = await probe(candidate.command, extensionPath);
    if (failure === undefined) {
      return { found: candidate, failures };
    }
    failures.push(`${candidate.origin} (${candidate.command}: ${failure})`);
  }
  return { failures };
}

function configuredPath(): string {
  const setting: unknown = vscode.workspace.getConfiguration("soko").get("serverPath");
  const command = typeof setting === "string" ? setting.trim().replace(/^~(?=[\\/])/, () => homedir()) : "";
  // Even the user's own relative path must not run a program from an untrusted folder.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
  return folder && /[\\/]/.test(command) ? path.resolve(folder.uri.fsPath, command) : command;
}

/** Why `command` is no working server, if it is not. */
async function probe(command: string, cwd: string): Promise<string | undefined> {
  try {
    const { stdout } = await run(command, ["--version"], { cwd, timeout: PROBE_TIMEOUT_MS });
    if (!stdout.startsWith("soko ")) {
      return "it is another program";
    }
    return (await speaksLsp(command, cwd)) ? undefined : "it does not start as a language server";
  } catch (error) {
    const { code, killed } = error as ExecFileException;
    if (killed) {
      return "it did not answer";
    }
    return code === "ENOENT" ? "not found" : code === "EACCES" ? "not executable" : messageOf(error).trim();
  }
}

/** Tried apart from the language client, which meets a failed start with several messages of its own. */
function speaksLsp(command: string, cwd: string): Promise<boolean> {
  const server = spawn(command, ["lsp"], { cwd, stdio: ["pipe", "pipe", "ignore"], timeout: PROBE_TIMEOUT_MS });
  return new Promise<boolean>((resolve) => {
    const fail = () => {
      resolve(false);
    };
    let reply = "";
    server.on("error", fail).on("exit", fail);
    server.stdout.on("data", (chunk) => {
      reply += String(chunk);
      if (reply.includes('"capabilities"')) {
        resolve(true);
      }
    });
    server.stdin.on("error", fail).write(`Content-Length: ${INITIALIZE.length}\r\n\r\n${INITIALIZE}`);
  }).finally(() => {
    // Ending the input also stops a server that a script has started.
    server.stdin.destroy();
    server.kill();
  });
}
