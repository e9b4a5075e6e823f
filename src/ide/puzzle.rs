//! Boards with what is known about them, shared by every level that has the same board.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::solver::{Limits, Verdict};

/// A board and its verdict so far. Work on it ends when the last holder lets go.
pub struct Puzzle {
    pub board: Arc<Board>,
    pub asked_at: Instant,
    /// Stops the search that is running on it.
    pub interrupt: Arc<AtomicBool>,
    progress: Mutex<Progress>,
    /// The limits of a search that used them up without deciding it.
    outlasted: Mutex<Option<Limits>>,
    index: Arc<Index>,
}

#[derive(Clone)]
pub struct Progress {
    pub verdict: Option<Arc<Verdict>>,
    /// Whether work is under way or waiting its turn.
    pub solving: bool,
}

impl Progress {
    pub fn is_final(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.is_final())
    }
}

/// The words of the inlay hint.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.verdict, self.solving) {
            (Some(verdict), true) => write!(f, "{verdict}, solving…"),
            (Some(verdict), false) => verdict.fmt(f),
            (None, true) => f.write_str("solving…"),
            (None, false) => Verdict::Undecided { lower_bound: 0 }.fmt(f),
        }
    }
}

impl Puzzle {
    pub fn progress(&self) -> Progress {
        self.progress.lock().clone()
    }

    /// Adds a proof to what is known, and tells whether the verdict tightened.
    pub fn learn(&self, proof: Verdict) -> bool {
        let mut progress = self.progress.lock();
        let verdict = match progress.verdict.as_deref() {
            Some(known) => known.tightened(&proof),
            None => proof,
        };
        progress.solving &= !verdict.is_final();
        let is_news = progress.verdict.as_deref() != Some(&verdict);
        progress.verdict = Some(Arc::new(verdict));
        is_news
    }

    pub fn set_solving(&self, solving: bool) {
        let mut progress = self.progress.lock();
        progress.solving = solving && !progress.is_final();
    }

    pub fn note_outlasted(&self, limits: Limits) {
        *self.outlasted.lock() = Some(limits);
    }

    /// Whether work within these limits might tell more than is known.
    pub fn is_worth_trying(&self, limits: &Limits) -> bool {
        let are_wider = |before: Limits| limits.time > before.time || limits.memory > before.memory;
        !self.progress().is_final() && self.outlasted.lock().is_none_or(are_wider)
    }

    /// Takes over the rest of another puzzle's solution, if that passes through this position.
    pub fn learn_from(&self, earlier: &Self) {
        let (here, there) = (&*self.board, &*earlier.board);
        let Some(verdict) = earlier.progress().verdict else { return };
        let (Some(solution), Some(lower_bound)) = (verdict.solution(), verdict.lower_bound())
        else {
            return;
        };
        if here.floor() != there.floor() || here.targets() != there.targets() {
            return;
        }
        let walkable = here.walkable();
        let boxes = |board: &Board| board.boxes().iter().copied().collect::<BTreeSet<_>>();
        let mut differences = &boxes(here) ^ &boxes(there);
        let mut player = there.player();
        for (made, push) in solution.iter().enumerate() {
            if differences.is_empty() && walkable.contains(player) {
                let rest = solution[made..].to_vec();
                self.learn(Verdict::bounded(Some(rest), lower_bound.saturating_sub(made)));
                return;
            }
            for square in [push.from, push.to()] {
                if !differences.remove(&square) {
                    differences.insert(square);
                }
            }
            player = push.from;
        }
    }
}

impl Drop for Puzzle {
    fn drop(&mut self) {
        self.interrupt.store(true, Ordering::Relaxed);
        let mut index = self.index.lock();
        // Another thread may have made a new puzzle of this board in the meantime.
        if index.get(&self.board).is_some_and(|puzzle| puzzle.strong_count() == 0) {
            index.remove(&self.board);
        }
        if index.len() < index.capacity() / 8 {
            index.shrink_to_fit();
        }
    }
}

type Index = Mutex<FxHashMap<Arc<Board>, Weak<Puzzle>>>;

/// The puzzles that are in use, by board.
#[derive(Default)]
pub struct Puzzles {
    index: Arc<Index>,
}

impl Puzzles {
    pub fn get(&self, board: &Board) -> Arc<Puzzle> {
        let mut index = self.index.lock();
        if let Some(puzzle) = index.get(board).and_then(Weak::upgrade) {
            return puzzle;
        }
        let puzzle = Arc::new(Puzzle {
            board: Arc::new(board.clone()),
            asked_at: Instant::now(),
            interrupt: Arc::default(),
            progress: Mutex::new(Progress { verdict: None, solving: true }),
            outlasted: Mutex::new(None),
            index: Arc::clone(&self.index),
        });
        index.insert(Arc::clone(&puzzle.board), Arc::downgrade(&puzzle));
        puzzle
    }
}
