//! Boards with a row on each line, and the walk over a document's lines that finds them.

use super::list_tokens::is_python_comment;
use super::{Container, coded, list, uva};
use crate::board::MAX_SIDE;
use crate::syntax::fault::TooLarge;
use crate::syntax::line::{Line, Lines, is_blank, trim};
use crate::syntax::line_index::{line_end, line_spans};
use crate::syntax::notation::Marks;
use crate::syntax::notes::Note;
use crate::syntax::rule::{self, Kind};
use crate::syntax::scan::MAX_UNWRITTEN_SQUARES;
use crate::syntax::{Fault, Notation, Places, Section, Span, span_in};

/// Padding up to this many squares for each written byte costs nothing worth counting.
const FREE_SQUARES_PER_BYTE: usize = 16;

/// What the scan saw of a board's lines, so that reading need not look again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::syntax) struct Layout {
    pub height: u32,
    /// Set if the lines are nothing but tiles, this many each, with line ends of one length.
    even_width: Option<u16>,
}

/// Adjacent rows.
struct Run {
    span: Span,
    marks: Marks,
    height: usize,
    /// In bytes.
    widest: usize,
    is_even: bool,
}

impl Run {
    fn new(line: &Line) -> Self {
        let width = line.end - line.start;
        Self {
            span: line.start..line.end,
            marks: line.marks,
            height: 1,
            widest: width,
            is_even: line.content.len() == width,
        }
    }

    fn extend(&mut self, next: &Self) {
        self.is_even &= next.is_even && next.widest == self.widest;
        self.span.end = next.span.end;
        self.marks |= next.marks;
        self.height += next.height;
        self.widest = self.widest.max(next.widest);
    }

    fn layout(&self, text: &str) -> Layout {
        let line_ends = self.span.len().saturating_sub(self.height * self.widest);
        let is_even = self.is_even
            && [self.height - 1, 2 * (self.height - 1)].contains(&line_ends)
            && self.marks.only(Marks::TILE)
            && text[self.span.clone()].is_ascii();
        let even_width = u16::try_from(self.widest).ok().filter(|_| is_even);
        Layout { height: self.height as u32, even_width }
    }
}

fn append(run: &mut Option<Run>, next: Run) {
    match run {
        Some(run) => run.extend(&next),
        None => *run = Some(next),
    }
}

struct Finder<'a> {
    text: &'a str,
    tie_break: Notation,
    sections: Vec<Section>,
    /// The rows of the board so far, the rulers under them, and the rows under those.
    board: Option<Run>,
    rulers: Option<Run>,
    rows: Option<Run>,
    unwritten_squares: u64,
}

/// Every plain or run-length coded board and every list, in order.
pub(super) fn find(text: &str, tie_break: Notation) -> Vec<Section> {
    let (board, rulers, rows, sections) = (None, None, None, Vec::new());
    let mut finder =
        Finder { text, tie_break, sections, board, rulers, rows, unwritten_squares: 0 };
    let mut lists = list::Finder::new(text, tie_break);
    let mut lines = Lines::new(text, 0..text.len());
    let mut above: Option<Line> = None;
    while let Some(mut line) = lines.next() {
        if line.marks.any(Marks::BRACKET)
            && let Some(end) = finder.add_lists(&mut lists, &line)
        {
            lines.resume_after(end);
            above = None;
            continue;
        }
        if !line.kind.is_drawn()
            && line.kind != Kind::Blank
            && (above.is_some() || line.marks.any(Marks::SOLID))
        {
            let below = lines.clone().next().filter(|below| below.kind == Kind::Row);
            if rule::is_row_among(&line, above.as_ref(), below.as_ref()) {
                line.kind = Kind::Row;
            }
        }
        match line.kind {
            Kind::Row => append(&mut finder.rows, Run::new(&line)),
            Kind::Ruler => finder.add_ruler(&line),
            _ => finder.end_board(),
        }
        above = (line.kind == Kind::Row).then_some(line);
    }
    finder.end_board();
    finder.sections
}

