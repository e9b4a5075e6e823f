//! What the lock holds of one level.

use crate::board::Board;
use crate::syntax::{Records, Referee, Storing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The level's number and title find the record again once the board has changed.
    pub number: usize,
    pub title: Option<String>,
    pub board: Board,
    pub pushes: Option<usize>,
    /// The solver's solution, in LURD.
    pub solution: Option<String>,
    /// The games that the user has finished and stored. They are never replaced.
    pub played: Vec<String>,
}

impl Record {
    /// What a level's record becomes with new findings about its board, unless it stays as it is.
    pub fn updated(old: Option<&Self>, board: &Board, found: &Records) -> Option<Self> {
        if found.pushes.is_none() && found.solution.is_none() {
            return None;
        }
        // A game that is played says nothing of the count, so the check of a changed board goes on.
        let is_played = matches!(found.solution, Some((_, Storing::Played)));
        let still_holds = old.filter(|old| is_played || old.board == *board);
        let mut new = Self {
            number: old.map_or(0, |old| old.number),
            title: old.and_then(|old| old.title.clone()),
            board: board.clone(),
            pushes: found.pushes.or(still_holds.and_then(|old| old.pushes)),
            solution: still_holds.and_then(|old| old.solution.clone()),
            played: old.map(|old| old.played.clone()).unwrap_or_default(),
        };
        match &found.solution {
            Some((moves, Storing::Played)) if new.played.contains(moves) => {}
            Some((moves, Storing::Played)) => new.played.push(moves.clone()),
            Some((moves, _)) if new.is_beaten_by(moves) => new.solution = Some(moves.clone()),
            _ => {}
        }
        (Some(&new) != old).then_some(new)
    }

    fn is_beaten_by(&self, moves: &str) -> bool {
        let mut referee = Referee::new(&self.board);
        let mut rank = |moves| referee.score_of_solution(moves).map(|got| (got.pushes, got.moves));
        self.solution.as_deref().and_then(&mut rank).is_none_or(|old| Some(old) > rank(moves))
    }

    /// Every game, of which any may no longer work.
    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.solution.iter().chain(&self.played).map(String::as_str)
    }
}
