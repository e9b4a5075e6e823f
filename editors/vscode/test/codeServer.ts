import { buildSync } from "esbuild";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";

const QUIET: Record<string, unknown> = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};
const CONFIGURER = "built-in/configurer";

/** Real VS Code on loopback, with the packaged extension installed, in a folder of its own. */
export class CodeServer {
  readonly home = fs.mkdtempSync(path.join(tmpdir(), "soko-vscode-"));
  url = "";
  private process: ChildProcess | undefined;
  private settings = {};

  async start(): Promise<void> {
    const prefix = process.env.CODE_SERVER_PREFIX;
    const [vsix, ...others] = fs.readdirSync(".").filter((name) => name.endsWith(".vsix"));
    if (!prefix || !vsix || others.length > 0) {
      throw new Error("This needs code-server and one packaged .vsix. Run .ci/vscode, which sees to both.");
    }
    fs.writeFileSync(this.file("config.yaml"), "auth: none\n");
    this.write("data/User/settings.json", QUIET);
    this.installConfigurer();
    // The other built-in extensions would only slow the start.
    for (const name of ["theme-defaults", "javascript"]) {
      const source = path.join(prefix, "share/code-server/lib/vscode/extensions", name);
      fs.cpSync(source, this.file("built-in", name), { recursive: true });
    }
    const node = path.join(prefix, "bin/node");
    const flags = [
      path.join(prefix, "share/code-server/out/node/entry.js"),
      `--config=${this.file("config.yaml")}`,
      `--user-data-dir=${this.file("data")}`,
      `--builtin-extensions-dir=${this.file("built-in")}`,
      `--extensions-dir=${this.file("extensions")}`,
    ];
    // With no soko on PATH, only the bundled server can pass a test.
    const folders = process.env.PATH?.split(path.delimiter).filter(
      (folder) => !fs.existsSync(path.join(folder, "soko")),
    );
    const env = {
      ...process.env,
      PATH: folders?.join(path.delimiter),
      SOKO_CACHE_DIR: this.file("cache"),
      XDG_DATA_HOME: this.home,
      EXTENSIONS_GALLERY: "{}",
    };
    execFileSync(node, [...flags, "--install-extension", path.resolve(vsix)], { env });

    flags.push("--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--ignore-last-opened");
    const server = spawn(node, flags, { env, stdio: ["ignore", "pipe", "ignore"], detached: true });
    this.process = server;
    for await (const line of createInterface(server.stdout)) {
      this.url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0] ?? "";
      if (this.url) {
        break;
      }
    }
    if (!this.url) {
      throw new Error("code-server ended before it listened.");
    }
    server.stdout.resume();
  }

  async stop(): Promise<void> {
    if (this.process?.pid && this.process.exitCode === null) {
      // The whole group: extension hosts wait hours for their window to come back.
      process.kill(-this.process.pid, "SIGKILL");
      await once(this.process, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  file(...parts: string[]): string {
    return path.join(this.home, ...parts);
  }

  get bundledServer(): string {
    const [folder = ""] = fs.readdirSync(this.file("extensions")).filter((name) => name.startsWith("soko."));
    return this.file("extensions", folder, "dist", "soko");
  }

  /** Has the window replace the settings of the last call by these, in their order. */
  configure(settings: object): void {
    const dropped = Object.keys(this.settings).filter((name) => !(name in settings));
    const restored = Object.fromEntries(dropped.map((name) => [name, QUIET[name] ?? null]));
    this.settings = settings;
    // The configurer must never read half a file.
    this.write("wanted.json", { ...restored, ...settings });
    fs.renameSync(this.file("wanted.json"), this.file(CONFIGURER, "wanted.json"));
  }

  private installConfigurer(): void {
    this.write(`${CONFIGURER}/package.json`, {
      name: "configurer",
      publisher: "tests",
      version: "0.0.0",
      engines: { vscode: "*" },
      main: "main.js",
      // So a setting that has arrived shows that the editor has started all that it starts unasked.
      activationEvents: ["onStartupFinished"],
      capabilities: { untrustedWorkspaces: { supported: true } },
    });
    const outfile = this.file(CONFIGURER, "main.js");
    buildSync({ entryPoints: ["test/configurer.ts"], outfile, platform: "node", format: "cjs" });
    this.configure({});
  }

  private write(name: string, json: object): void {
    fs.mkdirSync(path.dirname(this.file(name)), { recursive: true });
    fs.writeFileSync(this.file(name), JSON.stringify(json));
  }
}