impl Finder<'_> {
    /// Adds the lists that start in a line or in the last line of one, and tells where that ends.
    fn add_lists(&mut self, lists: &mut list::Finder, line: &Line) -> Option<usize> {
        let is_title = matches!(Note::of(line), Note::Title(title) if !title.contains("\":"));
        let is_comment = matches!(line.kind, Kind::Comment | Kind::CommentBlock)
            || is_python_comment(line.content, true);
        if is_title || is_comment {
            return None;
        }
        let (mut end, mut found) = (line.end, false);
        while let Some(list) = lists.next_in(line.start..end) {
            self.end_board();
            (end, found) = (line_end(self.text, end.max(list.span.end)), true);
            self.sections.push(list);
        }
        found.then_some(end)
    }

    fn add_ruler(&mut self, line: &Line) {
        self.join_rows();
        if self.board.is_some() {
            append(&mut self.rulers, Run::new(line));
        }
    }

    /// Rulers are empty rows of one board, unless there is a player on each side of them.
    fn join_rows(&mut self) {
        let Some(rows) = self.rows.take() else { return };
        let rulers = self.rulers.take();
        let has_player = |run: &Run| run.marks.any(Marks::PLAYER);
        match self.board.take_if(|board| has_player(board) && has_player(&rows)) {
            Some(board) => self.add(&board),
            None => rulers.into_iter().for_each(|rulers| append(&mut self.board, rulers)),
        }
        append(&mut self.board, rows);
    }

    fn end_board(&mut self) {
        self.join_rows();
        self.rulers = None;
        if let Some(board) = self.board.take() {
            self.add(&board);
        }
    }

    fn add(&mut self, run: &Run) {
        let (text, body) = (self.text, run.span.clone());
        if !rule::is_board(run.marks) && uva::size_line_above(text, body.start).is_none() {
            return;
        }
        let rows = || rows(text, body.clone());
        let notation = rule::notation(rows(), run.marks, self.tie_break);
        let first_row = || span_in(text, rows().next().unwrap_or(&text[body.clone()]));
        let container = if run.marks.any(Marks::CODE) && rule::is_coded(rows(), notation) {
            coded::squares(text, body.clone(), first_row())
                .map(|squares| (Container::Coded, squares))
        } else {
            let squares = run.height.min(MAX_SIDE) * run.widest.min(MAX_SIDE);
            let is_padded = squares > FREE_SQUARES_PER_BYTE * body.len();
            Ok((Container::Plain(run.layout(text)), if is_padded { squares as u64 } else { 0 }))
        };
        let container = container.and_then(|(container, squares)| {
            if self.unwritten_squares + squares > MAX_UNWRITTEN_SQUARES {
                return Err(Fault::too_large(first_row(), TooLarge::Expansion));
            }
            self.unwritten_squares += squares;
            Ok(container)
        });
        self.sections.push(match container {
            Ok(container) => Section::new(body, container, notation),
            Err(fault) => Section::refused(body, notation, fault),
        });
    }
}

/// The rows of a board, without indentation, trailing blanks and remarks.
pub(in crate::syntax) fn rows(text: &str, body: Span) -> impl Iterator<Item = &str> + Clone {
    line_spans(text, body).map(|line| row_of(&text[line]))
}

fn row_of(line: &str) -> &str {
    let content = trim(line);
    // What starts like a comment is a slip, or the scan would not have taken it for a row.
    if rule::comment(content).is_some() { content } else { rule::without_remark(content) }
}

/// The blanks that all lines start with.
pub(in crate::syntax) fn indentation(text: &str, body: Span) -> &str {
    let indents = line_spans(text, body).map(|line| {
        let line = &text[line];
        &line[..line.len() - line.trim_start_matches(is_blank).len()]
    });
    let common = indents.reduce(|common, indent| {
        let shared = common.chars().zip(indent.chars()).take_while(|(a, b)| a == b);
        &common[..shared.map(|(blank, _)| blank.len_utf8()).sum()]
    });
    common.unwrap_or_default()
}

pub(super) fn places(
    text: &str,
    body: Span,
    layout: Layout,
    notation: Notation,
) -> Result<Places, TooLarge> {
    let height = layout.height as usize;
    let Some(width) = layout.even_width.map(usize::from) else {
        return uneven_places(text, body, height, notation);
    };
    let stride = if height > 1 { (body.len() - width) / (height - 1) } else { 0 };
    let mut places = Places::of_bytes(notation, body.clone(), height);
    places.first_row = body.start..body.start + width;
    for start in (0..height).map(|row| body.start + row * stride) {
        places.push_bytes(start..start + width)?;
    }
    Ok(places)
}

fn uneven_places(
    text: &str,
    body: Span,
    height: usize,
    notation: Notation,
) -> Result<Places, TooLarge> {
    let indent = indentation(text, body.clone()).len();
    let mut rows = line_spans(text, body.clone())
        .map(|line| line.start + indent..span_in(text, row_of(&text[line])).end);
    let mut places;
    if rows.clone().all(|row| text[row].is_ascii()) {
        places = Places::of_bytes(notation, body.clone(), height);
        rows.try_for_each(|row| places.push_bytes(row))?;
    } else {
        places = Places::of_cells(notation, body.clone());
        for row in rows {
            for (offset, letter) in text[row.clone()].char_indices() {
                places.push_cell(row.start + offset..row.start + offset + letter.len_utf8())?;
            }
            places.end_row(row.end)?;
        }
    }
    places.first_row = span_in(text, row_of(&text[body.start..line_end(text, body.start)]));
    Ok(places)
}
