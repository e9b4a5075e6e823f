//! What is to be recorded of a file, and the lock that results.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::claims::{Claims, OwnedIdentity};
use super::{FileLock, Lock, Record};
use crate::board::Board;
use crate::syntax::{Pack, Records, Writer};

/// It names no record, so it can be applied to whatever the lock holds when it is written.
pub struct FileUpdate {
    /// Where the lock is.
    pub path: Arc<Path>,
    file: String,
    levels: Vec<OwnedIdentity>,
    /// By the index of the level.
    found: BTreeMap<usize, Records>,
    /// Whether the whole file is recorded, so that a record which no level claims is dropped.
    is_whole: bool,
}

impl FileUpdate {
    /// Takes out of `records` all that their levels have no place for. `None` if that is nothing.
    pub fn take_from(
        records: &mut [(usize, Records)],
        pack: &Pack,
        lock: &FileLock,
        is_whole: bool,
    ) -> Option<Self> {
        let take = |(index, records): &mut (usize, Records)| {
            Some((*index, Writer::new(pack, *index, &pack.level(*index).0).take_homeless(records)?))
        };
        let found: BTreeMap<usize, Records> = records.iter_mut().filter_map(take).collect();
        let file = lock.file.clone();
        (!found.is_empty()).then(|| Self {
            path: Arc::clone(&lock.path),
            file,
            levels: OwnedIdentity::all_of(pack),
            found,
            is_whole,
        })
    }

    /// The file's records afterwards, and the indexes of the levels that have something new.
    /// `boards` are those of all the files that are recorded with it.
    fn applied_to(
        &self,
        lock: &Lock,
        boards: &FxHashSet<&Board>,
    ) -> (Vec<Arc<Record>>, Vec<usize>) {
        let identities: Vec<_> = self.levels.iter().map(OwnedIdentity::borrowed).collect();
        let claims = Claims::new(lock, &self.file, &identities, |board| boards.contains(board));
        let mut records = Vec::new();
        let mut changed = Vec::new();
        for (index, (level, old)) in self.levels.iter().zip(claims.records).enumerate() {
            let old = old.map(Arc::as_ref);
            let found = level.board.as_ref().zip(self.found.get(&index));
            let new = found.and_then(|(board, found)| Record::updated(old, board, found));
            changed.extend(new.is_some().then_some(index));
            if let Some(record) = new.or_else(|| old.cloned()) {
                records.push(Arc::new(Record {
                    number: index + 1,
                    title: level.title.clone(),
                    ..record
                }));
            }
        }
        if !self.is_whole {
            records.extend(claims.unclaimed.into_iter().flatten().cloned());
        }
        (records, changed)
    }

    /// The indexes of the levels that it gives something new.
    pub fn changes_to(&self, lock: &Lock) -> Vec<usize> {
        self.applied_to(lock, &FxHashSet::default()).1
    }
}

impl Lock {
    /// The lock after some updates and without the files that `is_gone` names, and the number of
    /// levels that have something new.
    pub fn updated(&self, updates: &[FileUpdate], is_gone: impl Fn(&str) -> bool) -> (Self, usize) {
        let mut by_file = self.by_file.clone();
        let mut recorded = 0;
        let levels = updates.iter().flat_map(|update| &update.levels);
        let boards = levels.filter_map(|level| level.board.as_ref()).collect();
        for update in updates {
            let (records, changed) = update.applied_to(self, &boards);
            by_file.insert(update.file.clone(), records);
            recorded += changed.len();
        }
        by_file.retain(|file, records| !records.is_empty() && !is_gone(file));
        (Self { by_file, ..Self::default() }, recorded)
    }
}
