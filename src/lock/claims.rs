//! Which record is whose.
//!
//! A record follows its board. A board that has changed takes a record that no board has claimed, by
//! its title or else by its number.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{FileLock, Lock, Record};
use crate::board::Board;
use crate::syntax::{Pack, ParsedLevel};

/// What a level is known by, besides its number.
#[derive(Clone, Copy)]
pub struct Identity<'a> {
    /// A malformed level has none.
    pub board: Option<&'a Board>,
    pub title: Option<&'a str>,
}

impl<'a> Identity<'a> {
    pub fn of(level: &'a ParsedLevel) -> Self {
        let title = level.title.as_ref().map(|title| title.text.as_str());
        Self { board: level.board.as_ref().ok(), title }
    }
}

/// An [`Identity`] that outlives its level.
pub(super) struct OwnedIdentity {
    pub board: Option<Board>,
    pub title: Option<String>,
}

impl OwnedIdentity {
    pub fn all_of(pack: &Pack) -> Vec<Self> {
        let identity = |index| {
            let ParsedLevel { board, title, .. } = pack.level(index).0;
            Self { board: board.ok(), title: title.map(|title| title.text) }
        };
        (0..pack.sections().len()).map(identity).collect()
    }

    pub fn borrowed(&self) -> Identity<'_> {
        Identity { board: self.board.as_ref(), title: self.title.as_deref() }
    }
}

pub(super) struct Claims<'a> {
    /// For each level, its record.
    pub records: Vec<Option<&'a Arc<Record>>>,
    /// The file's records, with a gap for each that is claimed.
    pub unclaimed: Vec<Option<&'a Arc<Record>>>,
}

impl<'a> Claims<'a> {
    /// `is_on_a_level` tells whether a board is known to be that of a level in another file.
    pub fn new(
        lock: &'a Lock,
        file: &str,
        levels: &[Identity<'a>],
        is_on_a_level: impl Fn(&Board) -> bool,
    ) -> Self {
        let of_file = lock.by_file.get(file).into_iter().flatten();
        let mut claims =
            Self { records: vec![None; levels.len()], unclaimed: of_file.map(Some).collect() };
        claims.match_by(|record| Some(&record.board), |index| levels[index].board);
        // A file may be renamed, and where each level has one, reordering does just that.
        for (record, level) in claims.records.iter_mut().zip(levels) {
            *record = record.or_else(|| lock.in_another_file(level.board?, file));
        }
        for record in &mut claims.unclaimed {
            record.take_if(|record| is_on_a_level(&record.board));
        }
        claims.match_by(|record| record.title.as_deref(), |index| levels[index].title);
        claims.match_by(|record| Some(record.number), |index| Some(index + 1));
        claims
    }

    /// Gives each level that has no record the first unclaimed one with its key.
    fn match_by<Key: Eq + Hash>(
        &mut self,
        key_of_record: impl Fn(&'a Record) -> Option<Key>,
        key_of_level: impl Fn(usize) -> Option<Key>,
    ) {
        let mut by_key: FxHashMap<Key, Vec<usize>> = FxHashMap::default();
        for (place, record) in self.unclaimed.iter().enumerate().rev() {
            if let Some(key) = record.and_then(|record| key_of_record(record)) {
                by_key.entry(key).or_default().push(place);
            }
        }
        for (index, record) in self.records.iter_mut().enumerate() {
            if record.is_none()
                && let Some(place) = key_of_level(index).and_then(|key| by_key.get_mut(&key)?.pop())
            {
                *record = self.unclaimed[place].take();
            }
        }
    }
}

impl Lock {
    fn in_another_file(&self, board: &Board, file: &str) -> Option<&Arc<Record>> {
        let by_board = self.by_board.get_or_init(|| {
            let entries = self.by_file.iter().flat_map(|(file, records)| {
                records
                    .iter()
                    .map(|record| (record.board.clone(), (file.clone(), Arc::clone(record))))
            });
            entries.collect()
        });
        by_board.get(board).filter(|(owner, _)| owner != file).map(|(_, record)| record)
    }
}

impl FileLock {
    /// Whether the lock has a record for any file.
    pub fn has_records(&self) -> bool {
        !self.lock.by_file.is_empty()
    }

    /// The record of each of the file's levels.
    pub fn records_of(&self, levels: &[Identity]) -> Vec<Option<Arc<Record>>> {
        let claims = Claims::new(&self.lock, &self.file, levels, |_| false);
        claims.records.into_iter().map(Option::<&_>::cloned).collect()
    }

    /// The same for levels that have not been read. It is empty if the lock is.
    pub fn records_of_pack(&self, pack: &Pack) -> Vec<Option<Arc<Record>>> {
        let levels = if self.has_records() { OwnedIdentity::all_of(pack) } else { Vec::new() };
        self.records_of(&Vec::from_iter(levels.iter().map(OwnedIdentity::borrowed)))
    }
}
