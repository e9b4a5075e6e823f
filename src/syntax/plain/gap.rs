//! What the text between two boards holds for each of them.
//!
//! A level has the lines that touch its board. Those further off stay with the board above, up to
//! the title of the next. Only a `Title:` that touches both boards, or neither, is in dispute.

use super::line::comment;
use super::notes::notes;
use crate::syntax::lines::{has_blank_line, line_end, line_start, next_line_start};
use crate::syntax::note::{Note, Role, mentions};
use crate::syntax::span::Span;

/// What could give one of the two boards its title.
#[derive(Clone, Copy, Default)]
pub struct Titling {
    /// A `Title:` beyond dispute.
    pub field: bool,
    /// A comment or a bare line.
    pub label: bool,
}

#[derive(Default)]
pub struct Gap {
    pub above: Titling,
    pub below: Titling,
    /// Where the level below starts. `None` if there is nothing to share.
    pub cut: Option<usize>,
    /// Where it starts if it has the lines that touch it alone, and whether there are any.
    pub cut_at_paragraph: Option<usize>,
    pub has_paragraph: bool,
    /// Where it starts if it gets the `Title:` that is in dispute.
    pub cut_at_title: Option<usize>,
    /// Where it starts if the comment that is wedged under the board above stays with that.
    pub cut_after_comment: Option<usize>,
    /// Where it starts if it gets a paragraph that states a size, and touches neither board.
    pub cut_at_size: Option<usize>,
    /// Whether a count or a solution comes before the `Title:` of the board below.
    records_lead: bool,
}

impl Gap {
    /// `header` is the gap before the first board, unless this is that gap.
    pub fn new(text: &str, span: Span, header: Option<&Self>, is_last: bool) -> Self {
        let lines = Paragraphs::new(text, span, header.is_none(), is_last);
        let title = lines.notes.iter().rposition(|(note, _)| note.is_title());
        let label =
            lines.title_line(header.is_none()).filter(|&label| !is_last && Some(label) > title);
        let own_lines = (0..lines.notes.len()).find(|&index| lines.touches(index) == (false, true));
        let has_comment = !lines.notes.is_empty()
            && lines.touches(0).0
            && is_comment_label(text, &lines.notes[0].0);
        let is_wedged = lines.last == 0;
        let mut gap = Self {
            above: Titling {
                field: lines.notes[..title.unwrap_or(0)].iter().any(|(note, _)| note.is_title()),
                label: has_comment && !is_wedged,
            },
            below: Titling { field: false, label: label.is_some() },
            cut: Some(
                lines.start_of(label.into_iter().chain(own_lines).min().unwrap_or(usize::MAX)),
            ),
            cut_at_paragraph: Some(lines.start_of(own_lines.unwrap_or(usize::MAX))),
            has_paragraph: own_lines.is_some(),
            cut_after_comment: (has_comment && is_wedged).then(|| lines.start_of(1)),
            cut_at_size: lines.size_paragraph().map(|first| lines.start_of(first)),
            ..Self::default()
        };
        let Some(title) = title else { return gap };
        let lead = lines.lead_of(title, header.is_none_or(|header| header.records_lead));
        gap.records_lead = lines.has_record(lead..title);
        let opens_with_title = header.is_none_or(|it| it.below.field || it.cut_at_title.is_some());
        match lines.touches(title) {
            (false, true) => (gap.cut, gap.below.field) = (Some(lines.start_of(lead)), true),
            (true, false) => gap.above.field = true,
            // In SOK, a `Title:` before the next board's title line is a note on the board above.
            _ if label.is_some() && !opens_with_title => gap.above.field = true,
            _ => gap.cut_at_title = Some(lines.start_of(lead)),
        }
        gap
    }
}

pub fn is_comment_label(text: &str, note: &Note) -> bool {
    note.role == Role::Label && comment(&text[note.span.clone()]).is_some()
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
    fn new(text: &'a str, gap: Span, is_first: bool, is_last: bool) -> Self {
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
        let notes =
            notes(text, gap.start + start..gap.start + end).into_iter().map(numbered).collect();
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

    /// The start of the last paragraph, if it stands alone and states a size but nothing that is checked.
    fn size_paragraph(&self) -> Option<usize> {
        let last =
            self.notes.len().checked_sub(1).filter(|&last| self.touches(last) == (false, false))?;
        let own = self.paragraph_start(last)..self.notes.len();
        let is_size = |(note, _): &(Note, usize)| {
            ["size", "width"].iter().any(|word| mentions(note.key(self.text), word))
        };
        (self.notes[own.clone()].iter().any(is_size) && !self.has_record(own.clone()))
            .then_some(own.start)
    }

    /// The last line of prose, unless it is a note on the board above: one that touches that board,
    /// or stands before or among its records.
    fn title_line(&self, is_header: bool) -> Option<usize> {
        let label = self.notes.iter().rposition(|(note, _)| note.role == Role::Label)?;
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
