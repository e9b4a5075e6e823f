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
    refused: Vec<(usize, Refusal)>,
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

    /// Says which levels are not recorded, and why.
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        self.refused.chunk_by(|one, other| one.1 == other.1).map(|levels| {
            let (index, refusal) = levels[0];
            let which = match levels.len() - 1 {
                0 => format!("level {} is", index + 1),
                more => format!("level {} and {more} more are", index + 1),
            };
            format!("{which} not recorded, since {refusal}")
        })
    }

    /// Adds the changes to a group of levels, which lie after those that are changed already.
    fn add(&mut self, pack: &Pack, changes: &BTreeMap<usize, Change>, group: &[usize]) {
        let Some((&first, &last)) = group.first().zip(group.last()) else { return };
        let attempt = |group: &[usize], way| self.attempt(pack, changes, group, way);
        let way_for =
            |index| (0..changes[&index].ways.len()).find(|&way| attempt(&[index], way).is_ok());
        // A later way is less tidy, so a group takes it only if both its ends need it.
        let way = way_for(first).filter(|&way| way > 0 && way_for(last) == Some(way));
        match attempt(group, way.unwrap_or(0)) {
            Ok(edits) => {
                self.edits = edits;
                self.changed.extend(group);
            }
            Err(refusal) if first == last => self.refused.push((first, refusal)),
            Err(_) => {
                group.chunks(group.len().div_ceil(2)).for_each(|half| self.add(pack, changes, half))
            }
        }
    }

    /// The edits so far and those that change a group in this way, if they read back.
    fn attempt(
        &self,
        pack: &Pack,
        changes: &BTreeMap<usize, Change>,
        group: &[usize],
        way: usize,
    ) -> Result<Vec<Edit>, Refusal> {
        let ways = group.iter().map(|index| &changes[index].ways);
        let added = ways.filter_map(|ways| ways.get(way).or(ways.first()));
        let edits = self.edits.iter().chain(added.flatten()).cloned().collect();
        let is_changed =
            |index| [&self.changed[..], group].iter().any(|it| it.binary_search(&index).is_ok());
        checked(pack, edits, is_changed, |index, found| changes[&index].intended.is_met_by(found))
    }
}
