//! Stores push counts and solutions with many levels of a pack at once.
//!
//! Reading the pack back after each level would take quadratic time. So all are tried together, and
//! only a group that does not read back is split.

use std::collections::BTreeMap;

use super::read_back::{Meaning, Refusal, checked};
use super::writer::Writer;
use crate::syntax::pack::Pack;
use crate::syntax::span::Edit;

/// What is to be stored with one level.
#[derive(Clone)]
pub struct Records {
    pub pushes: Option<usize>,
    /// It is left out if a stored solution is as good.
    pub solution: Option<String>,
}

/// A level as it should read, and the ways to edit the document so, the likeliest first.
pub(super) struct Change {
    pub intended: Meaning,
    pub ways: Vec<Vec<Edit>>,
}

#[derive(Default)]
pub struct PackRecords {
    /// In order, and read back together.
    pub edits: Vec<Edit>,
    /// The indexes of the levels that the edits change.
    pub changed: Vec<usize>,
    /// The indexes of those that could not be, each with the cause.
    pub refused: Vec<(usize, Refusal)>,
}

impl PackRecords {
    /// Takes each level by its index.
    pub fn new(pack: &Pack, records: impl IntoIterator<Item = (usize, Records)>) -> Self {
        let (mut written, mut changes) = (Self::default(), BTreeMap::new());
        for (index, records) in records {
            match Writer::new(pack, index, &pack.level(index).0).change_for(&records) {
                Ok(change) => changes.extend(change.map(|change| (index, change))),
                Err(refusal) => written.refused.push((index, refusal)),
            }
        }
        written.add(pack, &changes, &changes.keys().copied().collect::<Vec<_>>());
        written.refused.sort_by_key(|&(index, _)| index);
        written
    }

    /// Adds the changes to a group of levels, which lie after those that are changed already.
    fn add(&mut self, pack: &Pack, changes: &BTreeMap<usize, Change>, group: &[usize]) {
        let ways = |index: &usize| &changes[index].ways;
        let mut refusal = None;
        for way in 0..group.iter().map(|index| ways(index).len()).max().unwrap_or(0) {
            let added =
                group.iter().filter_map(|index| ways(index).get(way).or(ways(index).first()));
            let edits = self.edits.iter().chain(added.flatten()).cloned().collect();
            let is_changed = |index| {
                [&self.changed[..], group].iter().any(|it| it.binary_search(&index).is_ok())
            };
            match checked(pack, edits, is_changed, |index, found| {
                changes[&index].intended.is_met_by(found)
            }) {
                Ok(edits) => {
                    self.edits = edits;
                    return self.changed.extend(group);
                }
                Err(cause) => refusal = Some(cause),
            }
        }
        match group {
            [] => {}
            &[index] => self.refused.push((index, refusal.unwrap_or(Refusal::NoPlace))),
            _ => {
                group.chunks(group.len().div_ceil(2)).for_each(|half| self.add(pack, changes, half))
            }
        }
    }
}
