//! The second guard on all that is written: read it again, and compare.
//!
//! [`Change`] keeps an edit from losing text. This keeps it from giving text another meaning.

use serde::de::IgnoredAny;

use super::change::Change;
use super::refusal::Refusal;
use super::site::Site;
use crate::board::Tile;
use crate::syntax::dialect::Dialect;
use crate::syntax::fault::FaultKind;
use crate::syntax::legend::Legend;
use crate::syntax::level::ParsedLevel;
use crate::syntax::moves::in_lurd;
use crate::syntax::note::{Note, Role};
use crate::syntax::pack::Pack;
use crate::syntax::section::Plan;
use crate::syntax::span::Edit;

/// Edits to the document, in order, that have been read back.
pub type Written = Result<Vec<Edit>, Refusal>;

/// What a level says, without where or in which container.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub rows: Vec<Vec<char>>,
    pub legend: Legend,
    pub is_well_formed: bool,
    pub title: Option<String>,
    pub pushes: Option<usize>,
    /// The solutions and saved games in LURD, in any order. `None` where they may read otherwise, since
    /// the board shows where moves end and is changed.
    pub games: Option<Vec<String>>,
}

impl Meaning {
    pub fn of(site: &Site) -> Self {
        Self::of_level(site.level, site.text, site.plan)
    }

    fn of_level(level: &ParsedLevel, text: &str, plan: &Plan) -> Self {
        let games = level.notes(Role::Solution).chain(level.notes(Role::SavedGame));
        Self {
            rows: level.grid.rows(text),
            legend: level.grid.legend,
            is_well_formed: level.board.is_ok(),
            title: level.title.as_ref().map(|title| title.text.clone()),
            pushes: level.pushes.as_ref().and_then(|pushes| pushes.count),
            games: Some(games.map(|note| game(note, text, plan)).collect()),
        }
    }

    /// Puts other moves in the place of a stored game's, or adds them.
    pub fn set_game(&mut self, site: &Site, stored: Option<&Note>, moves: &str) {
        let games = self.games.get_or_insert_default();
        if let Some(old) = stored.map(|note| game(note, site.text, site.plan))
            && let Some(place) = games.iter().position(|game| *game == old)
        {
            games.swap_remove(place);
        }
        games.push(in_lurd(moves));
    }

    /// A level that had faults may have lost them. The spelling of floor does not count.
    pub fn is_met_by(&self, found: &Self) -> bool {
        let is_floor = |letter| self.legend.tile(letter) == Some(Tile::Floor);
        let are_alike =
            |(&one, &other): (&char, &char)| one == other || is_floor(one) && is_floor(other);
        self.rows.iter().map(Vec::len).eq(found.rows.iter().map(Vec::len))
            && self.rows.iter().flatten().zip(found.rows.iter().flatten()).all(are_alike)
            && self.legend == found.legend
            && (found.is_well_formed || !self.is_well_formed)
            && self.title == found.title
            && self.pushes == found.pushes
            && (self.games.is_none() || sorted(&self.games) == sorted(&found.games))
    }
}

fn game(note: &Note, text: &str, plan: &Plan) -> String {
    in_lurd(&plan.note_place.escapes().undo(note.value(text)))
}

fn sorted(games: &Option<Vec<String>>) -> Vec<&String> {
    let mut games: Vec<_> = games.iter().flatten().collect();
    games.sort_unstable();
    games
}

/// A text that does not read as intended.
pub struct Misreading {
    pub cause: Refusal,
    /// The indexes of the levels that are wrong, as far as that can be told.
    pub levels: Vec<usize>,
}

impl From<Misreading> for Refusal {
    fn from(misreading: Misreading) -> Self {
        misreading.cause
    }
}

/// Reads a text, which must have so many levels, each as intended.
pub fn read_back(
    text: String,
    dialect: Dialect,
    count: usize,
    is_intended: impl Fn(&Pack, usize) -> bool,
) -> Result<Pack, Misreading> {
    let pack = Pack::new(text, dialect);
    let found = pack.sections().len();
    let mut wrong = (0..count.min(found)).filter(|&index| !is_intended(&pack, index));
    // After a level has come or gone, the later ones cannot be compared.
    let levels: Vec<usize> = if found == count {
        wrong.collect()
    } else {
        vec![wrong.next().unwrap_or(count.min(found))]
    };
    let Some(&first) = levels.first() else { return Ok(pack) };
    let faults = (first < found).then(|| pack.level(first).0.board.err()).flatten();
    let cause = match faults.as_deref() {
        Some([fault, ..]) if let FaultKind::TooLarge(limit) = fault.kind => {
            Refusal::TooLarge(limit)
        }
        _ => Refusal::Misread(first + 1),
    };
    Err(Misreading { cause, levels })
}

pub fn meaning_at(pack: &Pack, index: usize) -> Meaning {
    Meaning::of(&Site::new(pack, index, &pack.level(index).0))
}

/// Whether two sections, each a text and its plan, are one level with as many notes.
pub fn say_the_same(one: (&str, &Plan), other: (&str, &Plan)) -> bool {
    let all_it_says = |(text, plan)| {
        let level = ParsedLevel::read(text, plan);
        (Meaning::of_level(&level, text, plan), level.notes.len())
    };
    one == other || all_it_says(one) == all_it_says(other)
}

/// The edits for some changes in text order, and the document after them.
pub fn carried_out(pack: &Pack, changes: Vec<Change>) -> Result<(Vec<Edit>, String), Misreading> {
    let refused = |cause| Misreading { cause, levels: Vec::new() };
    let mut edits: Vec<Edit> = changes.into_iter().map(|it| it.into_edit(pack.text())).collect();
    edits.retain(|edit| pack.text()[edit.span.clone()] != edit.text);
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let text = Edit::apply(pack.text(), &edits).ok_or(refused(Refusal::NoPlace))?;
    let is_json = |text: &str| {
        serde_json::from_str::<IgnoredAny>(text.trim_start_matches('\u{feff}')).is_ok()
    };
    if is_json(pack.text()) && !is_json(&text) {
        return Err(refused(Refusal::BreaksJson));
    }
    Ok((edits, text))
}

/// Gives the edits for some changes if they leave every level as it is, but for those that are changed:
/// each of these, by its index, stays in its container and passes the test.
pub fn checked(
    pack: &Pack,
    changes: Vec<Change>,
    is_changed: impl Fn(usize) -> bool,
    is_intended: impl Fn(usize, &Meaning) -> bool,
) -> Result<Vec<Edit>, Misreading> {
    let (edits, text) = carried_out(pack, changes)?;
    if edits.is_empty() {
        return Ok(edits);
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
