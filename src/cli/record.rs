//! `soko solve --write`: stores what was found in the files that the levels came from.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::console::{Console, Failure};
use super::input::{Cause, Input, Trouble};
use super::replace::replace;
use crate::board::Board;
use crate::check::counted;
use crate::solver::{Known, Objective};
use crate::syntax::{self, Dialect, Pack, PackRecords, Records};

/// Holds the results of each file until its last level is done, or Ctrl-C is pressed.
pub struct Recorder {
    /// The number of the only level to change in each file.
    only: Option<usize>,
    objective: Objective,
    /// By file. A result goes with its board, since the file may be edited meanwhile.
    pending: Mutex<BTreeMap<PathBuf, HashMap<Board, Known>>>,
}

impl Recorder {
    pub fn new(only: Option<usize>, objective: Objective) -> Self {
        Self { only, objective, pending: Mutex::default() }
    }

    pub fn add(&self, path: &Path, board: &Board, known: &Known) {
        let mut pending = self.pending.lock();
        pending.entry(path.to_owned()).or_default().entry(board.clone()).or_default().add(known);
    }

    pub fn write_file(&self, path: &Path, console: &Console) {
        // The lock is held to the end, so that Ctrl-C waits for this file.
        let mut pending = self.pending.lock();
        pending.remove_entry(path).into_iter().for_each(|file| self.write(file, console));
    }

    pub fn write_all(&self, console: &Console) {
        let mut pending = self.pending.lock();
        std::mem::take(&mut *pending).into_iter().for_each(|file| self.write(file, console));
    }

    fn write(&self, (path, found): (PathBuf, HashMap<Board, Known>), console: &Console) {
        if let Err(trouble) = self.try_write(&path, &found, console) {
            console.complain(Failure::CouldNotRun, trouble.name, trouble.cause);
        }
    }

    fn try_write(
        &self,
        path: &Path,
        found: &HashMap<Board, Known>,
        console: &Console,
    ) -> Result<(), Trouble> {
        let input = Input::new(path);
        let bytes = input.read()?;
        let decoded = syntax::decode(&bytes);
        let pack = Pack::new(decoded.text.to_string(), Dialect::of_file(&input.name));
        let chosen = (0..pack.sections().len())
            .filter(|index| self.only.is_none_or(|only| only == index + 1));
        let records = |index| {
            let (board, known) = found.get_key_value(&pack.level(index).0.board.ok()?)?;
            let solution = known.solution(self.objective).map(|pushes| board.moves(pushes));
            Some((index, Records { pushes: known.verdict.push_count(), solution }))
        };
        let written = PackRecords::new(&pack, chosen.filter_map(records));
        if !written.edits.is_empty() {
            let bytes = decoded
                .apply(&written.edits)
                .ok_or_else(|| input.trouble(Cause::UnkeptEncoding))?;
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
