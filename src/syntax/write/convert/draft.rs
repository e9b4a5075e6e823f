//! Gathers all that a level says, in the order that it is to be written.

use super::entry::{Entry, HEADER};
use crate::syntax::level::ParsedLevel;
use crate::syntax::lines::{line_end, trim};
use crate::syntax::literal::tokens::{Kind, Tokens};
use crate::syntax::note::Note;
use crate::syntax::pack::Pack;
use crate::syntax::plain::line::comment;
use crate::syntax::plain::{notes, rows, uva};
use crate::syntax::section::{Container, NotePlace, Section, gap_before};
use crate::syntax::span::shifted;
use crate::syntax::write::sizes::Resize;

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
    pub fn new(pack: &Pack, index: usize, level: &ParsedLevel, resize: Resize) -> Self {
        let (text, plan) = pack.source(index);
        let remarks = remarks(pack, index).into_iter().filter(|remark| !remark.is_empty());
        let below = remarks.map(|remark| Entry::prose(&format!("; {remark}"))).collect();
        let mut draft = Self { below, ..Self::default() };
        let title = level.title.as_ref().map(|title| &title.span);
        for note in level
            .notes
            .iter()
            .filter(|it| Some(&it.value) != title && !is_code(pack, index, it, text))
        {
            let place = match plan.note_place {
                NotePlace::OwnObject if note.is_named(text, HEADER) => &mut draft.header,
                NotePlace::Lines if note.span.start < plan.body.start => &mut draft.above,
                _ => &mut draft.below,
            };
            let entries = Entry::all_of(note, text, plan.note_place, "Other title").into_iter();
            place.extend(entries.map(|it| Entry { value: resize.value(&it.key, &it.value), ..it }));
        }
        draft
    }
}

/// The comments on a board's rows, and after a list or an object on its last line.
fn remarks(pack: &Pack, index: usize) -> Vec<&str> {
    let (text, Section { span, plan }) = (pack.text(), &pack.sections()[index]);
    let body = shifted(&plan.body, span.start);
    let end = if plan.note_place == NotePlace::Lines { body.end } else { span.end };
    let next = gap_before(text, pack.sections(), index + 1).end;
    match plan.container {
        Container::List(_) => {
            let tokens = Tokens::new(&text[..body.end], body.start)
                .chain(Tokens::new(&text[..line_end(&text[..next], end)], end));
            tokens.filter(|it| it.kind == Kind::Comment).map(|it| trim(&text[it.content])).collect()
        }
        Container::Slc => Vec::new(),
        _ => rows::remarks(text, body).filter_map(|remark| comment(trim(remark))).collect(),
    }
}

/// Whether a line near a level is part of its container or of a program, and so no note.
pub fn is_code(pack: &Pack, index: usize, note: &Note, text: &str) -> bool {
    let (line, plan) = (&text[note.span.clone()], pack.source(index).1);
    match plan.container {
        _ if plan.note_place != NotePlace::Lines || !note.key.is_empty() => false,
        _ if comment(line).is_some() || line.starts_with("# ") => false,
        Container::List(_) if is_sentence(line) && !pack.dialect().is_program() => false,
        Container::List(_) => notes::is_code(line) || !line.contains(char::is_alphanumeric),
        _ => pack.dialect().is_program() || uva::size(line) == Some(uva::END),
    }
}

/// Several words, with no sign that only code has.
fn is_sentence(line: &str) -> bool {
    line.contains(' ')
        && line.starts_with(char::is_alphabetic)
        && !line.contains(['=', '"', '[', '{', '(', ';', '`'])
}
