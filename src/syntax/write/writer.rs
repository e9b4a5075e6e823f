//! The edits to one level. Each says what the level should mean and which changes make it so.

use super::canvas::Canvas;
use super::change::Change;
use super::error::WriteError;
use super::games::{ProvedGame, Storing};
use super::mend::{self, Remedy};
use super::pack_records::PackRecords;
use super::patch::Patch;
use super::read_back::{Extent, Meaning, Written, checked};
use super::records::{self, Records};
use super::reordering::swap_with_next;
use super::site::Site;
use super::sizes::StatedSize;
use super::slots::Slot;
use super::{drawing, squares};
use crate::board::{Board, Point, Square, Symmetry, Tile};
use crate::syntax::form_error::FormError;
use crate::syntax::legend::Legend;
use crate::syntax::level::ParsedLevel;
use crate::syntax::note::Role;
use crate::syntax::pack::Pack;
use crate::syntax::section::Container;
use crate::syntax::size::Size;
use crate::syntax::span::{Edit, Span};
use crate::syntax::spelling::Spelling;

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    site: Site<'a>,
    extent: Extent,
}

/// One way to remove an error.
pub struct Mend {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl<'a> Writer<'a> {
    /// `level` is the one that the pack has at this index.
    pub fn new(pack: &'a Pack, index: usize, level: &'a ParsedLevel) -> Self {
        Self { site: Site::new(pack, index, level), extent: Extent::Whole }
    }

    /// Makes it read back only the levels near its own, so that an edit costs what the level costs.
    /// Its edits must be [confirmed](super::confirmed) before they are applied.
    pub fn drafting(self) -> Self {
        Self { extent: Extent::Around(self.site.index), ..self }
    }

    /// Replaces the tiles on squares of the grid, padding included.
    pub fn paint(&self, tiles: &[(Square, Tile)]) -> Written {
        self.redraw(self.painted(tiles)?, Vec::new())
    }

