// Runs cargo in the project's root.
import { execFileSync } from "node:child_process";
import process from "node:process";

/**
 * Gives what the command prints, and ends the process if it fails.
 * @param {string} command
 * @param {string[]} flags
 */
export function cargo(command, flags) {
  try {
    return execFileSync("cargo", [command, "--locked", ...flags], {
      cwd: "../..",
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
      maxBuffer: Infinity,
    }).trim();
  } catch (error) {
    const isMissing = error instanceof Error && "code" in error && error.code === "ENOENT";
    process.stderr.write(isMissing ? "cargo was not found. Install Rust first.\n" : `cargo ${command} failed.\n`);
    process.exit(1);
  }
}
