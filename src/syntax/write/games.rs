//! The moves that soko may turn, and the solutions that it may replace.

use super::error::WriteError;
use super::site::Site;
use super::slots::has_remark;
use crate::board::{Board, Score};
use crate::syntax::note::{Note, OWN_SOLUTION, Role, is_own_solution};
use crate::syntax::referee::Referee;
use crate::syntax::size::numbers;
use crate::syntax::span::Span;

const SOLUTION: &str = "Solution";

/// Letters that the board proves to be moves.
#[derive(Clone)]
pub struct ProvedGame(Span);

impl ProvedGame {
    /// A title is never one, whatever it spells.
    pub fn all(site: &Site, board: &Board) -> Vec<Self> {
        let title = site.level.title.as_ref().map(|title| &title.span);
        let mut referee = Referee::new(board);
        let notes = site.level.notes.iter().filter(|note| Some(&note.value) != title);
        let proved = notes.filter(|note| referee.proves(note, site.text));
        proved.map(|note| Self(site.locate(&note.value))).collect()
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
    Add { heading: &'static str },
    Replace(Vec<(ReplaceableSolution, &'a Note)>),
}

/// What becomes of moves that solve a level, given the solutions that it stores.
pub fn decide<'a>(
    site: &Site<'a>,
    board: &Board,
    moves: &str,
    storing: Storing,
) -> Result<Decision<'a>, WriteError> {
    let stored = Comparison::new(site, board, moves);
    let replaced = match storing {
        Storing::Played if stored.has(moves) => return Ok(Decision::Leave),
        Storing::Played => return Ok(Decision::Add { heading: SOLUTION }),
        Storing::Solved => stored.giving_way(is_own_solution),
        Storing::SolvedToReplace => {
            stored.giving_way(|key| key.eq_ignore_ascii_case(SOLUTION) || is_own_solution(key))
        }
        Storing::SolvedInPlaceOf(index) => {
            vec![site.level.notes(Role::Solution).nth(index).ok_or(WriteError::NoPlace)?]
        }
    };
    if replaced.iter().any(|note| has_remark_among_moves(note, site.text)) {
        return Err(WriteError::LosesComment);
    }
    let replaceable = |note: &'a Note| (ReplaceableSolution(site.locate(&note.value)), note);
    Ok(match () {
        () if !replaced.is_empty() => {
            Decision::Replace(replaced.into_iter().map(replaceable).collect())
        }
        () if stored.has_as_good() => Decision::Leave,
        () if stored.solutions.is_empty() => Decision::Add { heading: SOLUTION },
        () => Decision::Add { heading: OWN_SOLUTION },
    })
}

/// A level's solutions beside a new one.
struct Comparison<'a> {
    site: Site<'a>,
    /// Every note that is called a solution or is proved one, with its score if it works.
    solutions: Vec<(&'a Note, Option<Score>)>,
    new: Option<Score>,
}

impl<'a> Comparison<'a> {
    fn new(site: &Site<'a>, board: &Board, moves: &str) -> Self {
        let mut referee = Referee::new(board);
        let mut solutions = Vec::new();
        for note in &site.level.notes {
            let is_solution = match note.role {
                Role::Solution | Role::UnreadSolution => true,
                Role::SavedGame => false,
                _ => note.span.start > site.plan.body.end && referee.proves(note, site.text),
            };
            if is_solution {
                solutions.push((note, referee.score_of_solution(note.value(site.text))));
            }
        }
        Self { site: *site, solutions, new: referee.score_of_solution(moves) }
    }

    fn has(&self, moves: &str) -> bool {
        self.solutions.iter().any(|(note, _)| note.value(self.site.text) == moves)
    }

    fn has_as_good(&self) -> bool {
        let mut scores = self.solutions.iter().filter_map(|&(_, score)| score);
        self.new.is_some_and(|new| scores.any(|old| old.is_no_worse_than(new)))
    }

    /// The bare solutions under such a heading that are broken or beaten. One that works stays if
    /// another is as good as the new one, or if a user's note on it would become false.
    fn giving_way(&self, is_heading: fn(&str) -> bool) -> Vec<&'a Note> {
        let text = self.site.text;
        let is_new_needed = !self.has_as_good();
        let gives_way = |&&(note, old): &&(&Note, Option<Score>)| {
            let is_beaten = |old: Score| {
                is_new_needed
                    && self.new.is_some_and(|new| new.is_no_worse_than(old))
                    && (is_own_solution(note.key(text)) || !is_counted(&self.site, old))
            };
            note.role == Role::Solution
                && is_heading(note.key(text))
                && is_bare(note, text)
                && old.is_none_or(is_beaten)
        };
        self.solutions.iter().filter(gives_way).map(|&(note, _)| note).collect()
    }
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
