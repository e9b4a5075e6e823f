//! Gathers all that a level says, in the order that it is to be written.

use super::code::{is_code, opens_a_list};
use super::entry::{Entry, HEADER, position_of_credit};
use crate::syntax::dialect::FileKind;
use crate::syntax::lines::{line_end, line_start, trim};
use crate::syntax::literal::tokens::{Kind, Tokens};
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::line::comment;
use crate::syntax::plain::rows;
use crate::syntax::referee::Referee;
use crate::syntax::section::{Container, NotePlace};
use crate::syntax::size::Size;
use crate::syntax::span::{Edit, shifted};
use crate::syntax::write::site::Site;
use crate::syntax::write::sizes::in_field;

/// The notes that go before a level, those above its board and those below it. Its title is none.
#[derive(Default)]
pub struct Draft {
    pub header: Vec<Entry>,
    pub above: Vec<Entry>,
    pub below: Vec<Entry>,
}

/// Beside another board or under another key, a note may read as rows, moves or a title. It is then
/// hidden, in a place that holds only text.
#[derive(Clone, Copy)]
pub struct Hidden {
    pub header: bool,
    pub level: bool,
}

impl Hidden {
    pub const LEAST_FIRST: [Self; 4] = [
        Self { header: false, level: false },
        Self { header: true, level: false },
        Self { header: false, level: true },
        Self { header: true, level: true },
    ];
}

impl Draft {
    /// `size` is that of the board as it will be written.
    pub fn new(site: &Site, size: Size) -> Self {
        let Site { pack, level, text, plan, .. } = *site;
        let mut draft =
            Self { below: remarks(site).map(Entry::comment).collect(), ..Self::default() };
        let mut referee = level
            .board
            .as_ref()
            .ok()
            .filter(|_| level.notes.iter().any(|note| note.role.is_game()))
            .map(Referee::new);
        let mut is_about_game = false;
        for note in level.notes.iter().filter(|note| is_carried(site, note)) {
            let is_above = plan.note_place == NotePlace::Lines && note.span.start < plan.body.start;
            for mut entry in Entry::all_of(note, text, plan.note_place, "Other title") {
                if entry.has_moves()
                    && referee.as_mut().is_some_and(|referee| referee.proves(note, text))
                {
                    entry.respell_moves();
                } else if plan.note_place != NotePlace::Lines && note.is_named(text, HEADER) {
                    entry = entry.as_the_packs();
                } else if note.role == Role::Field {
                    entry.value = resized(&entry, level.grid.size(), size);
                }
                entry.is_about_game = is_about_game;
                is_about_game |=
                    !is_above && !entry.is_inline && pack.dialect().kind == FileKind::Sok;
                if is_above { &mut draft.above } else { &mut draft.below }.push(entry);
            }
        }
        draft
    }

    /// The level's own.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.above.iter().chain(&self.below)
    }

    pub fn has_credit(&self) -> bool {
        position_of_credit(self.entries()).is_some()
    }

    /// Adds notes before the games, since those after a game are about it.
    pub fn add_before_games(&mut self, entries: impl IntoIterator<Item = Entry>) {
        let at =
            self.below.iter().position(|entry| entry.role.is_game()).unwrap_or(self.below.len());
        self.below.splice(at..at, entries);
    }
}

/// Whether a level's `header` member is that of its whole pack, as the first level's is in JSON.
pub fn is_packs_header(site: &Site, note: &Note) -> bool {
    site.index == 0 && site.plan.has_members() && note.is_named(site.text, HEADER)
}

/// The title is written by itself, and a size line belongs to the container.
fn is_carried(site: &Site, note: &Note) -> bool {
    // In SOK, a title line may repeat the `Title:` below the board.
    let is_line_above = note.key.is_empty() && note.span.start < site.plan.body.start;
    let is_title = site.level.title.as_ref().is_some_and(|title| {
        title.span == note.value || is_line_above && title.text == note.value(site.text)
    });
    let is_code = site.plan.note_place == NotePlace::Lines
        && is_code(note, site.text, site.plan.container, site.pack.dialect());
    !is_title && !is_code && note.role != Role::Size && !is_packs_header(site, note)
}

fn resized(field: &Entry, old: Size, new: Size) -> String {
    let sides = in_field(&field.key, &field.value, old).into_iter();
    let edits: Vec<_> =
        sides.map(|(digits, side)| Edit::replace(digits, new.of(side).to_string())).collect();
    Edit::apply(&field.value, &edits).unwrap_or_else(|| field.value.clone())
}

/// What is said on the lines of the board itself.
fn remarks<'a>(site: &Site<'a>) -> impl Iterator<Item = &'a str> {
    let Site { text, plan, .. } = *site;
    let body = plan.body.clone();
    let remarks: Vec<&str> = match plan.container {
        Container::Slc | Container::Tiled { .. } | Container::PuzzleScript => Vec::new(),
        Container::List(_) => {
            let comments = Tokens::new(&text[..body.end], body.start)
                .filter(|token| token.kind == Kind::Comment);
            comments.map(|token| &text[token.content]).chain(beside_list(site)).collect()
        }
        _ => rows::remarks(text, body).filter_map(|remark| comment(trim(remark))).collect(),
    };
    remarks.into_iter().flat_map(str::lines).filter(|remark| !trim(remark).is_empty())
}

/// The words before a list on its first line and after it on its last, where notes are lines.
fn beside_list<'a>(site: &Site<'a>) -> Vec<&'a str> {
    if site.plan.note_place != NotePlace::Lines {
        return Vec::new();
    }
    let pack = site.pack;
    let text = site.pack.text();
    let body_of =
        |index: usize| Some(shifted(&pack.sections().get(index)?.plan.body, pack.start_of(index)));
    let body = site.locate(&site.plan.body);
    let previous_end =
        site.index.checked_sub(1).and_then(body_of).map_or(0, |previous| previous.end);
    let next_start = body_of(site.index + 1).map_or(text.len(), |next| next.start);
    let gap_above = &text[previous_end..body.start];
    let before = &gap_above[line_start(gap_above, gap_above.len())..];
    let gap_below = &text[body.end..next_start];
    // What stands between two lists on one line goes with the second.
    let end = line_end(gap_below, 0);
    let after =
        if end < gap_below.len() || next_start == text.len() { &gap_below[..end] } else { "" };
    let after = after.trim_start_matches([',', ' ', '\t']);
    let is_said =
        |words: &&str| words.contains(char::is_alphanumeric) && !opens_a_list(trim(words));
    [before, comment(after).unwrap_or(after)].into_iter().filter(is_said).collect()
}
