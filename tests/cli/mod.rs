//! The command line, through the real binary: the debug build, or the one that `SOKO` names.

mod bitboard_sizes;
mod certificates;
mod check;
mod destination;
mod files;
mod games;
mod generate;
mod lock;
mod packs;
mod process;
mod project;
mod publishing;
mod record;
mod replacing;
mod rewrite;
#[cfg(unix)]
mod signals;
mod solve;
mod tutorial;

use std::fs;
use std::io::Write;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::hard_level;

/// Three pushes, round a corner.
const GOOD: &str = "Title: Bend\n.....\n.SB..\n##...\n##.T.\n";
const UNSOLVABLE: &str = "Title: Cornered\n#####\n#B.T#\n#..S#\n#####\n";
const TWO_BOXES: &str = "Title: Pair\n.....\nSB..T\n.B.T.\n";
/// Its fewest moves take more than its fewest pushes.
const SHORT_CUT: &str = "S#...\n.B...\n.T...\n#....\n.#...\n";

/// A folder to run soko in.
struct Folder(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, content) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), content).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let program = std::env::var_os("SOKO").unwrap_or(env!("CARGO_BIN_EXE_soko").into());
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    fn feed(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// Runs soko with this text as `a.soko`.
fn on(text: &str, arguments: &str) -> Run {
    Folder::with(&[("a.soko", text)]).run(&format!("{arguments} a.soko"))
}

impl Run {
    /// One field of every JSON line.
    fn column(&self, field: &str) -> Value {
        let record = |line| serde_json::from_str::<Value>(line).unwrap();
        self.stdout.lines().map(|line| record(line)[field].clone()).collect()
    }

    /// The file of every JSON line, with `/` between folders on Windows too.
    fn files(&self) -> Vec<String> {
        let files: Vec<String> = serde_json::from_value(self.column("file")).unwrap();
        files.iter().map(|file| file.replace(MAIN_SEPARATOR, "/")).collect()
    }

    fn transcript(&self) -> String {
        format!("{}{}[exit status {}]", self.stdout, self.stderr, self.status)
    }
}
