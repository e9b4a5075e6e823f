// Leaves one .vsix for this platform, with the server in it. SOKO may name a server that is already built.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import process from "node:process";

function buildServer() {
  const flags = ["--release", "--locked", "--bin", "soko", "--message-format", "json-render-diagnostics"];
  let messages;
  try {
    messages = execFileSync("cargo", ["build", ...flags], {
      cwd: "../..",
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
      maxBuffer: Infinity,
    });
  } catch (error) {
    const cause = error.code === "ENOENT" ? "cargo was not found. Install Rust first." : "see cargo's messages above.";
    process.stderr.write(`Could not build the server: ${cause}\n`);
    process.exit(1);
  }
  // Only cargo knows where its configuration sends the program.
  const artifacts = messages.trim().split("\n");
  return artifacts.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

function platform() {
  const musl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
  return `${musl ? "alpine" : process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;
}

const server = process.env.SOKO || buildServer();

for (const stale of ["dist", ...readdirSync(".").filter((name) => name.endsWith(".vsix"))]) {
  rmSync(stale, { recursive: true, force: true });
}
const bundle = { bundle: true, minify: true, target: "es2022" };
await build({
  ...bundle,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
  loader: { ".html": "text", ".svg": "text" },
});
await build({ ...bundle, entryPoints: ["webview/main.ts"], outfile: "dist/panel.js" });
copyFileSync(server, process.platform === "win32" ? "dist/soko.exe" : "dist/soko");
copyFileSync("../../LICENSE", "LICENSE");

await createVSIX({ target: platform(), dependencies: false, allowMissingRepository: true });
