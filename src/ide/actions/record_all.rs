//! Records every level of a document, and accounts for those that it leaves.

use crate::check::{RecordReport, Unrecorded};
use crate::ide::{Analysis, Placed};
use crate::syntax::{Edit, PackRecords, Records, Storing};

/// The title of the action that [`record_all`] carries out.
pub const RECORD_ALL: &str = "Record every level's count and solution";

/// Whether [`record_all`] could have anything to do.
pub fn can_record_any(analysis: &Analysis) -> bool {
    let can_record =
        |level: Placed| level.analysed.puzzle.is_some() && level.writer().has_place_for_records();
    analysis.levels_in(analysis.whole()).any(can_record)
}

/// The edits that store all that is known with each level, and what to tell the user of them.
pub fn record_all(analysis: &Analysis) -> (Vec<Edit>, RecordReport) {
    let mut unrecorded = Vec::new();
    let mut records = Vec::new();
    for level in analysis.levels_in(analysis.whole()) {
        let index = level.number - 1;
        let Some(puzzle) = &level.analysed.puzzle else {
            unrecorded.push((index, Unrecorded::Malformed));
            continue;
        };
        let known = puzzle.progress().known.unwrap_or_default();
        let solution = level.best_solution().map(|(moves, _)| (moves, Storing::Solved));
        let is_too_long =
            solution.is_none() && known.verdict.solution().is_some_and(|pushes| !pushes.is_empty());
        let lack = Unrecorded::by_verdict(&known.verdict, level.parsed())
            .or(is_too_long.then_some(Unrecorded::TooLong));
        unrecorded.extend(lack.map(|cause| (index, cause)));
        records.push((index, Records { pushes: known.verdict.push_count(), solution }));
    }
    let written = PackRecords::new(analysis.pack(), records);
    let report = RecordReport::new(analysis.pack(), &written, unrecorded);
    (written.edits, report)
}
