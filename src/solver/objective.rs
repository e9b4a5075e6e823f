//! What a search aims for, and how it compares solutions.

use crate::board::Score;

/// What a search has to find before it may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// A solution and a proof that none has fewer pushes, or a proof that there is none.
    FewestPushes,
    /// Any solution, or a proof that there is none.
    AnySolution,
    /// A solution and a proof that none ranks ahead of it, or a proof that there is none.
    BestScore(Ranking),
}

impl Objective {
    /// The fewest pushes, and then the fewest moves.
    pub const PUSHES_MOVES: Self = Self::BestScore(Ranking::PushesFirst);

    /// `None` unless moves count.
    pub fn ranking(self) -> Option<Ranking> {
        if let Self::BestScore(ranking) = self { Some(ranking) } else { None }
    }
}

/// Which count comes first when two solutions are compared. The other breaks a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    PushesFirst,
    MovesFirst,
}

impl Ranking {
    pub const BOTH: [Self; 2] = [Self::PushesFirst, Self::MovesFirst];

    /// The better score has the lesser key.
    pub fn key(self, score: Score) -> (usize, usize) {
        match self {
            Self::PushesFirst => (score.pushes, score.moves),
            Self::MovesFirst => (score.moves, score.pushes),
        }
    }

    /// The score that has this key.
    pub fn score(self, (first, second): (usize, usize)) -> Score {
        match self {
            Self::PushesFirst => Score { pushes: first, moves: second },
            Self::MovesFirst => Score { pushes: second, moves: first },
        }
    }

    pub fn prefers(self, one: Score, other: Score) -> bool {
        self.key(one) < self.key(other)
    }
}
