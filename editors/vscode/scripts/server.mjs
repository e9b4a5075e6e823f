// Provides the server that goes into the package. docs/releasing.md says why it is linked statically on Linux.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import process from "node:process";

export const usesGlibc = process.platform === "linux" && Boolean(process.report.getReport().header.glibcVersionRuntime);

const NOT_PORTABLE = "is not linked statically, so it may not start with glibc 2.28, as VS Code does";

/** The path of the server that SOKO names, or else of a release build. Exits if there is none fit to package. */
export function provideServer() {
  const given = process.env.SOKO;
  if (given) {
    if (!existsSync(given)) fail(`SOKO names ${given}, which is missing. Give the absolute path of a built server.`);
    if (usesGlibc && !isStatic(given)) {
      process.stderr.write(`Warning: ${given} ${NOT_PORTABLE}. Keep this package to this machine.\n`);
    }
    return given;
  }
  if (!usesGlibc) return build([]);

  requireStaticLibc();
  const server = build(["-C", "target-feature=+crt-static"]);
  if (!isStatic(server)) fail(`${server} ${NOT_PORTABLE}. Check RUSTFLAGS and the linker in cargo's configuration.`);
  return server;
}

// Unlike RUSTFLAGS, `cargo rustc` gives the flags to the program alone, and so reuses a release build of the rest.
function build(rustcFlags) {
  const flags = ["--release", "--locked", "--bin", "soko", "--message-format", "json-render-diagnostics"];
  let messages;
  try {
    messages = execFileSync("cargo", ["rustc", ...flags, "--", ...rustcFlags], {
      cwd: "../..",
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
      maxBuffer: Infinity,
    });
  } catch (error) {
    fail(error.code === "ENOENT" ? "cargo was not found. Install Rust first." : "see cargo's messages above.");
  }
  // Only cargo knows where its configuration sends the program.
  const artifacts = messages.trim().split("\n");
  return artifacts.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

// The linker would say so too, but obscurely and only at the end of the build.
function requireStaticLibc() {
  // The compiler repeats the bare name of a file that it cannot find.
  const found = spawnSync("cc", ["-print-file-name=libc.a"], { encoding: "utf8" }).stdout?.trim();
  if (found !== "libc.a") return;
  fail(
    "the static C library, libc.a, is missing.\n" +
      "Install glibc-static (Fedora, RHEL), glibc-devel-static (openSUSE) or libc6-dev (Debian, Ubuntu).\n" +
      "Or, for a package that need only run on this machine, run `cargo build --release`\n" +
      "and set SOKO to the absolute path of target/release/soko.",
  );
}

// Whether the file is a little-endian ELF program that names no dynamic loader.
function isStatic(path) {
  const PT_INTERP = 3;
  const elf = readFileSync(path);
  if (elf.toString("latin1", 0, 4) !== "\x7fELF" || elf[5] !== 1) return false;
  const [table, entrySize, entries] =
    elf[4] === 2
      ? [Number(elf.readBigUInt64LE(32)), elf.readUInt16LE(54), elf.readUInt16LE(56)]
      : [elf.readUInt32LE(28), elf.readUInt16LE(42), elf.readUInt16LE(44)];
  const segmentTypes = Array.from({ length: entries }, (_, index) => elf.readUInt32LE(table + index * entrySize));
  return !segmentTypes.includes(PT_INTERP);
}

function fail(cause) {
  process.stderr.write(`Could not package the server: ${cause}\n`);
  process.exit(1);
}
