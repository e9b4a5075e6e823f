//! The paragraphs between two boards, and which board each touches.

use std::ops::Range;

use super::Kind;
use crate::board::Board;
use crate::syntax::lines::{has_blank_line, line_end, line_start, next_line_start};
use crate::syntax::moves::are_moves;
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::notes::{is_known_key, notes};
use crate::syntax::plain::titles::is_comment_label;
use crate::syntax::plain::uva;
use crate::syntax::referee::Referee;
use crate::syntax::size::names_a_size;
use crate::syntax::span::Span;

/// The notes of a gap, each with the number of its paragraph.
pub struct Paragraphs<'a> {
    text: &'a str,
    pub notes: Vec<(Note, usize)>,
    /// The paragraph that touches the board below. Paragraph 0 touches the one above.
    pub last: usize,
    end: usize,
}

impl<'a> Paragraphs<'a> {
    pub fn new(
        text: &'a str,
        gap: Span,
        is_first: bool,
        is_last: bool,
        board: Option<&Board>,
    ) -> Self {
        // A list may start and end in the middle of a line.
        let within = &text[gap.clone()];
        let start = if is_first { 0 } else { next_line_start(within, line_end(within, 0)) };
        let end = if is_last { within.len() } else { line_start(within, within.len()).max(start) };
        let mut last = usize::from(is_first);
        let mut from = gap.start;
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
    pub fn touches(&self, index: usize) -> (bool, bool) {
        (self.notes[index].1 == 0, self.notes[index].1 == self.last)
    }

    /// Where a note's line starts, or the board's if there is no such note.
    pub fn start_of(&self, index: usize) -> usize {
        self.notes.get(index).map_or(self.end, |(note, _)| line_start(self.text, note.span.start))
    }

    fn paragraph_start(&self, index: usize) -> usize {
        self.notes.partition_point(|&(_, paragraph)| paragraph < self.notes[index].1)
    }

    pub fn has_record(&self, notes: Range<usize>) -> bool {
        self.notes[notes].iter().any(|(note, _)| note.role.is_record())
    }

    /// The notes that touch the board below.
    fn last_paragraph(&self) -> Range<usize> {
        self.notes.partition_point(|&(_, paragraph)| paragraph < self.last)..self.notes.len()
    }

    /// Whether lines of moves run up to the board below. Only the board above can tell if they are
    /// its own, and if the last line is more of them or a title such as `Lulu`.
    pub fn has_doubtful_moves(&self) -> bool {
        let has_lines = |note: &Note| self.text[note.span.clone()].contains(['\n', '\r']);
        match &self.notes[self.last_paragraph()] {
            [(first, _), ..] if first.role.is_game() && has_lines(first) => true,
            [.., (last, _)] if last.role.is_game() => has_lines(last),
            [.., (game, _), (last, _)] => {
                game.role.is_game() && are_moves(&self.text[last.span.clone()])
            }
            _ => false,
        }
    }

    /// SOK needs no blank line between a solution and the next board. Such solutions are made a
    /// paragraph of their own, so that they stay with the board that they solve.
    pub fn detach_games_of(&mut self, board_above: &Board) {
        let paragraph = self.last_paragraph();
        let mut referee = Referee::new(board_above);
        let is_above = |(note, _): &&(Note, usize)| referee.proves(note, self.text);
        let games = self.notes[paragraph.clone()].iter().take_while(is_above).count();
        if games > 0 && self.last > 0 {
            self.last += 1;
            self.notes[paragraph.start + games..].iter_mut().for_each(|(_, number)| *number += 1);
        }
    }

    /// Where a paragraph of its own starts with `Collection:`.
    pub fn start_of_header(&self) -> Option<usize> {
        let starts_header = |&index: &usize| {
            self.notes[index].0.is_named(self.text, "collection")
                && self.touches(index) == (false, false)
                && self.paragraph_start(index) == index
        };
        (0..self.notes.len()).find(starts_header).map(|index| self.start_of(index))
    }

    pub fn kind_of_last_paragraph(&self) -> Option<Kind<'a>> {
        let last =
            self.notes.len().checked_sub(1).filter(|&last| self.touches(last) == (false, false))?;
        let first = self.paragraph_start(last);
        let start = self.start_of(first);
        let is_size = |(note, _): &(Note, usize)| names_a_size(note.key(self.text));
        if self.notes[first..].iter().any(is_size) {
            return (!self.has_record(first..self.notes.len())).then_some(Kind::Size { start });
        }
        let (note, _) = &self.notes[first];
        let key = note.key(self.text);
        let is_heading = note.role == Role::Field && !note.value.is_empty() && !is_known_key(key);
        (is_heading && !self.has_record(first..self.notes.len())).then_some(Kind::Heading {
            start,
            key,
            is_alone: first == last,
        })
    }

    /// The last line of prose, unless it is a note on the board above: one that touches that board,
    /// or stands before or among its records. Two numbers may be a size, under the title.
    pub fn title_line(&self, is_header: bool) -> Option<usize> {
        let count = self.notes.len();
        let (last, _) = self.notes.last()?;
        let may_be_size = uva::size(&self.text[last.span.clone()]).is_some();
        if may_be_size && let Some(title) = self.title_line_before(count - 1, is_header) {
            return Some(title);
        }
        self.title_line_before(count, is_header)
    }

    fn title_line_before(&self, end: usize, is_header: bool) -> Option<usize> {
        let label = self.notes[..end].iter().rposition(|(note, _)| note.role == Role::Label)?;
        let own_lines = self.last_paragraph().start;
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
    pub fn lead_of(&self, title: usize, with_records: bool) -> usize {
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