    /// Writes a tile in the place of each character, on all the squares that it stands for.
    pub fn replace_all<'s>(&self, tiles: impl IntoIterator<Item = (&'s Span, Tile)>) -> Written {
        self.paint(&mend::squares_of(&self.site, tiles))
    }

    /// [Lays](Canvas::lay) a patch, after which the level may be unfinished. Also gives the point at
    /// which the old top left square then lies.
    pub fn patch(&self, patch: &Patch) -> Result<(Vec<Edit>, Point), WriteError> {
        self.lay(self.canvas()?, patch)
    }

    fn lay(&self, mut canvas: Canvas, patch: &Patch) -> Result<(Vec<Edit>, Point), WriteError> {
        let origin = canvas.lay(patch)?;
        let intended = Meaning { is_well_formed: false, ..self.with_rows(canvas.into_rows()?) };
        match self.redraw_shifted(intended, origin.0, Vec::new()) {
            Err(WriteError::Misread(number)) if number == self.site.index + 1 => {
                Err(WriteError::Unrecognisable)
            }
            written => Ok((written?, origin)),
        }
    }

    /// Lays the patch of a [stroke](Patch::stroke).
    pub fn stroke(&self, tile: Tile, points: &[Point]) -> Written {
        let canvas = self.canvas()?;
        let patch = Patch::stroke(tile, points, |point| canvas.tile_at(point));
        Ok(self.lay(canvas, &patch)?.0)
    }

    /// [Crops](Canvas::crop) the board, which may be unfinished.
    pub fn crop(&self) -> Written {
        let mut canvas = self.canvas()?;
        let (shift, _) = canvas.crop()?;
        self.redraw_shifted(self.with_rows(canvas.into_rows()?), shift, Vec::new())
    }

    /// Swaps the level with the one above it, each with its notes.
    pub fn move_up(&self) -> Written {
        let above = self.site.index.checked_sub(1).ok_or(WriteError::NoPlace)?;
        swap_with_next(self.site.pack, above, self.extent)
    }

    pub fn move_down(&self) -> Written {
        swap_with_next(self.site.pack, self.site.index, self.extent)
    }

    /// Paints the squares in which a board of the level's size differs from it. A count that is
    /// given takes the place of the level's, if that is just a number.
    pub fn change_to(&self, changed: &Board, pushes: Option<usize>) -> Written {
        let board = self.board()?;
        let squares = Square::grid(board.width(), board.height());
        let tiles = squares.map(|square| (square, changed.tile(square)));
        let tiles: Vec<_> = tiles.filter(|&(square, tile)| tile != board.tile(square)).collect();
        let mut intended = self.painted(&tiles)?;
        let mut changes = Vec::new();
        if let Some(pushes) = pushes.filter(|_| intended.pushes.is_some())
            && let Some(slot) = Slot::of_count(&self.site)
        {
            intended.pushes = Some(pushes);
            changes.push(Change::Fill(slot, pushes.to_string()));
        }
        self.redraw(intended, changes)
    }

    /// Rotates or mirrors the board, with the moves that it proves to be games on it.
    pub fn turn(&self, symmetry: Symmetry) -> Written {
        let legend = self.site.plan.legend;
        let board = self.board()?;
        let rows = if legend.is_declared() {
            let mut canvas = self.canvas()?;
            if !board.room().touches_edge() {
                canvas.drop_columns_of_spaces();
            }
            canvas.turn(symmetry);
            canvas.into_rows()?
        } else {
            self.rows_of(&symmetry.board(board), legend, self.spelling()?.floor)?
        };
        let games = ProvedGame::all(&self.site, board).into_iter();
        let changes = games.map(|game| Change::Turn(game, symmetry)).collect();
        self.redraw(self.with_rows(rows), changes)
    }

    /// Writes the board in another legend.
    pub fn respell(&self, legend: Legend) -> Written {
        if !self.spelling()?.is_notation_free {
            return Err(WriteError::NoPlace);
        }
        let board = drawing::respelled(self.board()?, legend);
        let rows = self.rows_of(&board, legend, legend.letter(Tile::Floor))?;
        self.redraw(Meaning { legend, ..self.with_rows(rows) }, Vec::new())
    }

    /// The ways to remove one of the level's errors, the likeliest first.
    pub fn mends(&self, error: &FormError) -> Vec<Mend> {
        let Ok(spelling) = self.spelling() else { return Vec::new() };
        let mend = |(title, remedy)| {
            let edits = match remedy {
                Remedy::Paint(tiles) => self.paint(&tiles),
                Remedy::Rows(rows) => self.redraw(self.with_rows(rows), Vec::new()),
                Remedy::BesideTheGrid(changes) => self.checked_beside_the_grid(changes),
            };
            Some(Mend { title, edits: edits.ok()? })
        };
        mend::remedies(&self.site, error, spelling.floor).into_iter().filter_map(mend).collect()
    }

    /// Updates or adds `Pushes:`.
    pub fn record_pushes(&self, pushes: usize) -> Written {
        self.record(Records { pushes: Some(pushes), solution: None })
    }

    /// Stores moves that solve the level. There are no edits if it has no need of them.
    pub fn record_solution(&self, moves: &str, storing: Storing) -> Written {
        self.record(Records { pushes: None, solution: Some((moves.to_owned(), storing)) })
    }

    /// Whether the level's container has a place for records, whoever else reads the file.
    pub fn has_place_for_records(&self) -> bool {
        records::has_place(&self.site)
    }

    /// Whether it has such a place, and the file may be given new fields.
    pub fn takes_records(&self) -> bool {
        records::takes_records(&self.site)
    }

    /// Takes out of some records those that the level's file cannot hold, if there are any.
    pub fn take_homeless(&self, records: &mut Records) -> Option<Records> {
        records::take_homeless(&self.site, records)
    }

    fn record(&self, records: Records) -> Written {
        let written =
            PackRecords::read_back_over(self.site.pack, self.extent, [(self.site.index, records)]);
        written.left_out.first().map_or(Ok(written.edits), |&(_, error)| Err(error))
    }

    fn board(&self) -> Result<&'a Board, WriteError> {
        self.site.level.board.as_ref().map_err(|_| WriteError::Malformed)
    }

    fn spelling(&self) -> Result<Spelling, WriteError> {
        let Site { text, plan, level, .. } = self.site;
        if matches!(plan.container, Container::Tiled { has_one_layer: false, .. }) {
            return Err(WriteError::SeveralLayers);
        }
        Spelling::of(text, plan, &level.grid, self.site.line_break()).ok_or(WriteError::Malformed)
    }

    fn canvas(&self) -> Result<Canvas, WriteError> {
        let Site { text, level, .. } = self.site;
        Ok(Canvas::new(level.grid.rows(text), level.grid.legend, &self.spelling()?))
    }

    fn painted(&self, tiles: &[(Square, Tile)]) -> Result<Meaning, WriteError> {
        let mut canvas = self.canvas()?;
        tiles.iter().try_for_each(|&(square, tile)| canvas.put(square, tile))?;
        Ok(self.with_rows(canvas.into_rows()?))
    }

    fn with_rows(&self, rows: Vec<Vec<char>>) -> Meaning {
        Meaning { rows, games: None, ..Meaning::of(&self.site) }
    }

    fn rows_of(
        &self,
        board: &Board,
        legend: Legend,
        floor: char,
    ) -> Result<Vec<Vec<char>>, WriteError> {
        Ok(if self.spelling()?.layout.marks_row_ends() {
            drawing::full_rows(board, legend, floor)
        } else {
            drawing::lines(board, legend, floor)
        })
    }

    /// Writes the intended rows and the sizes that follow them, along with other changes.
    fn redraw(&self, intended: Meaning, changes: Vec<Change>) -> Written {
        self.redraw_shifted(intended, 0, changes)
    }

    /// The same, where the old rows have moved down by `shift`.
    fn redraw_shifted(&self, intended: Meaning, shift: i32, mut changes: Vec<Change>) -> Written {
        let squares = squares::set_rows(&self.site, &self.spelling()?, &intended.rows, shift)?;
        changes.extend(squares.into_iter().map(Change::Squares));
        let size = Size::of_rows(&intended.rows);
        let sizes = StatedSize::all(&self.site, size);
        let Site { pack, plan, level, .. } = self.site;
        let is_flat_list = plan.container == Container::Spaced && pack.dialect().is_program();
        if is_flat_list && size != level.grid.size() && sizes.is_empty() {
            return Err(WriteError::SizeIsElsewhere);
        }
        changes.extend(sizes.into_iter().map(Change::Size));
        // Two numbers above the board that could not follow it are then no size, and so a title.
        let size_line =
            self.site.level.notes(Role::Size).next().map(|note| note.value(self.site.text));
        let retitled =
            size_line.map(|line| Meaning { title: Some(line.to_owned()), ..intended.clone() });
        self.checked(changes, |found| {
            intended.is_met_by(found)
                || retitled.as_ref().is_some_and(|meaning| meaning.is_met_by(found))
        })
    }

    /// Such changes may add rows to the level, but must take nothing from it.
    fn checked_beside_the_grid(&self, changes: Vec<Change>) -> Written {
        let before = Meaning::of(&self.site);
        self.checked(changes, |found| {
            found.rows.len() >= before.rows.len()
                && found.pushes == before.pushes
                && (before.title.is_none() || before.title == found.title)
        })
    }

    /// Gives the edits if they change this level alone, and it passes the test.
    fn checked(&self, changes: Vec<Change>, is_intended: impl Fn(&Meaning) -> bool) -> Written {
        let Site { pack, index, .. } = self.site;
        Ok(checked(
            pack,
            self.extent,
            changes,
            |other| other == index,
            |_, found| is_intended(found),
        )?)
    }
}
