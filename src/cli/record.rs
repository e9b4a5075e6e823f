//! `soko solve --write`: stores what was found in the files that the levels came from.

use std::collections::{BTreeMap, HashMap};
use std::mem::{forget, take};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::console::{Console, Failure};
use super::input::{Input, InputError};
use super::selection::Selection;
use super::{replace, signals};
use crate::board::Board;
use crate::check::{RecordReport, Unrecorded, counted};
use crate::solver::{Known, Objective};
use crate::syntax::{Pack, PackRecords, Records, Storing, WriteError};

/// After a signal, a reader that takes no more output delays the end by this much.
const PATIENCE_FOR_OUTPUT: Duration = Duration::from_secs(1);

/// Holds the results of each file until its last level is done, or a signal ends the run.
pub struct Recorder {
    levels: Selection,
    objective: Objective,
    storing: Storing,
    pending: Mutex<BTreeMap<PathBuf, Results>>,
}

/// What was found in one file. A result goes with its board, since the file may be edited meanwhile.
struct Results {
    input: Input,
    found: HashMap<Board, Known>,
}

/// What came of writing one file.
struct Outcome {
    name: String,
    report: Result<RecordReport, InputError>,
}

impl Recorder {
    pub fn start(
        levels: Selection,
        objective: Objective,
        storing: Storing,
        console: &Arc<Console>,
    ) -> Arc<Self> {
        console.outlive_output();
        let recorder = Arc::new(Self { levels, objective, storing, pending: Mutex::default() });
        let interrupted = Arc::clone(&recorder);
        let console = Arc::clone(console);
        signals::finish_on_signal(move || interrupted.write_last(console));
        recorder
    }

    pub fn add(&self, input: &Input, board: &Board, known: &Known) {
        let Some(path) = input.path.clone() else { return };
        let mut pending = self.pending.lock();
        let results = pending
            .entry(path)
            .or_insert_with(|| Results { input: input.clone(), found: HashMap::new() });
        results.found.entry(board.clone()).or_default().add(known);
    }

    pub fn write_file(&self, input: &Input, console: &Console) {
        // The lock is held for the write, so that a signal waits for this file.
        let mut pending = self.pending.lock();
        let results = input.path.as_ref().and_then(|path| pending.remove(path));
        let outcome = results.map(|results| self.write(&results));
        drop(pending);
        if let Some(outcome) = outcome {
            outcome.tell(console);
        }
    }

    /// Writes all that is finished, and lets nothing be written afterwards.
    fn write_last(&self, console: Arc<Console>) {
        let mut pending = self.pending.lock();
        let outcomes: Vec<_> =
            take(&mut *pending).values().map(|results| self.write(results)).collect();
        forget(pending);
        let (told, done) = mpsc::channel();
        thread::spawn(move || {
            outcomes.into_iter().for_each(|outcome| outcome.tell(&console));
            console.finish();
            _ = told.send(());
        });
        _ = done.recv_timeout(PATIENCE_FOR_OUTPUT);
    }

    fn write(&self, Results { input, found }: &Results) -> Outcome {
        let mut report = RecordReport::default();
        let written = replace::rewrite(input, |bytes| {
            input.edited(bytes, |pack| {
                let written = self.records(pack, found);
                report = RecordReport::new(pack, &written, Vec::new());
                Ok(written.edits)
            })
        });
        Outcome { name: input.name.clone(), report: written.map(|_| report) }
    }

    fn records(&self, pack: &Pack, found: &HashMap<Board, Known>) -> PackRecords {
        let records = |index| {
            let (board, known) = found.get_key_value(&pack.level(index).0.board.ok()?)?;
            let solution =
                known.solution(self.objective).map(|pushes| (board.moves(pushes), self.storing));
            Some((index, Records { pushes: known.verdict.push_count(), solution }))
        };
        PackRecords::new(pack, self.levels.indexes(pack).into_iter().filter_map(records))
    }
}

impl Outcome {
    fn tell(self, console: &Console) {
        let report = match self.report {
            Ok(report) => report,
            Err(InputError { name, cause }) => {
                return console.complain(Failure::CouldNotRun, name, cause);
            }
        };
        if report.recorded > 0 {
            console.note(
                &self.name,
                format!("{} recorded", counted(report.recorded, "level", "levels")),
            );
        }
        for shortfall in report.shortfalls {
            // Leaving a designer's own words is no failure.
            if shortfall.cause != Unrecorded::Refused(WriteError::CountIsText) {
                console.fail(Failure::CouldNotRun);
            }
            console.note(&self.name, shortfall);
        }
    }
}
