//! `soko solve --write`: stores what was found in the files that the levels came from, or in their lock.

use std::collections::{BTreeMap, HashMap};
use std::mem::{forget, take};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::console::{Console, Failure};
use super::input::{Cause, Input, InputError};
use super::selection::Selection;
use super::{files, signals};
use crate::board::{Board, counted};
use crate::check::{RecordReport, Unrecorded};
use crate::lock::FileUpdate;
use crate::project::{plain_path, update_lock};
use crate::solver::{Known, Objective};
use crate::syntax::{Pack, PackRecords, Records, Storing, WriteError};

/// After a signal, a reader that takes no more output delays the end by this much.
const PATIENCE_FOR_OUTPUT: Duration = Duration::from_secs(1);

/// Holds the results of each file until its last level is done, or a signal ends the run.
pub struct Recorder {
    levels: Selection,
    objective: Objective,
    storing: Storing,
    /// The folders that are recorded whole.
    whole_folders: Vec<PathBuf>,
    pending: Mutex<Pending>,
}

#[derive(Default)]
struct Pending {
    files: BTreeMap<PathBuf, Results>,
    /// A lock is written once, at the end, since that takes as long as all its records.
    locks: BTreeMap<Arc<Path>, Vec<FileUpdate>>,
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
        paths: &[PathBuf],
        levels: Selection,
        objective: Objective,
        storing: Storing,
        console: &Arc<Console>,
    ) -> Arc<Self> {
        console.outlive_output();
        let folders = paths.iter().filter(|path| levels.is_all() && path.is_dir());
        let whole_folders = folders.map(|folder| plain_path(folder)).collect();
        let pending = Mutex::default();
        let recorder = Arc::new(Self { levels, objective, storing, whole_folders, pending });
        let interrupted = Arc::clone(&recorder);
        let console = Arc::clone(console);
        signals::finish_on_signal(move || interrupted.write_last(console));
        recorder
    }

    pub fn add(&self, input: &Input, board: &Board, known: &Known) {
        let Some(path) = input.path.clone() else { return };
        let mut pending = self.pending.lock();
        let results = (pending.files)
            .entry(path)
            .or_insert_with(|| Results { input: input.clone(), found: HashMap::new() });
        results.found.entry(board.clone()).or_default().add(known);
    }

    pub fn write_file(&self, input: &Input, console: &Console) {
        // The mutex is held for the write, so that a signal waits for this file.
        let mut pending = self.pending.lock();
        if let Some(lock) = &input.settings.lock {
            pending.locks.entry(Arc::clone(&lock.path)).or_default();
        }
        let results = input.path.as_ref().and_then(|path| pending.files.remove(path));
        let outcome = results.map(|results| self.write(&results, &mut pending));
        drop(pending);
        if let Some(outcome) = outcome {
            outcome.tell(console);
        }
    }

    pub fn write_locks(&self, console: &Console) {
        let outcomes = self.update_locks(&mut self.pending.lock());
        outcomes.into_iter().for_each(|outcome| outcome.tell(console));
    }

    /// Writes all that is finished, and lets nothing be written afterwards.
    fn write_last(&self, console: Arc<Console>) {
        let mut pending = self.pending.lock();
        let files = take(&mut pending.files);
        let mut outcomes: Vec<_> =
            files.values().map(|results| self.write(results, &mut pending)).collect();
        outcomes.extend(self.update_locks(&mut pending));
        forget(pending);
        let (told, done) = mpsc::channel();
        thread::spawn(move || {
            outcomes.into_iter().for_each(|outcome| outcome.tell(&console));
            console.finish();
            _ = told.send(());
        });
        _ = done.recv_timeout(PATIENCE_FOR_OUTPUT);
    }

    fn write(&self, Results { input, found }: &Results, pending: &mut Pending) -> Outcome {
        let mut report = RecordReport::default();
        let mut for_lock = None;
        let lock = input.settings.lock.as_ref();
        let written = input.rewrite(|bytes| {
            input.edited(bytes, |pack| {
                let mut records = self.records(pack, found);
                let is_whole = self.levels.is_all();
                for_lock =
                    lock.and_then(|lock| FileUpdate::take_from(&mut records, pack, lock, is_whole));
                let written = PackRecords::new(pack, records);
                report = RecordReport::new(pack, &written, Vec::new());
                Ok(written.edits)
            })
        });
        if let Some(update) = for_lock {
            pending.locks.entry(Arc::clone(&update.path)).or_default().push(update);
        }
        Outcome { name: input.name.clone(), report: written.map(|_| report) }
    }

    fn update_locks(&self, pending: &mut Pending) -> Vec<Outcome> {
        let update = |(path, updates): (Arc<Path>, Vec<FileUpdate>)| {
            let is_whole_project = self.whole_folders.iter().any(|folder| path.starts_with(folder));
            let name = files::shown(&path);
            let report = update_lock(&path, &updates, is_whole_project)
                .map(RecordReport::of_count)
                .map_err(|error| InputError {
                    name: name.clone(),
                    cause: Cause::BadSettings(error.into()),
                });
            Outcome { name, report }
        };
        take(&mut pending.locks).into_iter().map(update).collect()
    }

    fn records(&self, pack: &Pack, found: &HashMap<Board, Known>) -> Vec<(usize, Records)> {
        let records = |index| {
            let (board, known) = found.get_key_value(&pack.level(index).0.board.ok()?)?;
            let solution =
                known.solution(self.objective).map(|pushes| (board.moves(pushes), self.storing));
            Some((index, Records { pushes: known.verdict.push_count(), solution }))
        };
        self.levels.indexes(pack).into_iter().filter_map(records).collect()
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
