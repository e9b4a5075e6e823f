//! What the text between two boards holds for each of them.
//!
//! A level has the lines that touch its board. Those further off stay with the board above, up to
//! the title of the next. Only a `Title:` that touches both boards, or neither, is in dispute.

use super::notes::{is_known_key, notes};
use super::titles::is_comment_label;
use super::uva;
use crate::board::Board;
use crate::syntax::lines::{has_blank_line, line_end, line_start, next_line_start};
use crate::syntax::moves::are_moves;
use crate::syntax::note::{Note, Role};
use crate::syntax::size::names_a_size;
use crate::syntax::span::Span;

/// Each offset in it is a place where the level below could start.
#[derive(Default)]
pub struct Gap<'a> {
    pub kind: Kind<'a>,
    /// Where the level below starts if it gets nothing that is in dispute.
    pub start: usize,
    /// Where it starts if it gets only the lines that touch its board, and whether there are any.
    pub paragraph_start: usize,
    pub has_paragraph: bool,
    pub last_title: Option<TitleField>,
    /// Whether the board above has a `Title:` here that is beyond dispute.
    pub titles_above: bool,
    /// Whether a comment touches the board above, and is not wedged against the one below.
    pub has_comment_above: bool,
    /// Whether a comment or a bare line could be the title of the board below.
    pub has_label: bool,
    /// Whether a field stands in a paragraph that touches neither board.
    pub has_detached_field: bool,
    /// Whether a count or a solution comes before the `Title:` of the board below.
    records_lead: bool,
}

/// What a gap holds, its `Title:` aside, that only the pack's habit can place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind<'a> {
    /// There is nothing to share.
    #[default]
    Blank,
    Clear,
    /// No blank line parts the boards, and a comment touches the one above.
    WedgedComment {
        end: usize,
    },
    /// The last paragraph touches neither board, and states a size.
    Size {
        start: usize,
    },
    /// The last paragraph touches neither board, and is one line such as `Level: two`.
    LoneField {
        start: usize,
        key: &'a str,
    },
}

/// A `Title:` that is not clearly the upper board's. It starts with the lines that go with it.
#[derive(Clone, Copy)]
pub enum TitleField {
    Below { start: usize },
    Disputed { start: usize },
}

impl<'a> Gap<'a> {
    /// `header` is the gap before the first board, unless this is that gap.
    pub fn new(
        text: &'a str,
        span: Span,
        header: Option<&Self>,
        is_last: bool,
        board_above: impl FnOnce() -> Option<Board>,
    ) -> Self {
        let mut lines = Paragraphs::new(text, span.clone(), header.is_none(), is_last, None);
        if lines.may_end_in_a_title_among_moves() {
            lines = Paragraphs::new(text, span, header.is_none(), is_last, board_above().as_ref());
        }
        let count = lines.notes.len();
        let title = lines.notes.iter().rposition(|(note, _)| note.is_title());
        let label = lines.title_line(header.is_none()).filter(|&it| !is_last && Some(it) > title);
        let paragraph = (0..count).find(|&index| lines.touches(index) == (false, true));
        let has_comment =
            count > 0 && lines.touches(0).0 && is_comment_label(text, &lines.notes[0].0);
        let is_wedged = lines.last == 0;
        let is_detached_field = |index: usize| {
            lines.notes[index].0.role == Role::Field && lines.touches(index) == (false, false)
        };
        let mut gap = Self {
            kind: if has_comment && is_wedged {
                Kind::WedgedComment { end: lines.start_of(1) }
            } else {
                lines.kind_of_last_paragraph().unwrap_or(Kind::Clear)
            },
            start: lines.start_of(label.into_iter().chain(paragraph).min().unwrap_or(count)),
            paragraph_start: lines.start_of(paragraph.unwrap_or(count)),
            has_paragraph: paragraph.is_some(),
            last_title: None,
            titles_above: lines.notes[..title.unwrap_or(0)].iter().any(|(note, _)| note.is_title()),
            has_comment_above: has_comment && !is_wedged,
            has_label: label.is_some(),
            has_detached_field: (0..count).any(is_detached_field),
            records_lead: false,
        };
        let Some(title) = title else { return gap };
        let lead = lines.lead_of(title, header.is_none_or(|header| header.records_lead));
        let start = lines.start_of(lead);
        let opens_with_title = header.is_none_or(|header| header.last_title.is_some());
        gap.records_lead = lines.has_record(lead..title);
        gap.last_title = match lines.touches(title) {
            (false, true) => Some(TitleField::Below { start }),
            (true, false) => None,
            // In SOK, a `Title:` before the next board's title line is a note on the board above.
            _ if label.is_some() && !opens_with_title => None,
            _ => Some(TitleField::Disputed { start }),
        };
        gap.titles_above |= gap.last_title.is_none();
        gap
    }

    pub fn titles_below(&self) -> bool {
        matches!(self.last_title, Some(TitleField::Below { .. }))
    }

    pub fn has_disputed_title(&self) -> bool {
        matches!(self.last_title, Some(TitleField::Disputed { .. }))
    }
}

