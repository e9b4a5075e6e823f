//! Two plain searches for one box: to learn the problem from, and to hold the tuned one against.

mod nested_bfs;
mod zero_one_bfs;

use std::collections::HashMap;
use std::iter::successors;

use super::{Task, Verdict};
use crate::board::{Direction, Push, Square};

/// Both searches are quadratic in the floor: this much takes about a second.
const MOST_FLOOR: usize = 1600;

/// A plain search for small levels with one box, to compare the tuned solver with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reference {
    /// A search over pushes, with another inside it for the player's walks.
    NestedBfs,
    /// A search over the player's steps, where only a push has a cost.
    ZeroOneBfs,
}

/// Why a reference search will not take a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfScope {
    #[error("it takes one box, and this level has {0}")]
    Boxes(usize),
    #[error("it takes up to {MOST_FLOOR} floor squares, and this level has {0}")]
    Floor(usize),
}

impl Reference {
    pub(crate) fn solve(self, task: Task) -> Result<Verdict, OutOfScope> {
        let whole = task.facts.board();
        let bare = if whole.boxes().len() > 1 { task.facts.without_decoration() } else { None };
        let board = bare.map_or(whole, |bare| bare);
        let floor = board.floor().count();
        let solution = match (board.boxes().len(), self) {
            (0, _) => Some(Vec::new()),
            (boxes @ 2.., _) => return Err(OutOfScope::Boxes(boxes)),
            _ if floor > MOST_FLOOR => return Err(OutOfScope::Floor(floor)),
            (_, Self::NestedBfs) => nested_bfs::solve(board),
            (_, Self::ZeroOneBfs) => zero_one_bfs::solve(board),
        };
        Ok(solution.map_or_else(|| Verdict::Unsolvable(task.why_unsolvable()), Verdict::Optimal))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    player: Square,
    the_box: Square,
}

/// Each position reached, with the one before it.
type Parents = HashMap<Position, Option<Position>, rustc_hash::FxBuildHasher>;

/// The pushes on the way from the start to a position.
fn pushes_to(end: Position, parents: &Parents) -> Vec<Push> {
    let way_back: Vec<Position> = successors(Some(end), |position| parents[position]).collect();
    let push_between = |pair: &[Position]| {
        let from = pair[1].the_box;
        let to = pair[0].the_box;
        let direction = Direction::ALL.into_iter().find(|&direction| from.step(direction) == to)?;
        Some(Push { from, direction })
    };
    way_back.windows(2).rev().filter_map(push_between).collect()
}
