//! The one check on all that is written: read it again, and compare.

use serde::de::IgnoredAny;
use thiserror::Error;

use crate::board::Tile;
use crate::syntax::dialect::Dialect;
use crate::syntax::fault::{FaultKind, TooLarge};
use crate::syntax::legend::Legend;
use crate::syntax::level::ParsedLevel;
use crate::syntax::moves::in_lurd;
use crate::syntax::note::Role;
use crate::syntax::pack::Pack;
use crate::syntax::section::Plan;
use crate::syntax::span::Edit;

/// Why something is not written.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    #[error("this kind of file has no place for it")]
    NoPlace,
    #[error("a file with this extension may be a program, which a new line would break")]
    MayBeProgram,
    #[error("the level has an error; mend it first")]
    Malformed,
    #[error("a comment between the rows would be lost")]
    LosesComment,
    #[error("a stored solution with fewer pushes or fewer moves would be lost")]
    LosesSolution,
    #[error("the tiles in soko.toml have no {0}; add a character for it there")]
    LacksTile(&'static str),
    #[error("the JSON would no longer be valid")]
    BreaksJson,
    #[error("the result would be too large: {0}")]
    TooLarge(TooLarge),
    #[error("level {0} would read differently; put blank lines round its board")]
    Misread(usize),
    #[error(
        "the board would read differently; keep the player on it, and a wall in its first and last rows"
    )]
    Unrecognisable,
}

/// What a level says, without where or in which container.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub rows: Vec<Vec<char>>,
    pub legend: Legend,
    pub is_well_formed: bool,
    pub title: Option<String>,
    pub pushes: Option<usize>,
    /// In LURD.
    pub solutions: Vec<String>,
    pub saved_games: Vec<String>,
}

impl Meaning {
    pub fn of(level: &ParsedLevel, text: &str, plan: &Plan) -> Self {
        let moves = |role| {
            let written = level.notes(role).map(|note| note.value(text));
            written.map(|moves| in_lurd(&plan.note_place.escapes().undo(moves))).collect()
        };
        Self {
            rows: level.grid.rows(text),
            legend: level.grid.legend,
            is_well_formed: level.board.is_ok(),
            title: level.title.as_ref().map(|title| title.text.clone()),
            pushes: level.pushes.as_ref().and_then(|pushes| pushes.count),
            solutions: moves(Role::Solution),
            saved_games: moves(Role::SavedGame),
        }
    }

    /// A level that had faults may have lost them. The spelling of floor and the order of the
    /// solutions do not count.
    pub fn is_met_by(&self, found: &Self) -> bool {
        let is_floor = |letter| self.legend.tile(letter) == Some(Tile::Floor);
        let are_alike =
            |(&one, &other): (&char, &char)| one == other || is_floor(one) && is_floor(other);
        self.rows.iter().map(Vec::len).eq(found.rows.iter().map(Vec::len))
            && self.rows.iter().flatten().zip(found.rows.iter().flatten()).all(are_alike)
            && self.legend == found.legend
            && (found.is_well_formed || !self.is_well_formed)
            && self.title == found.title
            && self.has_records_of(found)
    }

    pub fn has_records_of(&self, other: &Self) -> bool {
        let sorted = |moves: &[String]| {
            let mut moves = moves.to_vec();
            moves.sort_unstable();
            moves
        };
        self.pushes == other.pushes
            && sorted(&self.solutions) == sorted(&other.solutions)
            && sorted(&self.saved_games) == sorted(&other.saved_games)
    }
}

/// Reads a text, which must have so many levels, each as intended.
pub fn read_back(
    text: String,
    dialect: Dialect,
    count: usize,
    is_intended: impl Fn(&Pack, usize) -> bool,
) -> Result<Pack, Refusal> {
    let pack = Pack::new(text, dialect);
    let found = pack.sections().len();
    let wrong = (0..count.min(found)).find(|&index| !is_intended(&pack, index));
    let Some(index) = wrong.or((found != count).then_some(count.min(found))) else {
        return Ok(pack);
    };
    let faults = (index < found).then(|| pack.level(index).0.board.err()).flatten();
    Err(match faults.as_deref() {
        Some([first, ..]) if let FaultKind::TooLarge(limit) = first.kind => {
            Refusal::TooLarge(limit)
        }
        _ => Refusal::Misread(index + 1),
    })
}

pub fn meaning_at(pack: &Pack, index: usize) -> Meaning {
    let (text, plan) = pack.source(index);
    Meaning::of(&ParsedLevel::read(text, plan), text, plan)
}

/// Whether two sections, each a text and its plan, are one level with as many notes.
pub fn say_the_same(one: (&str, &Plan), other: (&str, &Plan)) -> bool {
    let all_it_says = |(text, plan)| {
        let level = ParsedLevel::read(text, plan);
        (Meaning::of(&level, text, plan), level.notes.len())
    };
    one == other || all_it_says(one) == all_it_says(other)
}

/// Gives the edits back if they leave every level as it is, but for those that are changed:
/// each of these, by its index, stays in its container and passes the test.
pub fn checked(
    pack: &Pack,
    mut edits: Vec<Edit>,
    is_changed: impl Fn(usize) -> bool,
    is_intended: impl Fn(usize, &Meaning) -> bool,
) -> Result<Vec<Edit>, Refusal> {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let text = Edit::apply(pack.text(), &edits).ok_or(Refusal::NoPlace)?;
    let is_json = |text: &str| {
        serde_json::from_str::<IgnoredAny>(text.trim_start_matches('\u{feff}')).is_ok()
    };
    if is_json(pack.text()) && !is_json(&text) {
        return Err(Refusal::BreaksJson);
    }
    read_back(text, pack.dialect(), pack.sections().len(), |after, index| {
        if is_changed(index) {
            pack.source(index).1.container == after.source(index).1.container
                && is_intended(index, &meaning_at(after, index))
        } else {
            say_the_same(pack.source(index), after.source(index))
        }
    })?;
    Ok(edits)
}
