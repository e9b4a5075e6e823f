//! The orders of `soko convert --sort`.

use crate::api;
use crate::design::Difficulty;
use crate::solver::{BoardFacts, Known, Objective};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Order {
    Difficulty,
    Pushes,
    Moves,
    Boxes,
    Size,
}

#[derive(Clone, Copy, Default)]
pub struct Rank {
    pub key: Key,
    pub is_proved: bool,
}

/// The easiest sorts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The number to sort by. After a search, it is that of the best solution found.
    Count(usize),
    /// The bound on the pushes of a level that has no solution yet.
    AtLeast(usize),
    #[default]
    Unsolvable,
}

impl Order {
    /// What a level must be solved for, to be ranked.
    pub fn objective(self) -> Option<Objective> {
        match self {
            Self::Difficulty | Self::Pushes => Some(Objective::FewestPushes),
            Self::Moves => Some(api::Objective::Moves.for_solver()),
            Self::Boxes | Self::Size => None,
        }
    }

    /// `known` is the result of the search for [`Self::objective`].
    pub fn rank(self, facts: &BoardFacts, known: Option<&Known>) -> Rank {
        let board = facts.board();
        let Some((objective, known)) = self.objective().zip(known) else {
            let count =
                if matches!(self, Self::Boxes) { board.boxes().len() } else { board.area() };
            return Rank { key: Key::Count(count), is_proved: true };
        };
        let key = match (known.solution(objective), self) {
            (Some(pushes), Self::Difficulty) => Key::Count(Difficulty::of(facts, pushes).0.into()),
            (Some(pushes), Self::Moves) => Key::Count(board.moves(pushes).len()),
            (Some(pushes), _) => Key::Count(pushes.len()),
            (None, _) => known.verdict.lower_bound().map_or(Key::Unsolvable, Key::AtLeast),
        };
        Rank { key, is_proved: known.meets(objective) }
    }
}
