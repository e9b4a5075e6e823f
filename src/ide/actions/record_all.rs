//! Records every level of a document, and accounts for those that it leaves.

use crate::check::{RecordReport, Unrecorded};
use crate::ide::{Analysis, Placed};
use crate::lock::FileUpdate;
use crate::syntax::{Edit, PackRecords};

/// The title of the action that [`record_all`] carries out.
pub const RECORD_ALL: &str = "Record every level's count and solution";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordPlace {
    Document,
    /// Some records go to the lock, and perhaps others to the document.
    Lock,
}

/// All that is known, made ready to be stored.
pub struct Recording {
    pub edits: Vec<Edit>,
    pub for_lock: Option<FileUpdate>,
    /// What to tell the user.
    pub report: RecordReport,
}

/// Where [`record_all`] would write, if it could have anything to do.
pub fn place_for_records(analysis: &Analysis) -> Option<RecordPlace> {
    let place = |level: Placed| match level.writer() {
        writer if analysis.lock.is_some() && !writer.takes_records() => Some(RecordPlace::Lock),
        writer => writer.has_place_for_records().then_some(RecordPlace::Document),
    };
    let levels = analysis.levels_in(analysis.whole());
    levels.filter(|level| level.analysed.puzzle.is_some()).filter_map(place).max()
}

pub fn record_all(analysis: &Analysis) -> Recording {
    let mut unrecorded = Vec::new();
    let mut records = Vec::new();
    for level in analysis.levels_in(analysis.whole()) {
        let index = level.number - 1;
        let Some(puzzle) = &level.analysed.puzzle else {
            unrecorded.push((index, Unrecorded::Malformed));
            continue;
        };
        let known = puzzle.progress().known.unwrap_or_default();
        let found = level.findings_to_record();
        let is_too_long = found.solution.is_none()
            && known.verdict.solution().is_some_and(|pushes| !pushes.is_empty());
        let lack = Unrecorded::by_verdict(&known.verdict, level.parsed())
            .or(is_too_long.then_some(Unrecorded::TooLong));
        unrecorded.extend(lack.map(|cause| (index, cause)));
        records.push((index, found));
    }
    let pack = analysis.pack();
    let lock = analysis.lock.as_ref();
    // No record is dropped, since a level that is missing here may be back after an undo.
    let for_lock = lock.and_then(|lock| FileUpdate::take_from(&mut records, pack, lock, false));
    let mut written = PackRecords::new(pack, records);
    if let Some((update, lock)) = for_lock.as_ref().zip(lock) {
        written.changed.extend(update.changes_to(&lock.lock));
        written.changed.sort_unstable();
        written.changed.dedup();
    }
    let report = RecordReport::new(pack, &written, unrecorded);
    Recording { edits: written.edits, for_lock, report }
}
