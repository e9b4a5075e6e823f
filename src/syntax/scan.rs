//! Cuts a document into sections: each board with the text that belongs to it.

use super::containers::{self, Container};
use super::fault::TooLarge;
use super::line::is_blank;
use super::line_index::{line_end, line_ending, line_start, next_line_start};
use super::notes::{Note, notes};
use super::rule::Kind;
use super::{Fault, MAX_DOCUMENT_BYTES, Notation, Span, shifted};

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
    pub(super) next_level: NextLevel,
}

/// Where the next level starts, seen from the end of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NextLevel {
    OnSameLine,
    /// Right after this line end.
    OnNextLine(&'static str),
    /// Further down, or nowhere.
    Apart,
}

impl NextLevel {
    fn after(text: &str, end: usize, next_start: Option<usize>) -> Self {
        match next_start {
            Some(start) if start == end => Self::OnSameLine,
            Some(start) if start == next_line_start(text, end) => {
                Self::OnNextLine(line_ending(&text[end..]))
            }
            _ => Self::Apart,
        }
    }
}

impl Section {
    /// All that reading the section depends on.
    pub fn key<'a>(&'a self, document: &'a str) -> (&'a str, &'a Plan) {
        (&document[self.span.clone()], &self.plan)
    }

    /// Until [`scan`] has settled where the section starts, its plan's spans are the document's.
    pub(super) fn new(body: Span, container: Container, notation: Notation) -> Self {
        let (faults, next_level) = (Vec::new(), NextLevel::Apart);
        let plan = Plan { body, container, notation, faults, line_end: "\n", next_level };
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
        self.plan.faults.reserve_exact(1);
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
    let mut next_start = None;
    for section in sections.iter_mut().rev() {
        section.plan.line_end = line_end;
        section.plan.next_level = NextLevel::after(text, section.span.end, next_start);
        next_start = Some(section.span.start);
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
    let gaps = (0..=count).map(|index| (index, gap_before(text, sections, index)));
    let cuts: Vec<(usize, Span, Cuts)> = gaps
        .filter(|(_, gap)| !is_blank_lines(&text[gap.clone()]))
        .map(|(index, gap)| (index, gap.clone(), Cuts::of(text, gap, index == 0, index == count)))
        .collect();
    let titled = cuts.iter().filter(|(.., cuts)| cuts.at_title.is_some()).map(|&(index, ..)| index);
    let titles_lead = titled.eq(0..count);
    for (index, gap, cuts) in cuts {
        let mut cut = gap.end;
        if let Some(next) = sections.get_mut(index) {
            cut = cuts.at_title.filter(|_| titles_lead).unwrap_or(cuts.at_paragraph);
            next.span.start = cut;
        }
        if let Some(previous) = index.checked_sub(1) {
            let kept = text[gap.start..cut].trim_end_matches(is_blank);
            sections[previous].span.end = line_end(&text[..cut], gap.start + kept.len());
        }
    }
}

pub(super) fn is_blank_lines(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'\n' | b'\r'))
}

/// Where, between two boards, the notes of one level may end and those of the next begin.
struct Cuts {
    /// At the last `Title:` and the comments above it. It serves if titles come before boards.
    at_title: Option<usize>,
    /// At the next board's paragraph, or at its title if that is a line of prose further up.
    at_paragraph: usize,
}

impl Cuts {
    fn of(text: &str, gap: Span, is_first: bool, is_last: bool) -> Self {
        // Lists may start and end in the middle of a line.
        let within = &text[gap.clone()];
        let start = if is_first { 0 } else { next_line_start(within, line_end(within, 0)) };
        let end = if is_last { within.len() } else { line_start(within, within.len()).max(start) };
        // The start of the current paragraph, unless that is the previous board's.
        let mut paragraph = is_first.then_some(gap.start);
        let (mut at_title, mut label, mut comments) = (None, None, None);
        for (line, note) in notes(text, shifted(&(start..end), gap.start)) {
            match note {
                Note::Blank => {
                    // Prose that touches the board above, and not the one below, is a note on it.
                    label = label.filter(|_| paragraph.is_some());
                    paragraph = Some(next_line_start(text, line.end));
                }
                Note::Title(_) => (at_title, label) = (comments.or(Some(line.start)), None),
                Note::Pushes(_) | Note::Solution(_) | Note::Moves if !is_first => label = None,
                Note::Label(_) => label = Some(line.start),
                _ => {}
            }
            let is_comment = line.kind == Kind::Comment && paragraph.is_some();
            comments = comments.or(Some(line.start)).filter(|_| is_comment);
        }
        let own_lines = paragraph.unwrap_or(gap.start + end);
        Self { at_title, at_paragraph: label.map_or(own_lines, |label| label.min(own_lines)) }
    }
}
