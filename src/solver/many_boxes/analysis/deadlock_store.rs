//! The deadlocks that all engines of a board share. They hold whatever a search counts or aims at.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::Patterns;
use crate::solver::many_boxes::state_space::{
    Bitboard, Cell, Key, MacroMove, Position, Rules, Step,
};
use crate::solver::many_boxes::store::TranspositionTable;

/// The corrals are spread over so many locks, so that threads seldom wait for each other.
const SHARDS: usize = 16;

/// Larger patterns would take longer to find than a board with so few cells takes to solve.
pub const LARGEST_PATTERN: usize = 8;

#[derive(Default)]
pub struct DeadlockStore<const N: usize> {
    /// The patterns of up to 2 boxes, of up to 3, and so on. Reading them takes no lock.
    patterns: [OnceLock<Patterns<N>>; LARGEST_PATTERN - 1],
    pattern_sets: AtomicUsize,
    /// For the few boxes round a corral, alone on the board: whether they are a deadlock.
    corrals: [Mutex<Option<TranspositionTable<N, bool>>>; SHARDS],
    corral_bytes: AtomicUsize,
}

impl<const N: usize> DeadlockStore<N> {
    /// The patterns of so many boxes are all known. For one box, they are the cells that are not live.
    pub fn pattern_size(&self) -> usize {
        1 + self.pattern_sets.load(Ordering::Acquire)
    }

    #[inline]
    pub fn patterns(&self) -> Option<&Patterns<N>> {
        self.patterns[self.pattern_size().checked_sub(2)?].get()
    }

    /// Takes the patterns of up to one box more than it has.
    pub fn add_patterns(&self, patterns: Patterns<N>) {
        if self.patterns[self.pattern_size() - 1].set(patterns).is_ok() {
            self.pattern_sets.fetch_add(1, Ordering::Release);
        }
    }

    /// Whether a step freezes a box off the targets, or makes a pattern.
    #[inline]
    pub fn is_fatal(&self, rules: &Rules<N>, boxes: Bitboard<N>, step: Step) -> bool {
        let boxes = boxes.without(step.from).with(step.to);
        self.is_fatal_arrival(rules, boxes, step.to, rules.player_after(step))
    }

    /// The position after a macro move. `None`: its last step is fatal.
    pub fn after(
        &self,
        rules: &Rules<N>,
        boxes: Bitboard<N>,
        made: MacroMove,
    ) -> Option<Position<N>> {
        let boxes = boxes.without(made.from.into()).with(made.to.into());
        let player = made.player.into();
        let is_fatal = self.is_fatal_arrival(rules, boxes, made.to.into(), player);
        (!is_fatal).then(|| Key { boxes, player }.position(&rules.grid))
    }

    #[inline]
    fn is_fatal_arrival(
        &self,
        rules: &Rules<N>,
        boxes: Bitboard<N>,
        moved: Cell,
        player: Cell,
    ) -> bool {
        self.patterns().is_some_and(|known| known.is_made(rules, boxes, moved, player))
            || rules.is_freeze_deadlock(boxes, moved)
    }

    /// Whether these boxes round a corral are a deadlock, if any engine has searched them.
    pub fn corral(&self, key: &Key<N>) -> Option<bool> {
        let shard = self.shard(key).lock();
        let table = shard.as_ref()?;
        table.find(key).map(|id| table[id])
    }

    pub fn add_corral(&self, key: &Key<N>, is_deadlock: bool) {
        let mut shard = self.shard(key).lock();
        let before = shard.as_ref().map_or(0, TranspositionTable::bytes);
        let table = shard.get_or_insert_with(TranspositionTable::new);
        // Another thread may have searched the same corral meanwhile.
        if table.find(key).is_none() {
            table.add(key, None, is_deadlock);
        }
        self.corral_bytes.fetch_add(table.bytes() - before, Ordering::Relaxed);
    }

    /// A table indexes by the high half of the hash, so this goes by the low half.
    fn shard(&self, key: &Key<N>) -> &Mutex<Option<TranspositionTable<N, bool>>> {
        &self.corrals[(key.hash() >> 24) as usize % SHARDS]
    }

    /// The bytes that [`Self::forget_corrals`] would free.
    pub fn corral_bytes(&self) -> usize {
        self.corral_bytes.load(Ordering::Relaxed)
    }

    /// Frees memory, between turns. The corrals can be searched again.
    pub fn forget_corrals(&self) {
        self.corrals.iter().for_each(|shard| *shard.lock() = None);
        self.corral_bytes.store(0, Ordering::Relaxed);
    }

    pub fn bytes(&self) -> usize {
        let patterns = self.patterns.iter().filter_map(OnceLock::get).map(Patterns::bytes);
        self.corral_bytes() + patterns.sum::<usize>()
    }
}
