//! Walls in floor until no more can go without changing the push count.
//!
//! ```text
//! .....        #####
//! SB.T.   →    SB.T#
//! ```
//!
//! A wall never shortens a solution. So floor that a best solution keeps off is spare, and a square
//! that was once needed stays so as more walls come.

use super::trials::Experiment;
use super::{Change, Findings, Trials, Variation};
use crate::board::{Board, Push, SquareSet, Tile};
use crate::solver::Known;

/// Trials that wall in spare floor. A square that they leave undecided stays floor.
///
/// `solution` has the fewest pushes. The `kept` squares stay whether they are spare or not.
pub fn trim(board: &Board, solution: &[Push], kept: &SquareSet) -> Trials {
    let room = board.room();
    let mut may_go = board.no_squares();
    may_go.extend(room.iter().filter(|&at| board.tile(at) == Tile::Floor && !kept.contains(at)));
    let trimmed = down_to(board, solution, &may_go);
    let walls = trimmed.floor().iter().filter(|&at| may_go.contains(at)).map(Change::AddWall);
    let walls = walls.map(Variation::from).collect();
    Trials::new(Trimming { trimmed, may_go, pushes: solution.len() }, walls)
}

struct Trimming {
    trimmed: Board,
    may_go: SquareSet,
    pushes: usize,
}

impl Trimming {
    fn is_still_floor(&self, wall: Variation) -> bool {
        matches!(wall.change, Change::AddWall(square) if self.trimmed.floor().contains(square))
    }
}

impl Experiment for Trimming {
    fn board_after(&self, wall: Variation, _: bool) -> Option<Board> {
        self.is_still_floor(wall).then(|| wall.applied_to(&self.trimmed))
    }

    fn learn(&mut self, _: Variation, walled: &Board, Known { verdict, .. }: &Known) -> bool {
        if let Some(solution) = verdict.solution().filter(|found| found.len() == self.pushes) {
            self.trimmed = down_to(walled, solution, &self.may_go);
            return true;
        }
        verdict.lower_bound().is_none_or(|least| least > self.pushes)
    }

    fn findings(&self, undecided: &[Variation]) -> Findings {
        let undecided = undecided.iter().filter(|&&wall| self.is_still_floor(wall)).count();
        Findings { trimmed: Some(self.trimmed.clone()), undecided, ..Findings::default() }
    }
}

/// Walls in all that may go and that the solution keeps off.
fn down_to(board: &Board, solution: &[Push], may_go: &SquareSet) -> Board {
    let needed = board.trodden_in(solution);
    board.with_walls(board.floor().iter().filter(|&at| may_go.contains(at) && !needed.contains(at)))
}
