//! What is known of earlier boards, and what that proves about a new one.

mod archive;
mod carry;
mod overlay;
mod record;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

pub use self::archive::Archive;
pub use self::carry::carry;
pub use self::record::Record;
use super::{Known, MIB};

const MOST_BOARDS: usize = 4096;
const MOST_BYTES: usize = 32 * MIB;
/// Of the boards with the same targets or the same boxes, only the newest few are looked at.
const MOST_NEIGHBOURS: usize = 32;

/// The boards that were last learnt about, within a bound on their number and their bytes.
#[derive(Default)]
pub struct ProofStore(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    /// The newest first. Going through a few thousand hashes takes microseconds.
    records: VecDeque<(Hashes, Arc<Record>)>,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Hashes {
    family: u64,
    board: u64,
    boxes: u64,
    targets: u64,
}

impl Hashes {
    fn of(record: &Record) -> Self {
        fn hash(part: impl Hash) -> u64 {
            FxBuildHasher.hash_one(part)
        }
        let board = &record.board;
        Self {
            family: record.family(),
            board: hash(board),
            boxes: hash(board.boxes()),
            targets: hash(board.targets()),
        }
    }
}

impl ProofStore {
    /// For when some proof has turned out wrong, since any other may have been carried from it.
    pub fn forget_all(&self) {
        *self.0.lock() = Shelf::default();
    }

    fn related_to(&self, new: Hashes) -> Vec<Arc<Record>> {
        let shelf = self.0.lock();
        let mut neighbours = 0;
        let is_related = |(old, _): &&(Hashes, Arc<Record>)| {
            let is_neighbour =
                old.family != new.family && (old.targets == new.targets || old.boxes == new.boxes);
            neighbours += usize::from(is_neighbour);
            old.family == new.family || is_neighbour && neighbours <= MOST_NEIGHBOURS
        };
        shelf.records.iter().filter(is_related).map(|(_, record)| Arc::clone(record)).collect()
    }
}

impl Archive for ProofStore {
    fn look_up(&self, record: &Record) -> Known {
        carry(record, self.related_to(Hashes::of(record)).iter().map(|related| &**related)).known
    }

    fn purge(&self, _: &Record) {
        self.forget_all();
    }

    fn put(&self, mut record: Record) {
        let hashes = Hashes::of(&record);
        let mut shelf = self.0.lock();
        let is_same =
            |(old, kept): &(Hashes, Arc<Record>)| *old == hashes && kept.board == record.board;
        if let Some((_, old)) =
            shelf.records.iter().position(is_same).and_then(|at| shelf.records.remove(at))
        {
            shelf.bytes -= old.bytes();
            Arc::make_mut(&mut record.known).add(&old.known);
        }
        shelf.bytes += record.bytes();
        shelf.records.push_front((hashes, Arc::new(record)));
        while (shelf.records.len() > MOST_BOARDS || shelf.bytes > MOST_BYTES)
            && let Some((_, oldest)) = shelf.records.pop_back()
        {
            shelf.bytes -= oldest.bytes();
        }
    }
}
