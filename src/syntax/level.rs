//! One level, read from its section. Every container gives the same: a grid and notes.

use super::form_error::{FormError, TooLarge};
use super::grid::Grid;
use super::lines::{line_end, trim};
use super::note::{Note, Role};
use super::referee::Referee;
use super::section::{Container, NotePlace, Plan};
use super::span::{Span, span_in};
use super::{form, literal, plain, puzzlescript, slc, tiled};
use crate::board::Board;

/// All that a section says. Its spans count from the start of the section.
#[derive(Clone, Debug)]
pub struct ParsedLevel {
    pub grid: Grid,
    /// The whole grid, decoration included, or its errors in text order.
    pub board: Result<Board, Vec<FormError>>,
    pub title: Option<Title>,
    /// The first `Pushes:`, if there are several.
    pub pushes: Option<RecordedPushes>,
    /// The notes are in text order, and include those that the title and the count are from.
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    pub text: String,
    pub span: Span,
    /// Whether the title could as well be a neighbour's.
    pub is_unclear: bool,
}

/// A `Pushes:` field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedPushes {
    /// The count is `None` when the value is no number.
    pub count: Option<usize>,
    /// The span of the number, or else of the value without a remark in brackets.
    pub span: Span,
}

impl ParsedLevel {
    /// Reads the text of a section by its plan.
    pub fn read(text: &str, plan: &Plan) -> Self {
        let mut errors = plan.errors.clone();
        let grid = grid(text, plan).unwrap_or_else(|limit| {
            let grid = no_grid(text, plan);
            errors.push(FormError::too_large(grid.first_row(), limit));
            grid
        });
        let is_unread = grid.height() == 0 && !errors.is_empty();
        let board = if is_unread { None } else { form::board(text, &grid, &mut errors) };
        errors.sort_by_key(|error| error.span.start);
        let board = match board {
            Some(board) if errors.is_empty() => Ok(board),
            _ => Err(errors),
        };
        let notes = notes(text, plan, &grid, board.as_ref().ok());
        let pushes = notes.iter().find(|note| note.role == Role::Pushes);
        Self {
            board,
            title: title(text, plan, &notes),
            pushes: pushes.map(|note| RecordedPushes::new(text, note)),
            grid,
            notes,
        }
    }

    pub fn name(&self, number: usize) -> String {
        level_name(self.title.as_ref().map(|title| title.text.as_str()), number)
    }

    pub fn notes(&self, role: Role) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.role == role)
    }

    /// Each `Pushes:` that is about the level. One after the first may count the game above it instead.
    pub fn push_counts(&self, text: &str) -> Vec<RecordedPushes> {
        let mut counts = Vec::from_iter(self.pushes.clone());
        let Ok(board) = &self.board else { return counts };
        if self.notes(Role::Pushes).count() <= 1 {
            return counts;
        }
        let mut referee = Referee::new(board);
        let mut pushes_of_game = None;
        for note in &self.notes {
            if note.role.is_game() {
                pushes_of_game = referee.score_of_game(note.value(text)).map(|score| score.pushes);
            } else if note.role == Role::Pushes {
                let recorded = RecordedPushes::new(text, note);
                let is_the_games = recorded.count.is_some() && recorded.count == pushes_of_game;
                if !is_the_games && recorded != counts[0] {
                    counts.push(recorded);
                }
            }
        }
        counts
    }
}

/// The title, or `Level 3` for want of one.
pub fn level_name(title: Option<&str>, number: usize) -> String {
    let title = title.map(str::trim).filter(|title| !title.is_empty());
    title.map_or_else(|| format!("Level {number}"), str::to_owned)
}

fn grid(text: &str, plan: &Plan) -> Result<Grid, TooLarge> {
    let body = plan.body.clone();
    let legend = plan.legend;
    match plan.container {
        Container::Plain => plain::rows::grid(text, body, legend),
        Container::Uva => plain::rows::grid(text, plain::uva::rows(text, body), legend),
        Container::Spaced => plain::rows::spaced_grid(text, body, legend),
        Container::Coded => plain::coded::grid(text, body, legend),
        Container::List(shape) => literal::list::grid(text, body, shape, legend),
        Container::Slc => slc::grid(text),
        Container::Tiled { anchors, .. } => tiled::grid(text, legend, anchors),
        Container::PuzzleScript => puzzlescript::grid(text, body, legend),
        Container::Refused => Ok(no_grid(text, plan)),
    }
}

/// The grid of a board whose squares cannot be read.
fn no_grid(text: &str, plan: &Plan) -> Grid {
    let body = &text[plan.body.clone()];
    let mut grid = Grid::of_bytes(plan.legend, plan.body.clone(), 0);
    grid.first_row = span_in(text, trim(&body[..line_end(body, 0)]));
    grid
}

fn notes(text: &str, plan: &Plan, grid: &Grid, board: Option<&Board>) -> Vec<Note> {
    let mut notes = match plan.note_place {
        _ if matches!(plan.container, Container::Tiled { .. }) => tiled::notes(text),
        NotePlace::Comments => puzzlescript::notes(text, &plan.body),
        NotePlace::Lines => plain::titles::notes_around(text, plan, grid, board),
        NotePlace::OwnObject | NotePlace::Code => {
            literal::members::notes_of_level(text, &plan.body)
        }
        NotePlace::Element => slc::notes::of_level(text),
    };
    notes.shrink_to_fit();
    notes
}

fn title(text: &str, plan: &Plan, notes: &[Note]) -> Option<Title> {
    let note = match plan.note_place {
        NotePlace::Lines => plain::titles::chosen(text, &plan.body, notes),
        _ => (notes.iter().find(|note| note.is_title())).or_else(|| {
            notes.iter().rfind(|note| note.role == Role::Label && !note.value.is_empty())
        }),
    }?;
    let span = note.value.clone();
    let text = plan.note_place.escapes().undo(&text[span.clone()]).into_owned();
    Some(Title { text, span, is_unclear: plan.has_unclear_title })
}

impl RecordedPushes {
    fn new(text: &str, note: &Note) -> Self {
        let value = note.value(text);
        let first_word = value.split_whitespace().next().unwrap_or(value);
        let number = first_word.trim_end_matches([',', '.', '，', '。']);
        let count = number.parse().ok();
        let words = value.split(" (").next().unwrap_or(value);
        Self { count, span: span_in(text, if count.is_some() { number } else { words }) }
    }
}
