//! Boards with what is known about them, shared by every level that has the same board.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::Progress;
use crate::board::Board;
use crate::solver::{BoardFacts, Known, Objective, ProofStore, Reason, Verdict};

/// No two puzzles of one collection ever have the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleId(u64);

/// A board and its verdict so far. Any thread may read it, and only the workspace changes it.
pub struct Puzzle {
    pub id: PuzzleId,
    pub facts: Arc<BoardFacts>,
    state: Mutex<State>,
    index: Arc<Mutex<Index>>,
}

#[derive(Default)]
struct State {
    known: Option<Arc<Known>>,
    /// What the work that is under way was asked for, even if that is met by now.
    work: Option<Objective>,
    /// Whether the search for the stuck boxes has run to its end.
    is_explained: bool,
    /// Whether two proofs about this board have contradicted each other. No search follows, since
    /// a wrong bound that happened to meet the solution would pass for a proof.
    is_distrusted: bool,
}

impl Puzzle {
    pub fn board(&self) -> &Board {
        self.facts.board()
    }

    pub fn progress(&self) -> Progress {
        let state = self.state.lock();
        let is_met = |objective| state.known.as_ref().is_some_and(|known| known.meets(objective));
        Progress {
            known: state.known.clone(),
            working_on: state.work.filter(|&objective| !is_met(objective)),
            is_explaining: state.work.is_some() && state.lacks_stuck_boxes(self.board()),
        }
    }

    /// What is known, unless proofs about this board have contradicted each other.
    pub fn trusted(&self) -> Option<Arc<Known>> {
        let state = self.state.lock();
        state.known.clone().filter(|_| !state.is_distrusted)
    }

    pub fn is_distrusted(&self) -> bool {
        self.state.lock().is_distrusted
    }

    /// Whether it is unsolvable, and a search might yet tell which boxes are at fault.
    pub fn lacks_stuck_boxes(&self) -> bool {
        self.state.lock().lacks_stuck_boxes(self.board())
    }

    /// Adds a proof to what is known.
    pub fn learn(&self, mut proof: Known) {
        let mut state = self.state.lock();
        if let Some(mut known) = state.known.as_deref().cloned() {
            state.is_distrusted |= known.contradicts(&proof);
            known.add(&proof);
            proof = known;
        }
        state.known = Some(Arc::new(proof));
    }

    /// Gives an unsolvable verdict a better reason, if there is one, and says whether it is the last.
    pub fn explain(&self, reason: Option<Reason>, is_final: bool) {
        let mut state = self.state.lock();
        if let Some(reason) = reason.filter(|_| state.lacks_stuck_boxes(self.board())) {
            state.known = Some(Arc::new(Verdict::Unsolvable(reason).into()));
        }
        state.is_explained = is_final;
    }

    /// Forgets all but this, after the solver has contradicted itself.
    pub fn distrust_all_but(&self, certain: Known) {
        let mut state = self.state.lock();
        state.is_distrusted = true;
        state.known = Some(Arc::new(certain));
    }

    /// Says that work towards an objective is under way or waiting its turn. Work on the moves
    /// includes that on the pushes.
    pub fn work_on(&self, objective: Objective) {
        let mut state = self.state.lock();
        if state.work != Some(Objective::PUSHES_MOVES) {
            state.work = Some(objective);
        }
    }

    /// Says that the work has ended.
    pub fn rest(&self) {
        self.state.lock().work = None;
    }
}

impl State {
    fn lacks_stuck_boxes(&self, board: &Board) -> bool {
        let is_unsolvable = self.known.as_ref().is_some_and(|known| known.verdict.is_unsolvable());
        is_unsolvable && !self.is_explained && board.boxes().len() > 1
    }
}

impl Drop for Puzzle {
    fn drop(&mut self) {
        let by_board = &mut self.index.lock().by_board;
        // Another thread may have made a new puzzle of this board in the meantime.
        if by_board.get(self.board()).is_some_and(|puzzle| puzzle.strong_count() == 0) {
            by_board.remove(self.board());
        }
        if by_board.len() < by_board.capacity() / 8 {
            by_board.shrink_to_fit();
        }
    }
}

#[derive(Default)]
struct Index {
    by_board: FxHashMap<Arc<Board>, Weak<Puzzle>>,
    puzzles_made: u64,
}

/// Gives equal boards one puzzle. Its clones are the same collection.
#[derive(Clone, Default)]
pub struct Puzzles {
    /// What has been learnt about them, which outlasts them.
    pub proofs: Arc<ProofStore>,
    index: Arc<Mutex<Index>>,
}

impl Puzzles {
    pub fn get(&self, board: &Board) -> Arc<Puzzle> {
        let mut index = self.index.lock();
        if let Some(puzzle) = index.by_board.get(board).and_then(Weak::upgrade) {
            return puzzle;
        }
        index.puzzles_made += 1;
        let board = Arc::new(board.clone());
        let puzzle = Arc::new(Puzzle {
            id: PuzzleId(index.puzzles_made),
            facts: Arc::new(BoardFacts::new(Arc::clone(&board))),
            state: Mutex::new(State { work: Some(Objective::FewestPushes), ..State::default() }),
            index: Arc::clone(&self.index),
        });
        index.by_board.insert(board, Arc::downgrade(&puzzle));
        puzzle
    }
}
