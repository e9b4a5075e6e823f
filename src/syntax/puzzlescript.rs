//! PuzzleScript games. Every paragraph of the `LEVELS` section is a board.
//!
//! ```text
//! message This line parts two boards, as a blank one does.
//! (A comment may run over several lines, and may hold others.)
//! ######
//! #P*.O#
//! ######
//! ```

use super::form_error::TooLarge;
use super::grid::Grid;
use super::legend::Legend;
use super::lines::{line_spans, trim};
use super::marks::has_word;
use super::note::{Note, Role};
use super::plain::line::field;
use super::section::{Container, NotePlace, Section};
use super::span::{Span, span_in};

/// Forks of PuzzleScript have all but the first.
const COMMANDS: [&str; 6] = ["message", "section", "goto", "level", "link", "title"];

/// Whether the text has the heading that only such a game has.
pub fn is_game(text: &str) -> bool {
    const HEADING: &str = "COLLISIONLAYERS";
    text.contains(HEADING) && lines(text, 0..text.len()).any(|line| line.code == HEADING)
}

struct Line<'a> {
    span: Span,
    /// The first text outside the comments, without the blanks round it.
    code: &'a str,
    /// What the first comment says, if it starts and ends on this line.
    comment: Option<&'a str>,
    /// A blank line inside a comment does not count as one.
    is_blank: bool,
    ends_in_comment: bool,
}

impl<'a> Line<'a> {
    /// `depth` is the number of open comments, before the line and then after it.
    fn read(text: &'a str, span: Span, depth: &mut usize) -> Self {
        let written = &text[span.clone()];
        let is_blank = *depth == 0 && trim(written).is_empty();
        let mut line = Self { span, code: "", comment: None, is_blank, ends_in_comment: false };
        let mut code_start = 0;
        let mut comment_start = None;
        for (at, bracket) in written.match_indices(['(', ')']) {
            match (bracket, *depth) {
                // The text of a message runs to the end of its line, as in `Try again :(`.
                ("(", 0) if words(&written[code_start..at]).any(is("message")) => break,
                ("(", 0) => {
                    line.add_code(&written[code_start..at]);
                    comment_start = Some(at + 1);
                    *depth = 1;
                }
                ("(", _) => *depth += 1,
                (_, 0) => {}
                (_, 1) => {
                    let comment = comment_start.map(|start| trim(&written[start..at]));
                    line.comment = line.comment.or(comment);
                    code_start = at + 1;
                    *depth = 0;
                }
                _ => *depth -= 1,
            }
        }
        line.ends_in_comment = *depth > 0;
        if !line.ends_in_comment {
            line.add_code(&written[code_start..]);
        }
        line
    }

    fn add_code(&mut self, code: &'a str) {
        if self.code.is_empty() {
            self.code = trim(code);
        }
    }

    /// Whether it is neither blank, a comment, a command nor the ruler of a heading.
    fn is_row(&self) -> bool {
        let is_command = |word| COMMANDS.into_iter().any(|command| is(command)(word));
        !self.code.chars().all(|letter| letter == '=')
            && !words(self.code).next().is_some_and(is_command)
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    // `message"Hi"` needs no blank.
    code.split(|sign: char| sign.is_whitespace() || sign == '"').filter(|word| !word.is_empty())
}

fn is(keyword: &str) -> impl Fn(&str) -> bool {
    move |word| word.eq_ignore_ascii_case(keyword)
}

/// The span must start outside the comments.
fn lines(text: &str, span: Span) -> impl Iterator<Item = Line<'_>> {
    let mut depth = 0;
    line_spans(text, span).map(move |line| Line::read(text, line, &mut depth))
}

/// What follows a keyword, such as `author`, before the game's first section.
pub fn option<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let mut prelude = lines(text, 0..text.len()).take_while(|line| !is("objects")(line.code));
    prelude.find_map(|line| {
        let word = words(line.code).next().filter(|word| is(keyword)(word))?;
        Some(trim(&line.code[span_in(line.code, word).end..]))
    })
}

pub fn sections(text: &str, declared: Legend) -> Vec<Section> {
    let is_case_sensitive = option(text, "case_sensitive").is_some();
    let legend = if is_case_sensitive { declared } else { in_either_case(declared) };
    let mut sections: Vec<Section> = Vec::new();
    let mut is_in_board = false;
    // Where the comments start that stand on lines of their own, right above the present line.
    let mut comments_start = None;
    for line in lines(text, 0..text.len()).skip_while(|line| !is("levels")(line.code)).skip(1) {
        if !line.is_row() {
            let is_comment = line.code.is_empty() && !line.is_blank;
            let is_whole = is_comment && line.comment.is_some() && !line.ends_in_comment;
            is_in_board &= is_comment;
            comments_start = comments_start.or(Some(line.span.start)).filter(|_| is_whole);
            continue;
        }
        let row = span_in(text, line.code);
        if !is_in_board {
            let mut section = Section::new(row.clone(), Container::PuzzleScript, legend);
            section.plan.note_place = NotePlace::Comments;
            section.span.start = comments_start.unwrap_or(row.start);
            sections.push(section);
            is_in_board = true;
        }
        if let Some(section) = sections.last_mut() {
            section.plan.body.end = row.end;
            section.span.end = if line.ends_in_comment { row.end } else { line.span.end };
        }
    }
    sections
}

fn in_either_case(declared: Legend) -> Legend {
    declared.with_variants(|tile| vec![tile.to_lowercase(), tile.to_uppercase()])
}

pub fn grid(text: &str, body: Span, legend: Legend) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(legend, body.clone());
    for line in lines(text, body).filter(Line::is_row) {
        let row = span_in(text, line.code);
        if grid.height() == 0 {
            grid.first_row = row.clone();
        }
        grid.push_letters(text, row.clone())?;
        grid.end_row(row.end)?;
    }
    Ok(grid)
}

/// The comments in a level's section. One above the board can be its title, unless it is a row or a field.
pub fn notes(text: &str, body: &Span) -> Vec<Note> {
    let comments = lines(text, 0..text.len()).filter_map(|line| line.comment);
    let note = |comment: &str| {
        let span = span_in(text, comment);
        let is_name =
            (has_word(comment) || comment.contains(char::is_numeric)) && field(comment).is_none();
        let role = if is_name && span.end < body.start { Role::Label } else { Role::Prose };
        Note::new(role, span.clone(), span)
    };
    comments.filter(|comment| !comment.is_empty()).map(note).collect()
}
