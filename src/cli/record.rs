//! `soko solve --write`: stores what was found in the files that the levels came from.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::console::{Console, Failure};
use super::input::{Cause, Input, Trouble};
use super::replace::replace;
use crate::board::Board;
use crate::check::counted;
use crate::syntax::{self, Dialect, Pack, PackRecords, Records};

/// Holds the results of each file until its last level is done, or Ctrl-C is pressed.
pub struct Recorder {
    /// The number of the only level to change in each file.
    only: Option<usize>,
    /// By file. A result goes with its board, since the file may be edited meanwhile.
    pending: Mutex<BTreeMap<PathBuf, HashMap<Board, Records>>>,
}

impl Recorder {
    pub fn new(only: Option<usize>) -> Self {
        Self { only, pending: Mutex::default() }
    }

    pub fn add(&self, path: &Path, board: &Board, records: Records) {
        self.pending.lock().entry(path.to_owned()).or_default().insert(board.clone(), records);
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

    fn write(&self, (path, found): (PathBuf, HashMap<Board, Records>), console: &Console) {
        if let Err(trouble) = self.try_write(&path, &found, console) {
            console.complain(Failure::CouldNotRun, trouble.name, trouble.cause);
        }
    }

    fn try_write(
        &self,
        path: &Path,
        found: &HashMap<Board, Records>,
        console: &Console,
    ) -> Result<(), Trouble> {
        let input = Input::new(path);
        let bytes = input.read()?;
        let decoded = syntax::decode(&bytes);
        let pack = Pack::new(decoded.text.to_string(), Dialect::of_file(&input.name));
        let chosen = (0..pack.sections().len())
            .filter(|index| self.only.is_none_or(|only| only == index + 1));
        let records = |index| Some((index, found.get(&pack.level(index).0.board.ok()?)?.clone()));
        let PackRecords { edits, changed, refused } =
            PackRecords::new(&pack, chosen.filter_map(records));
        if !edits.is_empty() {
            let written =
                decoded.apply(&edits).ok_or_else(|| input.trouble(Cause::UnkeptEncoding))?;
            replace(path, &written).map_err(|error| input.trouble(error.into()))?;
            console.note(
                &input.name,
                format!("{} recorded", counted(changed.len(), "level", "levels")),
            );
        }
        for levels in refused.chunk_by(|one, other| one.1 == other.1) {
            let (index, refusal) = levels[0];
            let which = match levels.len() - 1 {
                0 => format!("level {} is", index + 1),
                more => format!("level {} and {more} more are", index + 1),
            };
            console.complain(
                Failure::CouldNotRun,
                &input.name,
                format!("{which} not recorded, since {refusal}"),
            );
        }
        Ok(())
    }
}
