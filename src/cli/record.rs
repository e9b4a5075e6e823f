//! `soko solve --write`: stores what was found in the files that the levels came from.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::console::{Console, Failure};
use super::input::{Input, Trouble};
use super::replace::replace;
use super::selection::Selection;
use crate::board::Board;
use crate::check::counted;
use crate::solver::{Known, Objective};
use crate::syntax::{PackRecords, Records};

/// Holds the results of each file until its last level is done, or Ctrl-C is pressed.
pub struct Recorder {
    levels: Selection,
    objective: Objective,
    pending: Mutex<BTreeMap<PathBuf, Results>>,
}

/// What was found in one file. A result goes with its board, since the file may be edited meanwhile.
struct Results {
    input: Input,
    found: HashMap<Board, Known>,
}

impl Recorder {
    pub fn new(levels: Selection, objective: Objective) -> Self {
        Self { levels, objective, pending: Mutex::default() }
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
        // The lock is held to the end, so that Ctrl-C waits for this file.
        let mut pending = self.pending.lock();
        let file = input.path.as_ref().and_then(|path| pending.remove_entry(path));
        file.into_iter().for_each(|file| self.write(file, console));
    }

    pub fn write_all(&self, console: &Console) {
        let mut pending = self.pending.lock();
        std::mem::take(&mut *pending).into_iter().for_each(|file| self.write(file, console));
    }

    fn write(&self, (path, results): (PathBuf, Results), console: &Console) {
        if let Err(trouble) = self.try_write(&path, &results, console) {
            console.complain(Failure::CouldNotRun, trouble.name, trouble.cause);
        }
    }

    fn try_write(
        &self,
        path: &Path,
        Results { input, found }: &Results,
        console: &Console,
    ) -> Result<(), Trouble> {
        let mut written = PackRecords::default();
        let [_, bytes] = input.edited(|pack| {
            let records = |index| {
                let (board, known) = found.get_key_value(&pack.level(index).0.board.ok()?)?;
                let solution = known.solution(self.objective).map(|pushes| board.moves(pushes));
                Some((index, Records { pushes: known.verdict.push_count(), solution }))
            };
            written =
                PackRecords::new(pack, self.levels.indexes(pack).into_iter().filter_map(records));
            Ok(written.edits.clone())
        })?;
        if !written.edits.is_empty() {
            replace(path, &bytes).map_err(|error| input.trouble(error.into()))?;
            let levels = counted(written.changed.len(), "level", "levels");
            console.note(&input.name, format!("{levels} recorded"));
        }
        for complaint in written.complaints() {
            console.complain(Failure::CouldNotRun, &input.name, complaint);
        }
        Ok(())
    }
}
