//! The moves that soko may turn, and the solutions that it may replace.

use super::refusal::Refusal;
use super::site::Site;
use super::slots::has_remark;
use crate::board::{Board, Score};
use crate::syntax::note::{Note, Role, is_own_solution};
use crate::syntax::referee::Referee;
use crate::syntax::size::numbers;
use crate::syntax::span::Span;

/// Letters that the board proves to be moves.
#[derive(Clone)]
pub struct ProvedGame(Span);

impl ProvedGame {
    /// Each with its note. A title is never one, whatever it spells.
    pub fn all<'a>(site: &Site<'a>, board: &Board) -> Vec<(Self, &'a Note)> {
        let title = site.level.title.as_ref().map(|title| &title.span);
        let mut referee = Referee::new(board);
        let notes = site.level.notes.iter().filter(|note| Some(&note.value) != title);
        let proved = notes.filter(|note| referee.proves(note, site.text));
        proved.map(|note| (Self(site.locate(&note.value)), note)).collect()
    }

    pub fn moves(&self) -> Span {
        self.0.clone()
    }
}

/// The moves of a solution that is soko's own, or that the user has asked to have replaced.
#[derive(Clone)]
pub struct ReplaceableSolution(Span);

impl ReplaceableSolution {
    pub fn moves(&self) -> Span {
        self.0.clone()
    }
}

/// Where moves come from, and what the user has asked for.
#[derive(Clone, Copy)]
pub enum Storing {
    /// The solver's solution, which is added if it is better than those stored.
    Solved,
    /// The same, but it takes the place of a bare `Solution` that is broken or worse.
    SolvedToReplace,
    /// The solver's solution, in the place of the stored one with this index.
    SolvedInPlaceOf(usize),
    /// A game that the user has finished, which is added however good it is.
    Played,
}

pub enum Decision<'a> {
    Leave,
    Add { is_own: bool },
    Replace(ReplaceableSolution, &'a Note),
}

/// What becomes of moves that solve a level, given the solutions that it stores.
pub fn decide<'a>(
    site: &Site<'a>,
    board: &Board,
    moves: &str,
    storing: Storing,
) -> Result<Decision<'a>, Refusal> {
    let text = site.text;
    let mut referee = Referee::new(board);
    let new = referee.score_of_solution(moves);
    let stored: Vec<(&Note, Option<Score>)> = (site.level.notes(Role::Solution))
        .map(|note| (note, referee.score_of_solution(note.value(text))))
        .collect();
    let without_heading = site
        .level
        .notes
        .iter()
        .filter(|note| note.key.is_empty() && note.span.start > site.plan.body.end);
    let loose: Vec<&Note> = without_heading.filter(|note| referee.proves(note, text)).collect();
    let loose_scores = loose.iter().map(|note| referee.score_of_solution(note.value(text)));
    let mut scores = stored.iter().map(|&(_, score)| score).chain(loose_scores).flatten();
    let has_as_good = new.is_some_and(|new| scores.any(|old| old.is_no_worse_than(new)));
    // One that works gives way only if nothing as good is stored, and nothing would become false.
    let first_to_give_way = |is_offered: &dyn Fn(&Note) -> bool| {
        let gives_way = |&&(note, old): &&(&Note, Option<Score>)| {
            let is_beaten = |old: Score| {
                !has_as_good
                    && new.is_some_and(|new| new.is_no_worse_than(old))
                    && (is_own_solution(note.key(text)) || !is_counted(site, old))
            };
            is_offered(note) && is_bare(note, text) && old.is_none_or(is_beaten)
        };
        stored.iter().find(gives_way).map(|&(note, _)| note)
    };
    let own = || first_to_give_way(&|note| is_own_solution(note.key(text)));
    let replaced = match storing {
        Storing::Played if stored.iter().any(|(note, _)| note.value(text) == moves) => {
            return Ok(Decision::Leave);
        }
        Storing::Played => return Ok(Decision::Add { is_own: false }),
        Storing::Solved => own(),
        Storing::SolvedToReplace => {
            first_to_give_way(&|note| note.is_named(text, "solution")).or_else(own)
        }
        Storing::SolvedInPlaceOf(index) => Some(stored.get(index).ok_or(Refusal::NoPlace)?.0),
    };
    Ok(match replaced {
        Some(note) if has_remark_among_moves(note, text) => return Err(Refusal::LosesComment),
        Some(note) => Decision::Replace(ReplaceableSolution(site.locate(&note.value)), note),
        None if has_as_good => Decision::Leave,
        None => {
            let unread = site.level.notes(Role::UnreadSolution).count();
            Decision::Add { is_own: stored.len() + loose.len() + unread > 0 }
        }
    })
}

fn is_bare(solution: &Note, text: &str) -> bool {
    !has_remark(solution, text) && !has_remark_among_moves(solution, text)
}

fn has_remark_among_moves(solution: &Note, text: &str) -> bool {
    solution.value(text).contains([';', '/', '#'])
}

/// Whether a note gives the number of a solution's moves.
fn is_counted(site: &Site, solution: Score) -> bool {
    site.level.notes.iter().filter(|note| !note.role.is_game()).any(|note| {
        let mut counts =
            numbers(note.value(site.text)).skip(usize::from(note.role == Role::Pushes));
        counts.any(|(_, count)| count == solution.moves)
    })
}
