//! Stores push counts and solutions with any number of a pack's levels at once.
//!
//! Reading the pack back after each level would take quadratic time. So all are tried together, and
//! again without those that did not read back.

use std::collections::BTreeMap;

use super::error::WriteError;
use super::read_back::{Extent, Meaning, Misreading, checked, meaning_at};
use super::records::{Recording, Records};
use super::site::Site;
use crate::syntax::pack::Pack;
use crate::syntax::span::Edit;

/// After so many attempts, the levels that are left are refused too.
const MOST_ATTEMPTS: usize = 16;

#[derive(Default)]
pub struct PackRecords {
    /// In order, and read back together.
    pub edits: Vec<Edit>,
    /// The indexes of the levels that the edits change.
    pub changed: Vec<usize>,
    /// The indexes of those that lack a record all the same, each with the cause.
    pub left_out: Vec<(usize, WriteError)>,
}

impl PackRecords {
    /// Takes each level by its index.
    pub fn new(pack: &Pack, records: impl IntoIterator<Item = (usize, Records)>) -> Self {
        Self::read_back_over(pack, Extent::Whole, records)
    }

    pub(super) fn read_back_over(
        pack: &Pack,
        extent: Extent,
        records: impl IntoIterator<Item = (usize, Records)>,
    ) -> Self {
        let mut written = Self::default();
        let mut recordings = BTreeMap::new();
        for (index, records) in records {
            match Recording::new(&Site::new(pack, index, &pack.level(index).0), &records) {
                Ok(recording) => {
                    written
                        .left_out
                        .extend(recording.leaves_count.then_some((index, WriteError::CountIsText)));
                    recordings
                        .extend((!recording.changes.is_empty()).then_some((index, recording)));
                }
                Err(error) => written.left_out.push((index, error)),
            }
        }
        for attempt in 1..=MOST_ATTEMPTS {
            let misreading = match edits(pack, extent, &recordings) {
                Ok(edits) => {
                    written.edits = edits;
                    written.changed = recordings.into_keys().collect();
                    break;
                }
                Err(misreading) => misreading,
            };
            for (index, error) in culprits(&misreading, &recordings, attempt == MOST_ATTEMPTS) {
                recordings.remove(&index);
                written.left_out.push((index, error));
            }
        }
        written.left_out.sort_by_key(|&(index, _)| index);
        written
    }
}

fn edits(
    pack: &Pack,
    extent: Extent,
    recordings: &BTreeMap<usize, Recording>,
) -> Result<Vec<Edit>, Misreading> {
    let mut intended: BTreeMap<usize, Meaning> =
        recordings.iter().map(|(&index, recording)| (index, recording.intended.clone())).collect();
    for (index, recording) in recordings {
        if let Some(title) = &recording.next_title {
            let next = intended.entry(index + 1).or_insert_with(|| meaning_at(pack, index + 1));
            next.title.get_or_insert_with(|| title.clone());
        }
    }
    let changes = recordings.values().flat_map(|recording| recording.changes.clone()).collect();
    checked(
        pack,
        extent,
        changes,
        |index| intended.contains_key(&index),
        |index, found| intended[&index].is_met_by(found),
    )
}

/// For each level that is misread, the nearest one that was changed, looking up first since records
/// go under a board. All are to blame if none is known to be.
fn culprits(
    misreading: &Misreading,
    recordings: &BTreeMap<usize, Recording>,
    is_last_attempt: bool,
) -> BTreeMap<usize, WriteError> {
    let Misreading { cause, levels } = misreading;
    if levels.is_empty() || is_last_attempt {
        return recordings.keys().map(|&index| (index, *cause)).collect();
    }
    let culprit = |&wrong: &usize| {
        let (&index, _) = recordings.range(..=wrong).next_back().or(recordings.first_key_value())?;
        Some((
            index,
            if matches!(cause, WriteError::Misread(_)) {
                WriteError::Misread(wrong + 1)
            } else {
                *cause
            },
        ))
    };
    levels.iter().rev().filter_map(culprit).collect()
}
