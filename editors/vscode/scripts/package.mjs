// Leaves one .vsix for this platform, with the server in it. SOKO may name a server that is already built.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { copyFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import { notices } from "./notices.mjs";
import { provideServer } from "./server.mjs";

function platform() {
  const report = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  const musl = process.platform === "linux" && !report.header.glibcVersionRuntime;
  return `${musl ? "alpine" : process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;
}

const server = provideServer();

for (const stale of ["dist", ...readdirSync(".").filter((name) => name.endsWith(".vsix"))]) {
  rmSync(stale, { recursive: true, force: true });
}
const bundle = /** @type {const} */ ({ bundle: true, minify: true, target: "es2022", metafile: true });
const extension = await build({
  ...bundle,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
  loader: { ".html": "text", ".svg": "text" },
});
const panel = await build({ ...bundle, entryPoints: ["webview/main.ts"], outfile: "dist/panel.js" });
await build({ bundle: true, entryPoints: ["media/panel.css"], outfile: "dist/panel.css" });
copyFileSync(server, process.platform === "win32" ? "dist/soko.exe" : "dist/soko");
copyFileSync("../../LICENSE", "LICENSE");
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices([extension.metafile, panel.metafile]));

await createVSIX({ target: platform(), dependencies: false, allowMissingRepository: true });
