// Provides the server that goes into the package.
import { existsSync } from "node:fs";
import process from "node:process";
import { cargo } from "./cargo.mjs";

/**
 * The path of the server that SOKO names, or else of a release build. Ends the process if there is none.
 * @returns {string}
 */
export function provideServer() {
  const given = process.env.SOKO;
  if (!given) return build();
  if (!existsSync(given)) {
    process.stderr.write(`SOKO names ${given}, which is missing. Give the absolute path of a built server.\n`);
    process.exit(1);
  }
  return given;
}

function build() {
  const messages = cargo("build", ["--release", "--bin", "soko", "--message-format", "json-render-diagnostics"]);
  // Only cargo knows where its configuration sends the program.
  const executables = messages.split("\n").map((line) => JSON.parse(line).executable);
  return executables.findLast(Boolean);
}
