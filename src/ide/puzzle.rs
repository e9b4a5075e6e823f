//! Boards with what is known about them, shared by every level that has the same board.

use std::mem;
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use super::Progress;
use crate::board::Board;
use crate::solver::{
    Archive, BoardFacts, Interrupt, Known, Limits, Objective, ProofStore, Reason, Verdict,
};

/// A board and its verdict so far. Work on it ends when the last holder lets go.
pub struct Puzzle {
    pub facts: Arc<BoardFacts>,
    pub asked_at: Instant,
    /// Stops the search that is running on it.
    pub interrupt: Interrupt,
    /// Set when the last holder lets go.
    pub abandoned: Interrupt,
    state: Mutex<PuzzleState>,
    puzzles: Puzzles,
}

struct PuzzleState {
    progress: Progress,
    /// Stored solutions that came before the first look.
    early: Option<Box<Known>>,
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
    /// The verdict, and perhaps more.
    VerdictChanged,
    /// Only the moves, or what is being worked on.
    WorkChanged,
}

/// Hears of the puzzles that it has subscribed to, on the thread that changes them.
pub trait Listener: Send + Sync {
    fn hear(&self, event: PuzzleEvent);
}

impl Puzzle {
    pub fn board(&self) -> &Board {
        self.facts.board()
    }

    pub fn progress(&self) -> Progress {
        self.state.lock().progress.clone()
    }

    /// What is known, unless proofs about this board have contradicted each other.
    pub fn trusted(&self) -> Option<Arc<Known>> {
        let state = self.state.lock();
        state.progress.known.clone().filter(|_| !state.is_distrusted)
    }

    /// Tells the listener of each change.
    pub fn subscribe(&self, listener: Weak<dyn Listener>) {
        let mut state = self.state.lock();
        state.listeners.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&listener));
        state.listeners.reserve_exact(1);
        state.listeners.push(listener);
    }

    /// Adds the solutions stored with a level. Before the first look they wait for it, so that no
    /// hint shows a solution without a lower bound.
    pub(super) fn offer(&self, stored: &Known) {
        if self.facts.has_several_boxes() {
            // A twin of this board may have its first look sooner.
            self.puzzles.proofs.remember(&self.facts, Arc::new(stored.clone()));
        }
        let mut state = self.state.lock();
        let Some(known) = &state.progress.known else {
            return state.early.get_or_insert_default().add(stored);
        };
        if stored.has_shorter_solution_than(known) {
            state.outlasted = None;
        }
        drop(state);
        self.learn(stored.clone());
    }

    /// Adds a proof to what is known.
    pub fn learn(&self, mut proof: Known) {
        let mut state = self.state.lock();
        let early = state.early.take();
        if let Some(mut known) =
            state.progress.known.as_deref().cloned().or(early.map(|early| *early))
        {
            state.is_distrusted |= known.contradicts(&proof);
            known.add(&proof);
            proof = known;
        }
        self.set_known(state, proof);
    }

    /// Gives an unsolvable verdict its final reason.
    pub fn explain(&self, reason: Reason) {
        let mut state = self.state.lock();
        if mem::take(&mut state.progress.is_explaining) {
            state.progress.known = Some(Arc::new(Verdict::Unsolvable(reason).into()));
            announce(state, PuzzleEvent::VerdictChanged);
        }
    }

    /// Forgets all but this, after the solver has contradicted itself.
    pub fn distrust_all_but(&self, certain: Known) {
        let mut state = self.state.lock();
        state.is_distrusted = true;
        self.set_known(state, certain);
    }

    /// Says that work towards an objective is under way or waiting its turn. Work on the moves
    /// includes that on the pushes.
    pub fn work_on(&self, objective: Objective) {
        let mut state = self.state.lock();
        let is_included = |before| before == objective || before == Objective::PUSHES_MOVES;
        if !state.progress.meets(objective) && !state.progress.working_on.is_some_and(is_included) {
            state.progress.working_on = Some(objective);
            announce(state, PuzzleEvent::WorkChanged);
        }
    }

    /// Says that the work has ended.
    pub fn rest(&self) {
        let mut state = self.state.lock();
        if state.progress.working_on.take().is_some() {
            announce(state, PuzzleEvent::WorkChanged);
        }
    }

    pub fn note_outlasted(&self, limits: Limits) {
        self.state.lock().outlasted = Some(limits);
    }

    /// Whether work within these limits might get nearer to an objective.
    pub fn is_worth_trying(&self, objective: Objective, limits: &Limits) -> bool {
        let state = self.state.lock();
        let are_wider = |before: Limits| limits.time > before.time || limits.memory > before.memory;
        !state.progress.meets(objective)
            && !state.is_distrusted
            && state.outlasted.is_none_or(are_wider)
    }

    fn set_known(&self, mut state: MutexGuard<PuzzleState>, known: Known) {
        let Progress { known: old, working_on, .. } = &state.progress;
        if old.as_deref() == Some(&known) {
            return;
        }
        let is_new_verdict = old.as_ref().is_none_or(|old| old.verdict != known.verdict);
        let (known, working_on) = (Arc::new(known), *working_on);
        let working_on = working_on.filter(|&objective| !known.meets(objective));
        let is_explaining = known.verdict.is_unsolvable()
            && (is_new_verdict || state.progress.is_explaining)
            && self.board().boxes().len() > 1;
        state.progress = Progress { known: Some(Arc::clone(&known)), working_on, is_explaining };
        if state.is_distrusted {
            self.puzzles.proofs.forget_all();
        } else if known.is_worth_keeping(&self.facts) {
            self.puzzles.proofs.remember(&self.facts, known);
        }
        announce(
            state,
            if is_new_verdict { PuzzleEvent::VerdictChanged } else { PuzzleEvent::WorkChanged },
        );
    }
}

/// The lock is released first, since a listener may be reading the puzzle under a lock of its own.
fn announce(state: MutexGuard<PuzzleState>, event: PuzzleEvent) {
    let listeners = state.listeners.clone();
    drop(state);
    listeners.iter().filter_map(Weak::upgrade).for_each(|listener| listener.hear(event));
}

impl Drop for Puzzle {
    fn drop(&mut self) {
        self.interrupt.set();
        self.abandoned.set();
        let mut index = self.puzzles.index.lock();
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
    /// What they have learnt, which outlasts them.
    pub proofs: Arc<ProofStore>,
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
            abandoned: Interrupt::default(),
            state: Mutex::new(PuzzleState {
                progress: Progress {
                    known: None,
                    working_on: Some(Objective::FewestPushes),
                    is_explaining: false,
                },
                early: None,
                outlasted: None,
                is_distrusted: false,
                listeners: Vec::new(),
            }),
            puzzles: self.clone(),
        });
        index.insert(board, Arc::downgrade(&puzzle));
        puzzle
    }
}
