//! A level being drawn. The text is the only truth: a stroke edits it, and the view follows.

use std::iter::once;

use serde::{Deserialize, Serialize};

use super::{Analysis, Placed};
use crate::board::{Board, Point, Square, SquareSet, Tile};
use crate::check::{Diagnostic, Shortlist};
use crate::syntax::{self, Edit, Legend, Patch, Span};

/// A view lists every square, and is sent after each stroke.
const MOST_SQUARES: usize = 40_000;
const MOST_SQUARES_OF_A_THUMBNAIL: usize = 2_500;
const MOST_PROBLEMS: usize = 20;

/// What a new level starts as.
const ROOM: [&str; 5] = ["#######", "#.....#", "#.SB.T#", "#.....#", "#######"];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    Wall,
    Floor,
    Player,
    Box,
    Target,
}

/// What the editor draws.
#[derive(Serialize)]
pub struct View {
    title: String,
    rows: Vec<String>,
    /// For each row, where in the document each of its written squares starts.
    #[serde(skip)]
    pub offsets: Vec<Vec<usize>>,
    dead: Vec<[u16; 2]>,
    label: Option<String>,
    problems: Vec<DrawnDiagnostic>,
    settled: bool,
}

/// A level in a list of a pack's.
#[derive(Serialize)]
pub struct Thumbnail {
    title: String,
    rows: Vec<String>,
    label: Option<String>,
}

#[derive(Serialize)]
struct DrawnDiagnostic {
    severity: &'static str,
    message: String,
    squares: Vec<[u16; 2]>,
}

pub fn view(level: Placed) -> Result<View, String> {
    let grid = &level.parsed().grid;
    let analysed = level.analysed;
    check_size(grid.width() * grid.height())?;
    let mut offsets = vec![Vec::new(); grid.height()];
    for (span, square, _) in grid.letters(level.text) {
        offsets[usize::from(square.row)].push(level.start + span.start);
    }
    let is_dead = |&square: &Square| {
        analysed.checked.facts().is_some_and(|facts| facts.is_dead_square(square))
    };
    let dead = Square::grid(grid.width(), grid.height()).filter(is_dead);
    // Read before the problems, so that a view that is settled has them all.
    let progress = analysed.puzzle.as_ref().map(|puzzle| puzzle.progress());
    let mut problems = Shortlist::new(MOST_PROBLEMS);
    problems.extend(level.problems());
    Ok(View {
        title: level.name(),
        rows: rows(level),
        offsets,
        dead: dead.map(Square::pair).collect(),
        label: progress.as_ref().map(ToString::to_string),
        problems: problems
            .finish()
            .into_iter()
            .map(|found| drawn_diagnostic(level, found))
            .collect(),
        settled: progress.is_none_or(|progress| progress.is_settled()),
    })
}

pub(super) fn check_size(squares: usize) -> Result<(), String> {
    if squares > MOST_SQUARES {
        return Err(format!("a board of more than {MOST_SQUARES} squares is too large to draw"));
    }
    Ok(())
}

/// The rows of the level's [`View`] once its board has become `changed`, which is of the same size.
pub(super) fn preview(level: Placed, board: &Board, changed: &Board) -> Option<Vec<String>> {
    check_size(board.area()).ok()?;
    let rows = rows(level);
    Some(changed.draw(|square| match changed.tile(square) {
        tile if tile != board.tile(square) => Legend::SBT.letter(tile),
        _ => rows[usize::from(square.row)].as_bytes()[usize::from(square.column)].into(),
    }))
}

pub fn thumbnail(level: Placed) -> Thumbnail {
    let grid = &level.parsed().grid;
    let is_small = grid.width() * grid.height() <= MOST_SQUARES_OF_A_THUMBNAIL;
    Thumbnail {
        title: level.name(),
        rows: if is_small { rows(level) } else { Vec::new() },
        label: level.analysed.puzzle.as_ref().map(|puzzle| puzzle.progress().to_string()),
    }
}

/// Whether these are the rows of the level's [`View`].
pub fn is_drawn_as(level: Placed, drawn: &[String]) -> bool {
    let grid = &level.parsed().grid;
    grid.height() == drawn.len()
        && grid.width() * grid.height() <= MOST_SQUARES
        && rows(level) == drawn
}

/// The edits for one stroke, or why there are none.
pub fn paint(level: Placed, brush: Brush, squares: &[Point]) -> Result<Vec<Edit>, String> {
    let tile = match brush {
        Brush::Wall => Tile::Wall,
        Brush::Floor => Tile::Floor,
        Brush::Player => Tile::Player,
        Brush::Box => Tile::Box,
        Brush::Target => Tile::Target,
    };
    let painted = level.writer().stroke(tile, squares);
    painted.map_err(|error| format!("nothing is painted, since {error}"))
}

/// The edits that lay these rows on the board, and where its old top left square then lies.
pub fn patch(level: Placed, corner: Point, rows: &[String]) -> Result<(Vec<Edit>, Point), String> {
    let patch = Patch::read(corner, rows)
        .map_err(|letter| format!("nothing is changed, since {letter:?} is no S/B/T tile"))?;
    level.writer().patch(&patch).map_err(|error| format!("nothing is changed, since {error}"))
}

/// The edit that adds a small room after a level, and how many lines below its start the room is.
pub fn add_level(analysis: &Analysis, after: Option<Placed>) -> Result<(Edit, usize), String> {
    let room =
        Board::from_rows(&ROOM, |letter| Legend::SBT.tile(letter)).expect("it is well formed");
    syntax::add_level(analysis.pack(), after.map(|level| level.number - 1), &room)
        .map_err(|error| format!("no level is added, since {error}"))
}

/// S/B/T tiles, with `?` for what is no tile and a space for what is no part of the level.
fn rows(level: Placed) -> Vec<String> {
    let grid = &level.parsed().grid;
    let width = grid.width();
    let height = grid.height();
    let is_padded = grid.legend.pads_rows();
    let mut letters = vec![if is_padded { '.' } else { ' ' }; width * height];
    for (_, square, letter) in grid.letters(level.text) {
        let tile = grid.legend.tile(letter);
        letters[square.index(width)] = tile.map_or('?', |tile| Legend::SBT.letter(tile));
    }
    if is_padded {
        let all_but = |these: &'static str| {
            Square::grid(width, height).filter(|at| !these.contains(letters[at.index(width)]))
        };
        let mut floor = SquareSet::new(width, height);
        floor.extend(all_but("#"));
        floor.outside(all_but("#.")).iter().for_each(|square| letters[square.index(width)] = ' ');
    }
    letters.chunks(width.max(1)).map(String::from_iter).collect()
}

fn drawn_diagnostic(level: Placed, found: Diagnostic) -> DrawnDiagnostic {
    let grid = &level.parsed().grid;
    // The first row stands for the whole level.
    let spans = once(&found.span).chain(found.related.iter().map(|related| &related.span));
    let spans: Vec<&Span> = spans.filter(|&span| *span != grid.first_row()).collect();
    let marked = grid
        .letters(level.text)
        .filter(|(at, ..)| spans.iter().any(|span| span.contains(&at.start)));
    DrawnDiagnostic {
        severity: found.severity.name(),
        squares: marked.map(|(_, square, _)| square.pair()).collect(),
        message: found.message,
    }
}
