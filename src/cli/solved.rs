//! One level's result in `soko solve`, and how it is printed.

use serde::Serialize;

use super::certify::Uncertified;
use super::input::Source;
use super::visible::{FileName, Visible};
use crate::api::{Problem, Status};
use crate::board::{Board, Push, Runs, counted};
use crate::check::Diagnostic;
use crate::design::Difficulty;
use crate::solver::{Known, Objective, OutOfScope, PushCount, Ranking};
use crate::syntax::Cursor;

pub struct Solved {
    pub index: usize,
    pub title: Option<String>,
    /// Where its first row starts in the document.
    pub offset: usize,
    pub objective: Objective,
    /// `None` for an invalid level.
    pub known: Option<Known>,
    /// The best solution, in LURD.
    pub moves: Option<String>,
    /// Why the level is invalid or unsolvable, in text output.
    pub reasons: Vec<Diagnostic>,
    pub out_of_scope: Option<OutOfScope>,
    pub seconds: f64,
    pub measures: Measures,
    pub difficulty: Option<Difficulty>,
    /// If one was asked for: its path, or why there is none.
    pub certificate: Option<Result<String, Uncertified>>,
}

/// Figures that packs are sorted and described by. An invalid level has none.
#[derive(Default, Serialize)]
pub struct Measures {
    width: Option<usize>,
    height: Option<usize>,
    boxes: Option<usize>,
    /// The solution's runs of pushes of one box.
    box_changes: Option<usize>,
    /// Its runs of pushes of one box in one direction.
    box_lines: Option<usize>,
}

impl Measures {
    pub fn new(board: &Board, solution: Option<&[Push]>) -> Self {
        let runs = solution.map(Runs::of);
        Self {
            width: Some(board.width()),
            height: Some(board.height()),
            boxes: Some(board.boxes().len()),
            box_changes: runs.map(|runs| runs.box_changes),
            box_lines: runs.map(|runs| runs.box_lines),
        }
    }
}

#[derive(Serialize)]
pub struct Json<'a> {
    file: &'a str,
    level: usize,
    title: Option<&'a str>,
    line: usize,
    status: &'a str,
    pushes: Option<usize>,
    lower_bound: Option<usize>,
    moves: Option<usize>,
    solution: Option<&'a str>,
    seconds: f64,
    moves_lower_bound: Option<usize>,
    #[serde(flatten)]
    measures: &'a Measures,
    certificate: Option<&'a str>,
    difficulty: Option<Difficulty>,
}

impl Solved {
    /// The result of an invalid level. For a valid one, the caller fills in what it finds.
    pub fn new(index: usize, title: Option<String>, offset: usize, objective: Objective) -> Self {
        Self {
            index,
            title,
            offset,
            objective,
            known: None,
            moves: None,
            reasons: Vec::new(),
            out_of_scope: None,
            seconds: 0.0,
            measures: Measures::default(),
            difficulty: None,
            certificate: None,
        }
    }

    pub fn as_json<'a>(&'a self, file: &'a str, line: usize) -> Json<'a> {
        let known = self.known.as_ref();
        Json {
            file,
            level: self.index + 1,
            title: self.title.as_deref(),
            line,
            status: known.map_or("invalid", |known| Status::of(known, self.objective).name()),
            pushes: known.and_then(|known| known.solution(self.objective)).map(<[_]>::len),
            lower_bound: known.and_then(|known| known.verdict.lower_bound()),
            moves: self.moves.as_ref().map(String::len),
            solution: self.moves.as_deref(),
            seconds: self.seconds,
            moves_lower_bound: known.and_then(|known| known.least_moves(self.objective.ranking()?)),
            measures: &self.measures,
            certificate: self.certificate.as_ref().and_then(|path| path.as_deref().ok()),
            difficulty: self.difficulty,
        }
    }

    pub fn in_words(self, source: &Source, line: usize, cursor: &mut Cursor) -> String {
        let file = FileName(&source.input.name);
        let number = self.index + 1;
        let title =
            self.title.as_ref().map_or(String::new(), |title| format!(" ({})", Visible(title)));
        let mut text = format!("{file}:{line}: level {number}{title}: {}", self.counts());
        if let Some(difficulty) = self.difficulty {
            text += &format!(" · {difficulty}");
        }
        if let Some(moves) = self.moves.filter(|moves| !moves.is_empty()) {
            text += &format!("\n    {moves}");
        }
        if let Some(cause) = self.known.and_then(|known| known.gave_up) {
            text += &format!("\n    stopped early: {cause}");
        }
        match &self.certificate {
            Some(Ok(path)) => text += &format!("\n    certificate: {}", Visible(path)),
            Some(Err(cause)) => {
                text += &format!("\n    no certificate: {}", Visible(&cause.to_string()))
            }
            None => {}
        }
        for reason in self.reasons {
            let problem = Problem::new(&source.pack, Some(number), reason, cursor);
            text += &format!("\n    {file}:{}", Visible(&problem.to_string()));
        }
        text
    }

    /// The count that comes first under the objective, and then the other.
    fn counts(&self) -> String {
        let Some(known) = &self.known else { return "invalid".to_owned() };
        let Some((solution, moves)) = known
            .solution(self.objective)
            .zip(self.moves.as_ref())
            .filter(|(_, moves)| !moves.is_empty())
        else {
            return known.verdict.to_string();
        };
        let moves = counted(moves.len(), "move", "moves");
        let doubt = if known.meets(self.objective) { "" } else { " (not proved fewest)" };
        match self.objective.ranking() {
            None => format!("{}, {moves}", known.verdict),
            Some(Ranking::PushesFirst) => format!("{}, {moves}{doubt}", known.verdict),
            Some(Ranking::MovesFirst) => format!("{moves}, {}{doubt}", PushCount(solution.len())),
        }
    }
}
