//! A diagnostic as a compiler would show it: the lines around it, with the tile marked.

use std::iter::successors;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::console::Console;
use super::input::Source;
use super::visible::{Visible, show};
use crate::check::{Code, Diagnostic, Severity};
use crate::syntax::lines::{line_after, line_before, line_end, line_start};
use crate::syntax::{Cursor, Pack, Span};

/// An excerpt shows up to this many lines of the paragraph on each side of its mark.
const LINES_AROUND: usize = 6;
/// A longer line is shown only around the mark.
const MOST_COLUMNS: usize = 100;
const MOST_RELATED: usize = 4;

pub fn print(source: &Source, found: &Diagnostic, cursor: &mut Cursor, console: &Console) {
    let pack = &source.pack;
    let level = match found.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Information => Level::INFO,
    };
    let title = level.primary_title(Visible(&found.message).to_string()).id(found.code.name());
    let path = Visible(&source.input.name).to_string();
    let mut group = Group::with_title(title);
    if matches!(found.code, Code::NoLevels | Code::MoreProblems) || pack.text().is_empty() {
        group = group.element(origin(&path, cursor.locate(pack.text(), found.span.start)));
    } else {
        for excerpt in excerpts(pack, found, cursor) {
            group = excerpt.add_to(group, &path);
        }
    }
    let renderer = if console.has_colour { Renderer::styled() } else { Renderer::plain() };
    // The excerpts are cropped already, and in one piece, so the rows of a board stay aligned.
    console.line(renderer.term_width(10 * MOST_COLUMNS).render(&[group]) + "\n");
}

fn origin(path: &str, (line, column): (usize, usize)) -> Origin<'_> {
    Origin::path(path).line(line).char_column(column)
}

/// One excerpt for the diagnostic, and one for each related place that does not show in it.
fn excerpts(pack: &Pack, found: &Diagnostic, cursor: &mut Cursor) -> Vec<Excerpt> {
    let mut excerpts = vec![Excerpt::around(pack, found.span.start, cursor)];
    excerpts[0].mark(&found.span, AnnotationKind::Primary, None);
    for related in found.related.iter().take(MOST_RELATED) {
        let showing = excerpts.iter().position(|excerpt| excerpt.shows(related.span.start));
        let place = showing.unwrap_or_else(|| {
            excerpts.push(Excerpt::around(pack, related.span.start, cursor));
            excerpts.len() - 1
        });
        excerpts[place].mark(&related.span, AnnotationKind::Context, Some(related.message));
    }
    excerpts
}

/// A bounded piece of the document, made safe for a terminal.
struct Excerpt {
    /// The line and column that it was cut around.
    place: (usize, usize),
    first_line: usize,
    text: String,
    /// For each character shown and each line's end: its offsets in the document and in `text`.
    offsets: Vec<(usize, usize)>,
    marks: Vec<Annotation<'static>>,
}

impl Excerpt {
    fn around(pack: &Pack, offset: usize, cursor: &mut Cursor) -> Self {
        let (line, column) = cursor.locate(pack.text(), offset);
        let skipped = if column < MOST_COLUMNS { 0 } else { column - MOST_COLUMNS / 2 };
        let (above, lines) = paragraph_around(pack.text(), offset);
        let mut excerpt = Self {
            place: (line, column),
            first_line: line - above,
            text: String::new(),
            offsets: Vec::new(),
            marks: Vec::new(),
        };
        for line in lines {
            excerpt.add_line(pack, line, skipped);
        }
        excerpt
    }

    fn add_line(&mut self, pack: &Pack, span: Span, skipped: usize) {
        let mut rest = pack.text()[span.clone()].chars();
        if skipped > 0 && rest.nth(skipped - 1).is_some() {
            self.text.push('…');
        }
        let mut offset = span.end - rest.as_str().len();
        for character in rest.take(MOST_COLUMNS) {
            self.offsets.push((offset, self.text.len()));
            show(&mut self.text, character);
            offset += character.len_utf8();
        }
        self.offsets.push((offset, self.text.len()));
        self.text += if offset < span.end { "…\n" } else { "\n" };
    }

    fn shows(&self, offset: usize) -> bool {
        self.offsets.iter().any(|&(shown, _)| shown == offset)
    }

    /// Marks as much of the span as shows on the line where it starts.
    fn mark(&mut self, span: &Span, kind: AnnotationKind, label: Option<&'static str>) {
        let at_or_before = |offset| {
            let count = self.offsets.partition_point(|&(shown, _)| shown <= offset);
            self.offsets[count.saturating_sub(1)].1
        };
        let start = at_or_before(span.start);
        let line_end = start + self.text[start..].find('\n').unwrap_or(0);
        self.marks.push(kind.span(start..at_or_before(span.end).min(line_end)).label(label));
    }

    fn add_to<'a>(self, group: Group<'a>, path: &'a str) -> Group<'a> {
        let Self { place, first_line, text, marks, .. } = self;
        let snippet = Snippet::source(text).line_start(first_line).fold(false).annotations(marks);
        // A snippet counts its own column, which is wrong once the start of the line is cut off.
        if place.1 < MOST_COLUMNS {
            group.element(snippet.path(path))
        } else {
            group.element(origin(path, place)).element(snippet)
        }
    }
}

/// The lines near an offset as far as a blank line on either side, and how many are above its own.
fn paragraph_around(text: &str, offset: usize) -> (usize, Vec<Span>) {
    let marked_line = line_start(text, offset)..line_end(text, offset);
    let has_text = |line: &Span| !text[line.clone()].trim().is_empty();
    let above =
        successors(line_before(text, marked_line.start), |line| line_before(text, line.start));
    let below = successors(line_after(text, marked_line.end), |line| line_after(text, line.end));
    let mut lines: Vec<_> = above.take(LINES_AROUND).take_while(has_text).collect();
    let count_above = lines.len();
    lines.reverse();
    lines.push(marked_line);
    lines.extend(below.take(LINES_AROUND).take_while(has_text));
    (count_above, lines)
}
