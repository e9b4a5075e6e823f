//! `duplicate-level`: a level that is the same puzzle as an earlier one.
//!
//! ```text
//! S.B.T        #######    These two differ only by a mirror, a wall round the edge and a walk.
//!              #T.BS.#
//!              #######
//! ```

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{Board, Square, SquareSet, Squares, Symmetry};
use crate::check::{Code, Diagnostic};
use crate::solver::BoardFacts;
use crate::syntax::Span;

/// A puzzle, whatever its rotation, mirroring and decoration, and wherever the player has walked.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    floor: SquareSet,
    boxes: Squares,
    targets: Squares,
    player: Option<Square>,
}

impl Shape {
    pub fn of(facts: &BoardFacts) -> Self {
        let essence = cropped(facts.without_decoration().map_or(facts.board(), |bare| bare));
        let walkable = essence.walkable();
        let turn =
            |symmetry: Symmetry, square| symmetry.square(square, essence.width(), essence.height());
        let turned = |symmetry: Symmetry| {
            let board = symmetry.board(&essence);
            Self {
                floor: board.floor().clone(),
                boxes: board.boxes().into(),
                targets: board.targets().into(),
                player: walkable.iter().map(|square| turn(symmetry, square)).min(),
            }
        };
        // Turning the floor is the costly part, and the boxes rule out most turns without it.
        let first_box =
            |symmetry| essence.boxes().iter().map(|&square| turn(symmetry, square)).min();
        let earliest = Symmetry::all().filter_map(first_box).min();
        let candidates = Symmetry::all().filter(|&symmetry| first_box(symmetry) == earliest);
        candidates.map(turned).min().expect("the identity is a symmetry")
    }
}

/// The smallest grid that holds every room with something in it.
fn cropped(board: &Board) -> Board {
    let contents = board.boxes().iter().chain(board.targets()).copied().chain([board.player()]);
    let rooms = board.floor().connected_to(contents);
    let corner = |outer: fn(u16, u16) -> u16| {
        rooms.iter().fold(board.player(), |one, other| Square {
            row: outer(one.row, other.row),
            column: outer(one.column, other.column),
        })
    };
    let first = corner(u16::min);
    let moved = |square: Square| Square {
        row: square.row - first.row,
        column: square.column - first.column,
    };
    let last = moved(corner(u16::max));
    let mut floor = SquareSet::new(usize::from(last.column) + 1, usize::from(last.row) + 1);
    floor.extend(rooms.iter().map(moved));
    let all_moved = |squares: &[Square]| squares.iter().copied().map(moved).collect();
    Board::new(floor, moved(board.player()), all_moved(board.boxes()), all_moved(board.targets()))
}

/// The shapes met so far.
#[derive(Default)]
pub struct Duplicates {
    first_seen: FxHashMap<Arc<Shape>, Original>,
    /// The names of the documents before the present one.
    earlier_files: Vec<String>,
}

struct Original {
    file: usize,
    number: usize,
    first_row: Span,
}

impl Duplicates {
    /// Takes the next level, and reports it if it repeats an earlier one.
    pub fn check(
        &mut self,
        shape: Arc<Shape>,
        number: usize,
        first_row: Span,
    ) -> Option<Diagnostic> {
        let original = match self.first_seen.entry(shape) {
            Entry::Vacant(entry) => {
                entry.insert(Original { file: self.earlier_files.len(), number, first_row });
                return None;
            }
            Entry::Occupied(entry) => entry.into_mut(),
        };
        let file = self.earlier_files.get(original.file);
        let message = format!(
            "this is the same puzzle as level {}{}; change or remove one of them",
            original.number,
            file.map_or(String::new(), |name| format!(" of {name}")),
        );
        let found = Diagnostic::new(Code::DuplicateLevel, first_row, message);
        Some(match file {
            Some(_) => found,
            None => found.related(original.first_row.clone(), "it first appears here"),
        })
    }

    /// The levels so far were those of the file with this name.
    pub fn end_file(&mut self, name: String) {
        self.earlier_files.push(name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::{board, scattered};

    fn shape(board: Board) -> Shape {
        Shape::of(&BoardFacts::new(board))
    }

    fn same(one: &str, other: &str) -> bool {
        shape(board(one)) == shape(board(other))
    }

    #[test]
    fn walls_decoration_and_walks_make_no_new_puzzle() {
        assert!(same("S.B.T", "####### #.SB.T# #######"));
        assert!(same("S.B.T", "S.B.T#*."));
        assert!(same("SB#T", "#SB#T#."));
    }

    #[test]
    fn the_side_of_the_box_and_the_size_of_the_room_do() {
        assert!(!same("S.B.T", "..BST"));
        assert!(!same("S.B.T", "SB.T"));
        assert!(!same("S#B.T", "S#.BT"));
    }

    #[test]
    fn every_symmetry_keeps_the_shape() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let board = scattered(rng, 6, 4, 0.25, 2);
            assert!(Symmetry::all().all(|turn| shape(turn.board(&board)) == shape(board.clone())));
        }
    }
}
