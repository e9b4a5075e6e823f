//! Holds the source to the layers that `docs/architecture.md` describes.

mod imports;

use std::fs;
use std::path::{Path, PathBuf};

use imports::Crate;

/// Each module, and the modules that it may use.
const LAYERS: [(&str, &[&str]); 17] = [
    ("board", &[]),
    ("certificate", &[]),
    ("syntax", &["board"]),
    ("solver", &["board"]),
    ("cache", &["board", "syntax", "solver"]),
    ("replace", &[]),
    ("lock", &["board", "syntax"]),
    ("check", &["board", "syntax", "solver", "lock"]),
    ("design", &["board", "solver"]),
    ("picture", &["board", "syntax"]),
    ("page", &["board", "syntax", "picture"]),
    ("project", &["board", "syntax", "lock", "check", "replace"]),
    ("ide", &["board", "syntax", "solver", "lock", "check", "design", "picture"]),
    ("workspace", &["board", "syntax", "solver", "check", "design", "project", "ide"]),
    ("api", &["board", "syntax", "solver", "check"]),
    (
        "lsp",
        &["board", "syntax", "solver", "cache", "lock", "check", "project", "ide", "workspace"],
    ),
    (
        "cli",
        &[
            "board",
            "syntax",
            "solver",
            "cache",
            "check",
            "design",
            "picture",
            "page",
            "project",
            "api",
            "lsp",
            "certificate",
            "lock",
            "replace",
        ],
    ),
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The path and text of each Rust file of a module.
fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let paths =
        ignore::Walk::new(source_folder().join(module)).map(|entry| entry.unwrap().into_path());
    let rust_files =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    rust_files.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn assert_not_in(module: &str, words: &[&str]) {
    for (path, text) in sources(module) {
        assert_eq!(words.iter().find(|word| text.contains(**word)), None, "in {}", path.display());
    }
}

fn assert_only_in(modules: &[&str], words: &[&str]) {
    for (module, _) in LAYERS.iter().filter(|(module, _)| !modules.contains(module)) {
        assert_not_in(module, words);
    }
}

#[test]
fn every_module_is_a_layer() {
    for entry in fs::read_dir(source_folder()).unwrap() {
        let name = entry.unwrap().file_name();
        assert!(
            name == "lib.rs"
                || name == "main.rs"
                || LAYERS.iter().any(|(module, _)| name == *module),
            "{name:?}"
        );
    }
}

#[test]
fn imports_point_one_way() {
    for (module, may_use) in LAYERS {
        for (path, text) in sources(module) {
            for after_crate in text.split("crate::").skip(1) {
                let used =
                    after_crate.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                assert!(
                    used == module || may_use.contains(&used),
                    "{} uses `{used}`",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut source = Crate::default();
    for (path, text) in sources("") {
        source.add(path.strip_prefix(source_folder()).unwrap(), &text);
    }
    assert_eq!(source.circle(), None);
}

#[test]
fn only_the_server_knows_the_protocol() {
    assert_only_in(&["lsp"], &["tower_lsp", "tokio"]);
    assert_only_in(&["workspace"], &["ropey"]);
}

#[test]
fn the_workspace_and_what_it_shows_have_no_clock_and_no_thread() {
    for module in ["ide", "workspace"] {
        assert_not_in(module, &["Instant", "SystemTime", "thread::", "Projects"]);
    }
}

#[test]
fn only_the_outer_layers_do_input_and_output() {
    assert_only_in(
        &["lsp", "cli", "cache", "project", "replace"],
        &["std::fs", "std::io", "std::process", "std::env", "println!"],
    );
    // The solver logs proofs that contradict each other, and the workspace work that panics.
    assert_only_in(&["lsp", "cli", "cache", "solver", "workspace"], &["tracing::"]);
}
