//! Changes to a board's tiles, with all that must follow them.

use super::drawing::{self, VISIBLE_FLOOR};
use super::read_back::{Meaning, Refusal};
use super::sizes::Resize;
use super::writer::{Writer, Written};
use crate::board::{Board, Symmetry, Tile};
use crate::syntax::legend::Legend;
use crate::syntax::moves::{can_be_played, is_no_word, score_of_solution, turned};
use crate::syntax::note::{Note, Role};
use crate::syntax::section::{Container, NotePlace};
use crate::syntax::span::{Edit, Span, span_in};

impl Writer<'_> {
    /// Rotates or mirrors the board, and its solutions and saved games with it.
    pub fn turn(&self, symmetry: Symmetry) -> Written {
        let board = self.board()?;
        let mut intended = self.meaning();
        intended.rows = if self.plan.legend.is_declared() {
            self.as_read(drawing::turned(&intended.rows, symmetry))?
        } else {
            self.rows_of(&symmetry.board(board), self.plan.legend, self.floor_letter())
        };
        for moves in intended.solutions.iter_mut().chain(&mut intended.saved_games) {
            *moves = turned(moves, symmetry);
        }
        let games = self.level.notes.iter().flat_map(|note| self.games_in(note, board));
        let edits =
            games.map(|span| Edit::replace(span.clone(), turned(&self.text[span], symmetry)));
        self.redraw(intended, edits.collect())
    }

    /// The moves in a note. Where no heading says that letters are moves, the board must show it,
    /// since they could be a word such as `Dull`.
    fn games_in(&self, note: &Note, board: &Board) -> Vec<Span> {
        let value = note.value(self.text);
        let is_title = self.level.title.as_ref().is_some_and(|title| title.span == note.value);
        let solves = |word: &&str| {
            is_no_word(word) && score_of_solution(board, word).is_some_and(|score| score.pushes > 0)
        };
        match note.role {
            Role::Solution | Role::SavedGame => vec![note.value.clone()],
            Role::LooseMoves if can_be_played(board, value) => vec![note.value.clone()],
            _ if is_title => Vec::new(),
            _ => value
                .split(|c: char| !c.is_alphanumeric())
                .filter(solves)
                .map(|word| span_in(self.text, word))
                .collect(),
        }
    }

    /// Writes the board in another legend.
    pub fn respell(&self, legend: Legend) -> Written {
        if matches!(self.plan.container, Container::Uva | Container::Slc)
            || self.plan.legend.is_declared()
        {
            return Err(Refusal::NoPlace);
        }
        let board = drawing::respelled(self.board()?, legend);
        let rows = self.rows_of(&board, legend, legend.letter(Tile::Floor));
        self.redraw(Meaning { rows, legend, ..self.meaning() }, Vec::new())
    }

    /// Writes the intended rows, with other edits to the section, and keeps stated sizes true.
    pub(super) fn redraw(&self, mut intended: Meaning, mut edits: Vec<Edit>) -> Written {
        let resize = Resize::new(&self.level.grid, &intended.rows);
        intended.title = intended.title.map(|title| resize.value("", &title));
        edits.extend(resize.edits(self.text, self.plan, &self.level.notes));
        let mut edits = self.located(edits);
        if self.plan.note_place == NotePlace::Element {
            edits.extend(resize.collection_edits(self.pack, self.index));
        } else if let Container::List(shape) = self.plan.container {
            let start = self.pack.start_of(self.index) + self.plan.body.start;
            edits.extend(resize.declaration_edits(&self.pack.text()[..start], shape));
        }
        let ways = self.ways_to_write(&intended.rows)?.into_iter();
        self.first_that_means(
            &intended,
            ways.map(|way| [self.located(way), edits.clone()].concat()),
        )
    }

    pub(super) fn board(&self) -> Result<&Board, Refusal> {
        self.level.board.as_ref().map_err(|_| Refusal::Malformed)
    }

    fn rows_of(&self, board: &Board, legend: Legend, floor: char) -> Vec<Vec<char>> {
        match self.plan.container {
            Container::List(_) | Container::Slc => drawing::full_rows(board, legend, floor),
            _ => drawing::lines(board, legend, floor),
        }
    }

    /// The letter for new floor. In XSB it is the one that this board has most of.
    pub(super) fn floor_letter(&self) -> char {
        let (grid, legend) = (&self.level.grid, self.plan.legend);
        let uses =
            |floor: &char| grid.letters(self.text).filter(|(.., letter)| letter == floor).count();
        match self.plan.container {
            _ if legend != Legend::XSB => legend.letter(Tile::Floor),
            Container::Coded => VISIBLE_FLOOR,
            _ => ['_', '-', ' '].into_iter().max_by_key(uses).unwrap_or(' '),
        }
    }
}
