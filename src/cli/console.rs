//! Standard output, standard error, the progress bar and the exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::{self, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;
use serde::Serialize;

use super::visible::{Visible, escape_json};
use crate::syntax;

/// Results are written when this many bytes have gathered, and at every tick.
const BUFFER_BYTES: usize = 1 << 16;
const TICK: Duration = Duration::from_millis(25);
/// A run shorter than this shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// An exit status other than success.
#[derive(Clone, Copy)]
pub enum Failure {
    /// The command found what it looks for, such as an error in a level.
    Found = 1,
    CouldNotRun = 2,
}

/// Only whole results are written, and soon, so an interrupted run leaves a clean start of them.
pub struct Console {
    pending: Mutex<Vec<u8>>,
    status: AtomicU8,
    outlives_output: AtomicBool,
    is_output_closed: AtomicBool,
    progress: Option<ProgressBar>,
    pub has_colour: bool,
}

impl Console {
    pub fn run(command: impl FnOnce(&Arc<Self>)) -> ExitCode {
        let console = Arc::new(Self {
            pending: Mutex::default(),
            status: AtomicU8::new(0),
            outlives_output: AtomicBool::new(false),
            is_output_closed: AtomicBool::new(false),
            progress: io::stderr().is_terminal().then(progress_bar),
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        });
        let ticking = Arc::clone(&console);
        // Without this thread the results only come later.
        _ = thread::Builder::new().spawn(move || ticking.tick_for_ever());
        command(&console);
        console.finish();
        ExitCode::from(console.status.load(Relaxed))
    }

    /// Goes on when nothing more can be printed, for a command whose work is to change files.
    pub fn outlive_output(&self) {
        self.outlives_output.store(true, Relaxed);
    }

    /// Adds a whole result to standard output.
    pub fn write(&self, result: impl FnOnce(&mut Vec<u8>)) {
        let mut pending = self.pending.lock();
        result(&mut pending);
        if pending.len() >= BUFFER_BYTES {
            self.flush(&mut pending);
        }
    }

    pub fn line(&self, line: impl Display) {
        self.write(|out| writeln!(out, "{line}").expect("memory takes any text"));
    }

    pub fn json(&self, record: &impl Serialize) {
        self.write(|out| {
            let start = out.len();
            serde_json::to_writer(&mut *out, record).expect("a record is plain data");
            escape_json(out, start);
            out.push(b'\n');
        });
    }

    /// Prints a level file. It is data, so only a terminal gets stand-ins for its controls.
    pub fn file(&self, bytes: &[u8]) {
        if !io::stdout().is_terminal() {
            return self.write(|out| out.extend(bytes));
        }
        for line in syntax::decode(bytes).text.lines() {
            self.line(Visible(line));
        }
    }

    pub fn fail(&self, failure: Failure) {
        self.status.fetch_max(failure as u8, Relaxed);
    }

    pub fn has_failed_to_run(&self) -> bool {
        self.status.load(Relaxed) == Failure::CouldNotRun as u8
    }

    /// Says on standard error what is wrong at a place, after the results that came before.
    pub fn complain(&self, failure: Failure, place: impl Display, cause: impl Display) {
        self.fail(failure);
        self.note(place, cause);
    }

    /// Says something about a place on standard error, and leaves the exit status as it is.
    pub fn note(&self, place: impl Display, words: impl Display) {
        self.flush(&mut self.pending.lock());
        let note = format!("{place}: {words}");
        _ = self.without_bar(|| writeln!(io::stderr(), "soko: {}", Visible(&note)));
    }

    pub fn expect_levels(&self, count: usize) {
        if let Some(bar) = &self.progress {
            bar.inc_length(count as u64);
        }
    }

    pub fn level_done(&self) {
        if let Some(bar) = &self.progress {
            bar.inc(1);
        }
    }

    fn tick_for_ever(&self) {
        loop {
            thread::sleep(TICK);
            let mut pending = self.pending.lock();
            self.flush(&mut pending);
            let Some(bar) = &self.progress else { continue };
            if bar.elapsed() >= QUIET_START && bar.length() > Some(0) && !bar.is_finished() {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
            }
        }
    }

    pub fn finish(&self) {
        let mut pending = self.pending.lock();
        self.clear_bar();
        self.flush(&mut pending);
    }

    /// Ends the process when nothing more can be written: quietly if the reader has left.
    fn flush(&self, pending: &mut Vec<u8>) {
        if pending.is_empty() || self.is_output_closed.load(Relaxed) {
            return pending.clear();
        }
        // Without colour there is no escape to strip or to translate for an old console.
        let escapes = if self.has_colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let mut stdout = AutoStream::new(io::stdout().lock(), escapes);
        let written = self.without_bar(|| stdout.write_all(pending).and_then(|()| stdout.flush()));
        pending.clear();
        if let Err(error) = written {
            self.clear_bar();
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.fail(Failure::CouldNotRun);
                _ = writeln!(io::stderr(), "soko: standard output: {error}");
            }
            self.is_output_closed.store(true, Relaxed);
            if !self.outlives_output.load(Relaxed) {
                process::exit(self.status.load(Relaxed).into());
            }
        }
    }

    fn clear_bar(&self) {
        if let Some(bar) = &self.progress {
            bar.finish_and_clear();
        }
    }

    fn without_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {bar:30} {pos}/{len} levels, {elapsed}");
    ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is valid"))
}
