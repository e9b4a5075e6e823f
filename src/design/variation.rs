//! What one trial does to a board, and what it offers the designer.

use std::fmt;

use super::{Change, Difficulty};
use crate::board::{Board, Push};
use crate::solver::{Known, PushCount, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variation {
    pub change: Change,
    /// The same change on the other side of a symmetric board.
    pub image: Option<Change>,
}

/// A variation, with a solution of the changed board that has the fewest pushes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub variation: Variation,
    pub solution: Vec<Push>,
    pub difficulty: Option<Difficulty>,
    pub breaks_symmetry: bool,
}

impl From<Change> for Variation {
    fn from(change: Change) -> Self {
        Self { change, image: None }
    }
}

impl Variation {
    pub fn applied_to(self, board: &Board) -> Board {
        let changed = self.change.applied_to(board);
        match self.image {
            Some(image) => image.applied_to(&changed),
            None => changed,
        }
    }

    pub(super) fn changes(self) -> impl Iterator<Item = Change> {
        [self.change].into_iter().chain(self.image)
    }

    /// `None` unless the pushes of the changed board are proved.
    pub(super) fn proved_by(self, known: &Known) -> Option<Proposal> {
        let Verdict::Optimal(solution) = &known.verdict else { return None };
        Some(Proposal {
            variation: self,
            solution: solution.clone(),
            difficulty: None,
            breaks_symmetry: false,
        })
    }
}

/// The title of its action.
impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Variation { change, image } = self.variation;
        let remark = match image {
            Some(_) => ", and its twin",
            None if self.breaks_symmetry => ", which breaks the symmetry",
            None => "",
        };
        write!(f, "{change}{remark}: {}", PushCount(self.solution.len()))?;
        self.difficulty.map_or(Ok(()), |difficulty| write!(f, " · {difficulty}"))
    }
}
