//! The second guard on all that is written: read it again, and compare.
//!
//! [`Change`] keeps an edit from losing text. This keeps it from giving text another meaning.

use serde::de::IgnoredAny;

use super::change::Change;
use super::error::WriteError;
use super::excerpt::Excerpt;
use super::site::Site;
use crate::board::Tile;
use crate::syntax::dialect::Dialect;
use crate::syntax::form_error::FormErrorKind;
use crate::syntax::legend::Legend;
use crate::syntax::level::ParsedLevel;
use crate::syntax::moves::in_lurd;
use crate::syntax::note::{Note, Role};
use crate::syntax::pack::Pack;
use crate::syntax::section::Plan;
use crate::syntax::span::Edit;

/// Edits to the document, in order, that have been read back.
pub type Written = Result<Vec<Edit>, WriteError>;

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

    /// A level that had errors may have lost them. The spelling of floor does not count.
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
    pub cause: WriteError,
    /// The indexes of the levels that are wrong, as far as that can be told.
    pub levels: Vec<usize>,
}

impl Misreading {
    /// Names one level as the one that is wrong.
    fn blaming(self, index: usize) -> Self {
        let cause = match self.cause {
            WriteError::Misread(_) => WriteError::Misread(index + 1),
            other => other,
        };
        Self { cause, levels: vec![index] }
    }
}

impl From<Misreading> for WriteError {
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
    let errors = (first < found).then(|| pack.level(first).0.board.err()).flatten();
    let cause = match errors.as_deref() {
        Some([error, ..]) if let FormErrorKind::TooLarge(limit) = error.kind => {
            WriteError::TooLarge(limit)
        }
        _ => WriteError::Misread(first + 1),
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
    let edits = edits_for(pack, changes);
    let text = applied(pack, &edits)?;
    Ok((edits, text))
}

fn edits_for(pack: &Pack, changes: Vec<Change>) -> Vec<Edit> {
    let edits = changes.into_iter().map(|change| change.into_edit(pack.text()));
    let mut edits: Vec<Edit> =
        edits.filter(|edit| pack.text()[edit.span.clone()] != edit.text).collect();
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    edits
}

fn applied(pack: &Pack, edits: &[Edit]) -> Result<String, Misreading> {
    let refused = |cause| Misreading { cause, levels: Vec::new() };
    let text = Edit::apply(pack.text(), edits).ok_or(refused(WriteError::NoPlace))?;
    let is_json = |text: &str| {
        serde_json::from_str::<IgnoredAny>(text.trim_start_matches('\u{feff}')).is_ok()
    };
    if !is_json(&text) && is_json(pack.text()) {
        return Err(refused(WriteError::BreaksJson));
    }
    Ok(text)
}

/// How much of a document is read back.
#[derive(Clone, Copy)]
pub enum Extent {
    Whole,
    /// The [`Excerpt`] round the level with this index. [`confirmed`] reads the rest.
    Around(usize),
}

/// Gives the edits for some changes if they leave every level as it is, but for those that are changed:
/// each of these, by its index, stays in its container and passes the test.
pub fn checked(
    pack: &Pack,
    extent: Extent,
    changes: Vec<Change>,
    is_changed: impl Fn(usize) -> bool,
    is_intended: impl Fn(usize, &Meaning) -> bool,
) -> Result<Vec<Edit>, Misreading> {
    checked_by(pack, extent, changes, |index, after, index_after| {
        if is_changed(index) {
            pack.source(index).1.container == after.source(index_after).1.container
                && is_intended(index, &meaning_at(after, index_after))
        } else {
            say_the_same(pack.source(index), after.source(index_after))
        }
    })
}

/// Gives the edits for some changes if they only put the levels in another order.
pub fn checked_in_order(
    pack: &Pack,
    extent: Extent,
    changes: Vec<Change>,
    former_index: impl Fn(usize) -> usize,
) -> Result<Vec<Edit>, Misreading> {
    checked_by(pack, extent, changes, |index, after, index_after| {
        say_the_same(pack.source(former_index(index)), after.source(index_after))
    })
}

/// `is_right` gets a level's index in the document, what was read back, and the level's index in that.
fn checked_by(
    pack: &Pack,
    extent: Extent,
    changes: Vec<Change>,
    is_right: impl Fn(usize, &Pack, usize) -> bool,
) -> Result<Vec<Edit>, Misreading> {
    let edits = edits_for(pack, changes);
    if edits.is_empty() {
        return Ok(edits);
    }
    if let Extent::Around(index) = extent
        && let Some(Excerpt { pack: part, indexes, edits: moved }) =
            Excerpt::around(pack, index, &edits)
    {
        read_edited(&part, &moved, |after, place| is_right(indexes[place], after, place))
            .map_err(|misreading| misreading.blaming(index))?;
    } else {
        read_edited(pack, &edits, |after, index| is_right(index, after, index))?;
    }
    Ok(edits)
}

/// Gives back the edits of a [drafting](super::Writer::drafting) writer, if the whole document then
/// reads as the excerpt did, and its other levels stay as they are.
pub fn confirmed(pack: &Pack, index: usize, edits: Vec<Edit>) -> Written {
    if index >= pack.sections().len() {
        return Err(WriteError::NoPlace);
    }
    let text = applied(pack, &edits)?;
    if let Some(excerpt) = Excerpt::around(pack, index, &edits) {
        let drafted = read_edited(&excerpt.pack, &excerpt.edits, |_, _| true)?;
        read_back(text, pack.dialect(), pack.sections().len(), |after, index| {
            let intended = match excerpt.indexes.binary_search(&index) {
                Ok(place) => drafted.source(place),
                Err(_) => pack.source(index),
            };
            say_the_same(intended, after.source(index))
        })?;
    }
    Ok(edits)
}

fn read_edited(
    pack: &Pack,
    edits: &[Edit],
    is_intended: impl Fn(&Pack, usize) -> bool,
) -> Result<Pack, Misreading> {
    read_back(applied(pack, edits)?, pack.dialect(), pack.sections().len(), is_intended)
}
