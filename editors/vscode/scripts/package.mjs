// Leaves one .vsix for this platform, with the server in it. SOKO may name a server that is already built.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import process from "node:process";
import { provideServer, usesGlibc } from "./server.mjs";

function platform() {
  const musl = process.platform === "linux" && !usesGlibc;
  return `${musl ? "alpine" : process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;
}

const server = provideServer();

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
await build({ bundle: true, entryPoints: ["media/panel.css"], outfile: "dist/panel.css" });
copyFileSync(server, process.platform === "win32" ? "dist/soko.exe" : "dist/soko");
copyFileSync("../../LICENSE", "LICENSE");

await createVSIX({ target: platform(), dependencies: false, allowMissingRepository: true });