/// The notes of a gap, each with the number of its paragraph.
struct Paragraphs<'a> {
    text: &'a str,
    notes: Vec<(Note, usize)>,
    /// The paragraph that touches the board below. Paragraph 0 touches the one above.
    last: usize,
    end: usize,
}

impl<'a> Paragraphs<'a> {
    fn new(text: &'a str, gap: Span, is_first: bool, is_last: bool, board: Option<&Board>) -> Self {
        // A list may start and end in the middle of a line.
        let within = &text[gap.clone()];
        let start = if is_first { 0 } else { next_line_start(within, line_end(within, 0)) };
        let end = if is_last { within.len() } else { line_start(within, within.len()).max(start) };
        let (mut last, mut from) = (usize::from(is_first), gap.start);
        let numbered = |note: Note| {
            last += usize::from(has_blank_line(text, from..note.span.start));
            from = note.span.end;
            (note, last)
        };
        let notes = notes(text, gap.start + start..gap.start + end, board)
            .into_iter()
            .map(numbered)
            .collect();
        last += usize::from(is_last || has_blank_line(text, from..gap.end));
        Self { text, notes, last, end: gap.start + end }
    }

    /// Whether a note's paragraph touches the board above, and whether the one below.
    fn touches(&self, index: usize) -> (bool, bool) {
        (self.notes[index].1 == 0, self.notes[index].1 == self.last)
    }

    /// Where a note's line starts, or the board's if there is no such note.
    fn start_of(&self, index: usize) -> usize {
        self.notes.get(index).map_or(self.end, |(note, _)| line_start(self.text, note.span.start))
    }

    fn paragraph_start(&self, index: usize) -> usize {
        self.notes.partition_point(|&(_, paragraph)| paragraph < self.notes[index].1)
    }

    fn has_record(&self, notes: std::ops::Range<usize>) -> bool {
        self.notes[notes].iter().any(|(note, _)| note.role.is_record())
    }

    /// Whether moves run up to the board below. Only the board above can tell if the last line is
    /// more of them, or a title such as `Lulu`.
    fn may_end_in_a_title_among_moves(&self) -> bool {
        let touching = &self.notes[self.notes.partition_point(|&(_, it)| it < self.last)..];
        match touching {
            [.., (last, _)] if last.role.is_game() => last.value(self.text).contains(['\n', '\r']),
            [.., (game, _), (last, _)] => {
                game.role.is_game() && are_moves(&self.text[last.span.clone()])
            }
            _ => false,
        }
    }

    fn kind_of_last_paragraph(&self) -> Option<Kind<'a>> {
        let last =
            self.notes.len().checked_sub(1).filter(|&last| self.touches(last) == (false, false))?;
        let first = self.paragraph_start(last);
        let start = self.start_of(first);
        let is_size = |(note, _): &(Note, usize)| names_a_size(note.key(self.text));
        if self.notes[first..].iter().any(is_size) {
            return (!self.has_record(first..self.notes.len())).then_some(Kind::Size { start });
        }
        let [(note, _)] = &self.notes[first..] else { return None };
        let key = note.key(self.text);
        let is_bare_field =
            note.role == Role::Field && note.key.start == note.span.start && !note.value.is_empty();
        (is_bare_field && !is_known_key(key)).then_some(Kind::LoneField { start, key })
    }

    /// The last line of prose, unless it is a note on the board above: one that touches that board,
    /// or stands before or among its records. Two numbers may be a size, under the title.
    fn title_line(&self, is_header: bool) -> Option<usize> {
        let count = self.notes.len();
        let (last, _) = self.notes.last()?;
        let may_be_size = uva::size(&self.text[last.span.clone()]).is_some();
        let above_size =
            may_be_size.then(|| self.title_line_before(count - 1, is_header)).flatten();
        above_size.or_else(|| self.title_line_before(count, is_header))
    }

    fn title_line_before(&self, end: usize, is_header: bool) -> Option<usize> {
        let label = self.notes[..end].iter().rposition(|(note, _)| note.role == Role::Label)?;
        let own_lines = self.notes.partition_point(|&(_, paragraph)| paragraph < self.last);
        let is_note = match self.touches(label) {
            (false, true) => false,
            (true, false) => true,
            (true, true) => self.has_record(label..self.notes.len()),
            (false, false) => self
                .has_record(self.paragraph_start(label)..if is_header { label } else { own_lines }),
        };
        (!is_note).then_some(label)
    }

    /// The first of the lines above a `Title:` that go with it to the board below.
    fn lead_of(&self, title: usize, with_records: bool) -> usize {
        let goes_along = |(note, paragraph): &&(Note, usize)| match note.role {
            Role::Title => false,
            _ if *paragraph == 0 => is_comment_label(self.text, note),
            role => !note.is_named(self.text, "collection") && (with_records || !role.is_record()),
        };
        title
            - self.notes[self.paragraph_start(title)..title]
                .iter()
                .rev()
                .take_while(goes_along)
                .count()
    }
}
