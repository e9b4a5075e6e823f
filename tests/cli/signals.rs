//! What is written when a signal ends the run.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use super::{Folder, hard_level};

const HANGUP: i32 = 1;
const INTERRUPT: i32 = 2;
const TERMINATE: i32 = 15;

/// Starts `solve --write` on a level that is soon finished and one that never is, with these signals
/// ignored and the others not, and waits for the first level's result.
fn half_way(ignored: &'static [i32]) -> (Folder, Child) {
    let folder = Folder::with(&[("a.soko", format!("SB.T\n\n{}", hard_level(1)))]);
    let mut command = folder.command("solve --write a.soko --time-limit 600");
    set_signals(&mut command, ignored);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("2 pushes"));
    (folder, child)
}

/// The tests may be run with some ignored, as in a shell's background job.
#[expect(unsafe_code, reason = "only the child can set its own signals")]
fn set_signals(command: &mut Command, ignored: &'static [i32]) {
    let set = move || {
        for signal in [HANGUP, INTERRUPT, TERMINATE] {
            let action = if ignored.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
            // SAFETY: neither action runs any code.
            unsafe { libc::signal(signal, action) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between fork and exec, and nothing is allocated.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, set) };
}

fn send(signal: i32, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_writes_the_levels_that_are_finished_and_then_ends_the_process() {
    for signal in [HANGUP, INTERRUPT, TERMINATE] {
        let (folder, mut child) = half_way(&[]);
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        let content = fs::read_to_string(folder.path("a.soko")).unwrap();
        assert_eq!(content, format!("SB.T\nPushes: 2\nSolution: RR\n\n{}", hard_level(1)));
    }
}

#[test]
fn a_signal_that_was_ignored_stays_so() {
    let (_folder, mut child) = half_way(&[HANGUP]);
    send(HANGUP, &child);
    send(TERMINATE, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(TERMINATE));
}

#[test]
fn what_is_saved_during_the_search_is_kept() {
    let (folder, mut child) = half_way(&[]);
    fs::write(folder.path("a.soko"), "; New\nSBT\n\nSB.T\n").unwrap();
    send(INTERRUPT, &child);
    child.wait().unwrap();
    let content = fs::read_to_string(folder.path("a.soko")).unwrap();
    assert_eq!(content, "; New\nSBT\n\nSB.T\nPushes: 2\nSolution: RR\n");
}
