//! All that an edit to a user's file can be made of.
//!
//! Each kind that takes text away holds a proof of what that text is, which only its own module can
//! make. So an edit that would delete or rewrite any other text cannot be expressed.

use super::games::{ProvedGame, ReplaceableSolution};
use super::layout::{Blanks, Neighbours};
use super::sizes::StatedSize;
use super::slots::Slot;
use super::squares::Squares;
use crate::board::Symmetry;
use crate::syntax::moves::turned;
use crate::syntax::span::Edit;

/// Its places are in the document.
#[derive(Clone)]
pub enum Change {
    Squares(Squares),
    Size(StatedSize),
    Turn(ProvedGame, Symmetry),
    /// A value for the count, or for a record that has none yet.
    Fill(Slot, String),
    Replace(ReplaceableSolution, String),
    /// So many line ends in the place of blanks.
    Blanks(Blanks, usize),
    Swap(Neighbours),
    Insert(usize, String),
}

impl Change {
    pub fn into_edit(self, text: &str) -> Edit {
        match self {
            Self::Squares(squares) => squares.into_edit(),
            Self::Size(size) => Edit::replace(size.digits(), size.new_value().to_string()),
            Self::Turn(game, by) => Edit::replace(game.moves(), turned(&text[game.moves()], by)),
            Self::Fill(slot, value) => Edit::replace(slot.span(), value),
            Self::Replace(solution, moves) => Edit::replace(solution.moves(), moves),
            Self::Blanks(blanks, count) => {
                Edit::replace(blanks.span(), blanks.line_break().repeat(count))
            }
            Self::Swap(neighbours) => {
                let [upper, lower] = neighbours.spans();
                let swapped = [lower.clone(), upper.end..lower.start, upper.clone()];
                Edit::replace(upper.start..lower.end, swapped.map(|span| &text[span]).concat())
            }
            Self::Insert(at, added) => Edit::insert(at, added),
        }
    }
}
