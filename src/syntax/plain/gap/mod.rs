//! What the text between two boards holds for each of them.
//!
//! A level has the lines that touch its board. Those further off stay with the board above, up to
//! the title of the next. Only a `Title:` that touches both boards, or neither, is in dispute.

mod paragraphs;

use self::paragraphs::Paragraphs;
use super::titles::is_comment_label;
use crate::board::Board;
use crate::syntax::note::Role;
use crate::syntax::span::Span;

/// The text between two boards. Each offset here is a place where the level below could start.
#[derive(Default)]
pub struct Gap<'a> {
    pub kind: Kind<'a>,
    /// Where the level below starts if it gets nothing that is in dispute.
    pub start: usize,
    /// Where the level below starts if it gets only the lines that touch its board, and whether
    /// there are any.
    pub paragraph_start: usize,
    pub has_paragraph: bool,
    pub last_title: Option<TitleField>,
    /// Whether the board above has a `Title:` here that is beyond dispute.
    pub titles_above: bool,
    /// Whether a comment touches the board above, and is not wedged against the one below.
    pub has_comment_above: bool,
    /// Whether a comment or a bare line could be the title of the board below.
    pub has_label: bool,
    /// Whether the board above has a field in a paragraph of its own, beyond dispute.
    pub has_detached_field: bool,
    /// Where the header of another pack may start, as it does where two files were joined.
    pub header_start: Option<usize>,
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
    /// The last paragraph touches neither board, and starts with a field such as `Level: two`.
    Heading {
        start: usize,
        key: &'a str,
        is_alone: bool,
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
        if lines.has_doubtful_moves()
            && let Some(board) = board_above()
        {
            lines = Paragraphs::new(text, span, header.is_none(), is_last, Some(&board));
            lines.detach_games_of(&board);
        }
        let count = lines.notes.len();
        let title = lines.notes.iter().rposition(|(note, _)| note.is_title());
        let label =
            lines.title_line(header.is_none()).filter(|&label| !is_last && Some(label) > title);
        let paragraph = (0..count).find(|&index| lines.touches(index) == (false, true));
        let has_comment =
            count > 0 && lines.touches(0).0 && is_comment_label(text, &lines.notes[0].0);
        let is_wedged = lines.last == 0;
        let kind = if has_comment && is_wedged {
            Kind::WedgedComment { end: lines.start_of(1) }
        } else {
            lines.kind_of_last_paragraph().unwrap_or(Kind::Clear)
        };
        let start = lines.start_of(label.into_iter().chain(paragraph).min().unwrap_or(count));
        let header_start = lines.start_of_header();
        let end_above = match kind {
            Kind::Size { start } | Kind::Heading { start, .. } if !is_last => start,
            _ => start,
        };
        let is_detached_field = |index: usize| {
            lines.notes[index].0.role == Role::Field
                && lines.touches(index) == (false, false)
                && lines.start_of(index) < end_above.min(header_start.unwrap_or(usize::MAX))
        };
        let mut gap = Self {
            kind,
            start,
            header_start,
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
