//! Cuts a document into sections: each board with the text that belongs to it.

use super::containers::{self, Container};
use super::fault::TooLarge;
use super::line::trim;
use super::line_index::{line_end, line_ending, line_start, next_line_start};
use super::notes::{Note, notes};
use super::rule::Kind;
use super::{Fault, MAX_DOCUMENT_BYTES, Notation, Span};

/// The most squares that run-length code and padding may stand for in one document.
pub(super) const MAX_UNWRITTEN_SQUARES: u64 = 16 << 20;

/// One level of a document, valid or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// In the document: the board with its title, fields, notes and solutions.
    pub span: Span,
    pub plan: Plan,
}

/// What reading a section needs to know of the document round it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The board, with its brackets, tags or size line.
    pub(super) body: Span,
    pub(super) container: Container,
    pub(super) notation: Notation,
    pub(super) faults: Vec<Fault>,
    /// The document's, for the lines that edits add.
    pub(super) line_end: &'static str,
}

impl Section {
    /// Until [`scan`] has settled where the section starts, its plan's spans are the document's.
    pub(super) fn new(body: Span, container: Container, notation: Notation) -> Self {
        let plan = Plan { body, container, notation, faults: Vec::new(), line_end: "\n" };
        Self { span: plan.body.clone(), plan }
    }

    /// A section in which nothing can be read.
    pub(super) fn refused(body: Span, notation: Notation, fault: Fault) -> Self {
        let mut section = Self::new(body, Container::Refused, notation);
        section.add_fault(fault);
        section
    }

    pub(super) fn add_fault(&mut self, fault: Fault) {
        self.span = self.span.start.min(fault.span.start)..self.span.end.max(fault.span.end);
        self.plan.faults.push(fault);
    }

    fn make_plan_relative(&mut self) {
        let faults = self.plan.faults.iter_mut().map(|fault| &mut fault.span);
        for span in faults.chain([&mut self.plan.body]) {
            *span = span.start - self.span.start..span.end - self.span.start;
        }
    }
}

/// The levels of a document, in order. `tie_break` is the notation of a board that could be either.
pub fn scan(text: &str, tie_break: Notation) -> Vec<Section> {
    if text.len() > MAX_DOCUMENT_BYTES {
        let start = 0..text.ceil_char_boundary(1);
        let fault = Fault::too_large(start.clone(), TooLarge::Document);
        return vec![Section::refused(start, tie_break, fault)];
    }
    let mut sections = containers::slc::find(text).unwrap_or_else(|| {
        let mut sections = containers::find_in_lines(text, tie_break);
        share_out_notes(text, &mut sections);
        sections
    });
    let line_end = line_ending(text);
    for section in &mut sections {
        section.plan.line_end = line_end;
        section.make_plan_relative();
    }
    sections
}

/// The text before the section with this index, or after the last.
pub(super) fn gap_before(text: &str, sections: &[Section], index: usize) -> Span {
    let start = index.checked_sub(1).map_or(0, |previous| sections[previous].span.end);
    start..sections.get(index).map_or(text.len(), |next| next.span.start)
}

/// Widens each section over the lines round its board that belong to it.
fn share_out_notes(text: &str, sections: &mut [Section]) {
    let count = sections.len();
    let has_title = |index| {
        notes(text, gap_before(text, sections, index))
            .any(|(_, note)| matches!(note, Note::Title(_)))
    };
    let titles_lead = count > 0 && (0..count).all(has_title) && !has_title(count);
    for index in 0..=count {
        let gap = gap_before(text, sections, index);
        if text.as_bytes()[gap.clone()].iter().all(|byte| matches!(byte, b'\n' | b'\r')) {
            continue;
        }
        let mut cut = gap.end;
        if index < count {
            cut = start_of_level(text, gap.clone(), index == 0, titles_lead);
            sections[index].span.start = cut;
        }
        if index > 0 {
            let kept = trim(&text[gap.start..cut]);
            let end = if kept.is_empty() { gap.start } else { super::span_in(text, kept).end };
            sections[index - 1].span.end = line_end(&text[..cut], end);
        }
    }
}

/// Where the notes of one level end and those of the next begin.
fn start_of_level(text: &str, gap: Span, is_first: bool, titles_lead: bool) -> usize {
    let board_line = gap.start + line_start(&text[gap.clone()], gap.len());
    if board_line == gap.start && !is_first {
        return gap.end;
    }
    // The start of the current paragraph, unless that is the previous board's.
    let mut paragraph = is_first.then_some(gap.start);
    let (mut title, mut label, mut comments) = (None, None, None);
    for (line, note) in notes(text, gap.start..board_line) {
        match note {
            _ if line.start == gap.start && !is_first => {}
            Note::Blank => {
                // Prose that touches the board above, and not the one below, is a note on it.
                label = label.filter(|_| paragraph.is_some());
                paragraph = Some(next_line_start(text, line.end));
            }
            Note::Title(_) => (title, label) = (comments.or(Some(line.start)), None),
            Note::Pushes(_) | Note::Solution(_) | Note::Moves if !is_first => label = None,
            Note::Label(_) => label = Some(line.start),
            _ => {}
        }
        let is_comment = line.kind == Kind::Comment && paragraph.is_some();
        comments = comments.or(Some(line.start)).filter(|_| is_comment);
    }
    let own_lines = paragraph.unwrap_or(board_line);
    match title {
        Some(title) if titles_lead => title,
        _ => label.map_or(own_lines, |label| label.min(own_lines)),
    }
}
