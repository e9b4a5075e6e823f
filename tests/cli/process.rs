//! Flags, pipes and interruption.

use std::io::{BufRead, BufReader};

use super::{Folder, GOOD, hard_level, on};

#[test]
fn a_bad_flag_value_is_named() {
    let flags = ["--time-limit -1", "--time-limit NaN", "--memory-limit 0", "--threads 0"];
    for flag in flags.into_iter().chain(["--level 0", "--format xml", "--algorithm best"]) {
        let run = on(GOOD, &format!("solve {flag}"));
        let (name, value) = flag.split_once(' ').unwrap();
        assert!(
            run.status == 2 && run.stderr.contains(&format!("'{value}' for '{name}")),
            "{flag}"
        );
    }
    assert!(on(GOOD, "check --allow open-walls").stderr.contains("open-wall'"));
}

#[test]
fn the_program_describes_itself() {
    let folder = Folder::with(&[("a.soko", "")]);
    assert_eq!(folder.run("--version").stdout, format!("soko {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.run(&format!("completions {shell}")).stdout.contains("time-limit"));
    }
}

#[test]
fn the_manual_names_every_flag() {
    let manual = include_str!("../../docs/command-line.md");
    let folder = Folder::with(&[("a.soko", "")]);
    for command in ["check", "solve", "verify", "fmt", "convert", "generate", "lsp"] {
        let help = folder.run(&format!("{command} -h")).stdout;
        for flag in help.split([' ', ',', ']', '\n']).filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("a.soko", "SB.T\n\n".repeat(20_000))]);
    let mut child = folder.command("solve a.soko").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn results_are_printed_while_a_later_level_is_searched() {
    let folder = Folder::with(&[("a.soko", format!("{GOOD}\n{}", hard_level(1)))]);
    for threads in [1, 2] {
        let arguments = format!("solve a.soko --time-limit 600 --threads {threads}");
        let mut child = folder.command(&arguments).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().contains("level 1 (Bend): 3 pushes"));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(lines.count(), 1, "only the first level's solution follows");
    }
}
