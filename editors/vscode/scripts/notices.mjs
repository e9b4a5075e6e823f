// Gathers the licences of the code by others that a package holds.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cargo } from "./cargo.mjs";

/** @typedef {{ name: string, version: string, license: string }} Manifest */
/** @typedef {Manifest & { authors: string[], manifest_path: string, source: string | null }} Crate */
/** @typedef {{ heading: string, text: string }} Notice */

const LICENCE_FILE = /^(licen[cs]e|unlicense|copying|copyright|notice|third.?party)/i;
const RULE = "=".repeat(80);

const INTRODUCTION = "soko and its extension for VS Code are built from these works, whose notices follow.";
const STANDARD_LIBRARY = {
  heading: "The Rust standard library (MIT OR Apache-2.0)",
  text: "Copyright (c) The Rust Project Contributors",
};

/**
 * The text of the notices file. Works with the very same notice share it.
 * @param {import("esbuild").Metafile[]} bundles
 */
export function notices(bundles) {
  /** @type {Map<string, string[]>} */
  const headingsByText = new Map();
  for (const { heading, text } of [STANDARD_LIBRARY, ...crateNotices(), ...npmNotices(bundles)]) {
    headingsByText.set(text, [...(headingsByText.get(text) ?? []), heading]);
  }
  const sections = [...headingsByText].map(([text, headings]) => [RULE, ...headings, RULE, "", text].join("\n"));
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}

/** @returns {Notice[]} */
function crateNotices() {
  // The metadata also has the crates that only tests and build scripts use.
  const tree = cargo("tree", ["--edges", "normal", "--prefix", "none"]);
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(cargo("metadata", ["--format-version", "1", "--filter-platform", "host-tuple"]));
  return packages
    .filter((crate) => crate.source && used.has(`${crate.name} v${crate.version}`))
    .map((crate) => notice(crate, dirname(crate.manifest_path), crate.authors));
}

/**
 * @param {import("esbuild").Metafile[]} bundles
 * @returns {Notice[]}
 */
function npmNotices(bundles) {
  const files = bundles.flatMap((bundle) => Object.keys(bundle.inputs));
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders].sort().map((folder) => {
    return notice(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder, []);
  });
}

/**
 * @param {Manifest} manifest
 * @param {string} folder
 * @param {string[]} authors who are named if the work comes without a licence file
 * @returns {Notice}
 */
function notice({ name, version, license }, folder, authors) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile());
  const texts = files
    .filter((file) => LICENCE_FILE.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").replaceAll("\r\n", "\n").trimEnd());
  const withoutFile = `By ${authors.join(", ") || "its authors"}, under the standard terms of the licence named.`;
  return { heading: `${name} ${version} (${license})`, text: texts.join("\n\n") || withoutFile };
}
