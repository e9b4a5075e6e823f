//! The walk over a document's lines that gathers rows into boards, and finds the lists.

use super::list_tokens::is_python_comment;
use super::plain::{self, Run};
use super::{Container, coded, list, uva};
use crate::syntax::fault::TooLarge;
use crate::syntax::line::{Line, Lines};
use crate::syntax::line_index::line_end;
use crate::syntax::notation::Marks;
use crate::syntax::notes::Note;
use crate::syntax::rule::{self, Kind};
use crate::syntax::{Fault, MAX_UNWRITTEN_SQUARES, Notation, Section, span_in};

/// Every plain or run-length coded board and every list, in order.
pub(super) fn boards(text: &str, tie_break: Notation) -> Vec<Section> {
    let mut walk = Walk {
        text,
        tie_break,
        lines: Lines::new(text, 0..text.len()),
        lists: list::Finder::new(text, tie_break),
        sections: Vec::new(),
        board: None,
        rulers: None,
        rows: None,
        unwritten_squares: 0,
    };
    let mut above = None;
    loop {
        above = walk.add_rows_of_tiles().or(above);
        let Some(line) = walk.lines.next() else { break };
        above = walk.add_line(line, above);
    }
    walk.end_board();
    walk.sections
}

struct Walk<'a> {
    text: &'a str,
    tie_break: Notation,
    lines: Lines<'a>,
    lists: list::Finder<'a>,
    sections: Vec<Section>,
    /// The rows of the board so far, the rulers under them, and the rows under those.
    board: Option<Run>,
    rulers: Option<Run>,
    rows: Option<Run>,
    unwritten_squares: u64,
}

fn append(run: &mut Option<Run>, next: Run) {
    match run {
        Some(run) => run.extend(&next),
        None => *run = Some(next),
    }
}

impl<'a> Walk<'a> {
    /// Gives the last of them.
    fn add_rows_of_tiles(&mut self) -> Option<Line<'a>> {
        let mut last = self.lines.next_if_tiles()?;
        let mut run = Run::new(&last);
        while let Some(row) = self.lines.next_if_tiles() {
            run.extend(&Run::new(&row));
            last = row;
        }
        append(&mut self.rows, run);
        Some(last)
    }

    /// Gives the line back if it is a row. `above` is the row above it.
    fn add_line(&mut self, line: Line<'a>, above: Option<Line<'a>>) -> Option<Line<'a>> {
        if line.marks.any(Marks::BRACKET) && self.add_lists(&line) {
            return None;
        }
        let below = || self.lines.clone().next().filter(|below| below.kind == Kind::Row);
        if line.kind == Kind::Ruler {
            self.add_ruler(&line);
        } else if line.kind == Kind::Row || rule::is_row_among(&line, above.as_ref(), below) {
            append(&mut self.rows, Run::new(&line));
            return Some(line);
        } else {
            self.end_board();
        }
        None
    }

    /// Adds the lists that start in a line, or in the last line of one, and tells if there were any.
    fn add_lists(&mut self, line: &Line) -> bool {
        let has_more_members = |title: &str| {
            line.content.starts_with('"') && serde_json::from_str::<String>(title).is_err()
        };
        let is_title = matches!(Note::of(line), Note::Title(title) if !has_more_members(title));
        let is_comment = matches!(line.kind, Kind::Comment | Kind::CommentBlock);
        if is_title || is_comment || is_python_comment(line.content, true) {
            return false;
        }
        let (mut end, mut found) = (line.end, false);
        while let Some(list) = self.lists.next_in(line.start..end) {
            self.end_board();
            (end, found) = (line_end(self.text, end.max(list.span.end)), true);
            self.sections.push(list);
        }
        self.lines.resume_after(end);
        found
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
            Some(board) => self.add_board(&board),
            None => rulers.into_iter().for_each(|rulers| append(&mut self.board, rulers)),
        }
        append(&mut self.board, rows);
    }

    fn end_board(&mut self) {
        self.join_rows();
        self.rulers = None;
        if let Some(board) = self.board.take() {
            self.add_board(&board);
        }
    }

    fn add_board(&mut self, run: &Run) {
        let body = run.span.clone();
        if !rule::is_board(run.marks) && uva::size_line_above(self.text, body.start).is_none() {
            return;
        }
        let notation =
            rule::notation(plain::rows(self.text, body.clone()), run.marks, self.tie_break);
        let section = match self.container(run, notation) {
            Ok(container) => Section::new(body, container, notation),
            Err(fault) => Section::refused(body, notation, fault),
        };
        self.sections.push(section);
    }

    /// Also charges the board's unwritten squares to the document.
    fn container(&mut self, run: &Run, notation: Notation) -> Result<Container, Fault> {
        let text = self.text;
        let rows = || plain::rows(text, run.span.clone());
        let first_row = || rows().next().map_or(run.span.clone(), |row| span_in(text, row));
        let (container, squares) = if run.marks.any(Marks::CODE) && rule::is_coded(rows(), notation)
        {
            (Container::Coded, coded::squares(text, run.span.clone(), first_row())?)
        } else {
            (Container::Plain(run.layout(text)), run.unwritten_squares())
        };
        if self.unwritten_squares + squares > MAX_UNWRITTEN_SQUARES {
            return Err(Fault::too_large(first_row(), TooLarge::Expansion));
        }
        self.unwritten_squares += squares;
        Ok(container)
    }
}
