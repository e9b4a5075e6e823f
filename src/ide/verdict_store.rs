//! Boards with what is known about them, shared by every level that has the same board.

use std::fmt;
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::solver::{BoardFacts, Interrupt, Limits, Verdict};

/// A board and its verdict so far. Work on it ends when the last holder lets go.
pub struct Puzzle {
    pub facts: Arc<BoardFacts>,
    pub asked_at: Instant,
    /// Stops the search that is running on it.
    pub interrupt: Interrupt,
    state: Mutex<PuzzleState>,
    index: Arc<Index>,
}

struct PuzzleState {
    progress: Progress,
    /// The limits of a search that used them up without deciding it.
    outlasted: Option<Limits>,
    /// Whether two proofs about this board have contradicted each other. No search follows, since
    /// a wrong bound that happened to meet the solution would pass for a proof.
    is_distrusted: bool,
    listeners: Vec<Weak<dyn Listener>>,
}

/// What has changed in a puzzle's [`Progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleEvent {
    /// The verdict, and perhaps whether it is being solved.
    VerdictChanged,
    /// Only whether it is being solved.
    SolvingChanged,
}

/// Hears of the puzzles that it has subscribed to, on the thread that changes them.
pub trait Listener: Send + Sync {
    fn hear(&self, event: PuzzleEvent);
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
    pub fn board(&self) -> &Board {
        self.facts.board()
    }

    pub fn progress(&self) -> Progress {
        self.state.lock().progress.clone()
    }

    /// Tells the listener of each change, until the verdict is final.
    pub fn subscribe(&self, listener: Weak<dyn Listener>) {
        let mut state = self.state.lock();
        state.listeners.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&listener));
        if !state.progress.is_final() {
            state.listeners.push(listener);
        }
    }

    /// Adds a proof to what is known.
    pub fn learn(&self, proof: Verdict) {
        let mut state = self.state.lock();
        let known = state.progress.verdict.clone();
        state.is_distrusted |= known.as_ref().is_some_and(|known| known.contradicts(&proof));
        let verdict = match known {
            Some(known) => known.tightened(&proof),
            None => proof,
        };
        set_verdict(state, verdict);
    }

    /// Forgets all but this verdict, after the solver has contradicted itself.
    pub fn distrust_all_but(&self, certain: Verdict) {
        let mut state = self.state.lock();
        state.is_distrusted = true;
        set_verdict(state, certain);
    }

    pub fn set_solving(&self, solving: bool) {
        let mut state = self.state.lock();
        let solving = solving && !state.progress.is_final();
        if std::mem::replace(&mut state.progress.solving, solving) != solving {
            announce(state, PuzzleEvent::SolvingChanged);
        }
    }

    pub fn note_outlasted(&self, limits: Limits) {
        self.state.lock().outlasted = Some(limits);
    }

    /// Whether work within these limits might tell more than is known.
    pub fn is_worth_trying(&self, limits: &Limits) -> bool {
        let state = self.state.lock();
        let are_wider = |before: Limits| limits.time > before.time || limits.memory > before.memory;
        !state.progress.is_final() && !state.is_distrusted && state.outlasted.is_none_or(are_wider)
    }
}

fn set_verdict(mut state: MutexGuard<PuzzleState>, verdict: Verdict) {
    if state.progress.verdict.as_deref() != Some(&verdict) {
        state.progress.solving &= !verdict.is_final();
        state.progress.verdict = Some(Arc::new(verdict));
        announce(state, PuzzleEvent::VerdictChanged);
    }
}

/// The lock is released first, since a listener may be reading the puzzle under a lock of its own.
fn announce(mut state: MutexGuard<PuzzleState>, event: PuzzleEvent) {
    let is_last = state.progress.is_final();
    let listeners =
        if is_last { std::mem::take(&mut state.listeners) } else { state.listeners.clone() };
    drop(state);
    listeners.iter().filter_map(Weak::upgrade).for_each(|listener| listener.hear(event));
}

impl Drop for Puzzle {
    fn drop(&mut self) {
        self.interrupt.set();
        let mut index = self.index.lock();
        // Another thread may have made a new puzzle of this board in the meantime.
        if index.get(self.board()).is_some_and(|puzzle| puzzle.strong_count() == 0) {
            index.remove(self.board());
        }
        if index.len() < index.capacity() / 8 {
            index.shrink_to_fit();
        }
    }
}

type Index = Mutex<FxHashMap<Arc<Board>, Weak<Puzzle>>>;

/// The puzzles that are in use, by board. Its clones are the same collection.
#[derive(Clone, Default)]
pub struct Puzzles {
    index: Arc<Index>,
}

impl Puzzles {
    pub fn get(&self, board: &Board) -> Arc<Puzzle> {
        let mut index = self.index.lock();
        if let Some(puzzle) = index.get(board).and_then(Weak::upgrade) {
            return puzzle;
        }
        let board = Arc::new(board.clone());
        let puzzle = Arc::new(Puzzle {
            facts: Arc::new(BoardFacts::new(Arc::clone(&board))),
            asked_at: Instant::now(),
            interrupt: Interrupt::default(),
            state: Mutex::new(PuzzleState {
                progress: Progress { verdict: None, solving: true },
                outlasted: None,
                is_distrusted: false,
                listeners: Vec::new(),
            }),
            index: Arc::clone(&self.index),
        });
        index.insert(board, Arc::downgrade(&puzzle));
        puzzle
    }
}
