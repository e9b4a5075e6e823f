//! Puts new rows in the place of a board's, and keeps every remark among them.

use std::collections::BTreeMap;
use std::iter::once;

use super::error::WriteError;
use super::site::Site;
use crate::syntax::escapes::letter_of;
use crate::syntax::grid::Grid;
use crate::syntax::plain::rows::{indentation, remarks};
use crate::syntax::run_length;
use crate::syntax::span::{Edit, Span};
use crate::syntax::spelling::{Layout, Spelling, VISIBLE_FLOOR};

/// An edit that takes away nothing but tiles and what parts them.
#[derive(Clone)]
pub struct Squares(Edit);

impl Squares {
    pub fn into_edit(self) -> Edit {
        self.0
    }
}

/// Changes as little of the board as it can.
pub fn set_rows(
    site: &Site,
    spelling: &Spelling,
    rows: &[Vec<char>],
) -> Result<Vec<Squares>, WriteError> {
    let board = WrittenBoard { text: site.text, grid: &site.level.grid, spelling };
    let edits = match spelling.layout {
        Layout::Code => board.changed_letters(rows).unwrap_or_else(|| vec![board.as_code(rows)]),
        _ => board.changed_rows(rows)?,
    };
    let located = |edit: Edit| Squares(Edit { span: site.locate(&edit.span), ..edit });
    Ok(edits.into_iter().map(located).collect())
}

struct WrittenBoard<'a> {
    text: &'a str,
    grid: &'a Grid,
    spelling: &'a Spelling,
}

impl WrittenBoard<'_> {
    /// In run-length code one character may be many squares. `None` unless those all change alike.
    fn changed_letters(&self, rows: &[Vec<char>]) -> Option<Vec<Edit>> {
        if !self.grid.widths().eq(rows.iter().map(Vec::len)) {
            return None;
        }
        let mut letters = BTreeMap::new();
        for ((span, _, old), &new) in self.grid.letters(self.text).zip(rows.iter().flatten()) {
            if letters.entry(span.start).or_insert((span, old, new)).2 != new {
                return None;
            }
        }
        let changed = letters.into_values().filter(|(_, old, new)| old != new);
        Some(changed.map(|(span, _, new)| Edit::replace(span, new)).collect())
    }

    /// One line of code, with the remarks of the present lines after it.
    fn as_code(&self, rows: &[Vec<char>]) -> Edit {
        let body = self.grid.board();
        let code = |row: &Vec<char>| {
            let shown =
                row.iter().map(|&letter| if letter == ' ' { VISIBLE_FLOOR } else { letter });
            run_length::encode(&String::from_iter(shown))
        };
        let code: Vec<String> = rows.iter().map(code).collect();
        // Without a `|`, the counts of a single row could be taken for slips.
        let end = if rows.len() == 1 { "|" } else { "" };
        let mut line = [indentation(self.text, body.clone()), &code.join("|"), end].concat();
        line.extend(remarks(self.text, body.clone()));
        Edit::replace(body, line)
    }

    fn changed_rows(&self, rows: &[Vec<char>]) -> Result<Vec<Edit>, WriteError> {
        let height = self.grid.height();
        let kept = rows.len().min(height);
        let end_of = |row| self.grid.row_span(row).end;
        let mut edits = Vec::new();
        for (row, letters) in rows[..kept].iter().enumerate() {
            edits.extend(self.changed_row(row, letters)?);
        }
        if rows.len() > kept {
            let row_gap = self.spelling.row_gap.as_ref().ok_or(WriteError::LosesComment)?;
            let added = rows[kept..].iter().map(|row| row_gap.clone() + &self.spread(row));
            edits.push(Edit::insert(end_of(height - 1), added.collect::<String>()));
        }
        if height > kept {
            edits.push(Edit::replace(
                end_of(kept - 1)..end_of(height - 1),
                self.remarks_from(kept)?,
            ));
        }
        Ok(edits)
    }

    /// Rewrites what lies between the tiles that stay at the start of a row and at its end.
    fn changed_row(&self, row: usize, new: &[char]) -> Result<Option<Edit>, WriteError> {
        let cells: Vec<Span> = self.grid.cells_of(row).collect();
        let old: Vec<char> = cells.iter().map(|cell| letter_of(&self.text[cell.clone()])).collect();
        if old == new || old.is_empty() {
            return Ok(
                (old != new).then(|| Edit::insert(self.grid.row_span(row).end, self.spread(new)))
            );
        }
        // One tile of each is always rewritten, so that a list's commas come out right.
        let most = old.len().min(new.len()).saturating_sub(1);
        let is_same = |(old, new): &(&char, &char)| old == new;
        let start = old.iter().zip(new).take(most).take_while(is_same).count();
        let end =
            old.iter().rev().zip(new.iter().rev()).take(most - start).take_while(is_same).count();
        let cells = &cells[start..cells.len() - end];
        self.ensure_bare_between(cells)?;
        let span = cells[0].start..cells[cells.len() - 1].end;
        Ok(Some(Edit::replace(span, self.spread(&new[start..new.len() - end]))))
    }

    /// What must stay of the rows from this one on.
    fn remarks_from(&self, row: usize) -> Result<String, WriteError> {
        let grid = self.grid;
        if self.spelling.layout == Layout::Lines {
            let lines = remarks(self.text, grid.board()).take(grid.height() - 1);
            return Ok(lines.skip(row - 1).collect());
        }
        let cells = (row..grid.height()).flat_map(|row| grid.cells_of(row));
        let end = grid.row_span(grid.height() - 1).end;
        let spans = [grid.row_span(row - 1)].into_iter().chain(cells).chain(once(end..end));
        self.ensure_bare_between(&spans.collect::<Vec<_>>())?;
        Ok(String::new())
    }

    fn ensure_bare_between(&self, cells: &[Span]) -> Result<(), WriteError> {
        let mut gaps = cells.windows(2).map(|pair| &self.text[pair[0].end..pair[1].start]);
        if gaps.all(|gap| self.spelling.layout.is_bare(gap)) {
            Ok(())
        } else {
            Err(WriteError::LosesComment)
        }
    }

    fn spread(&self, letters: &[char]) -> String {
        let mut text = String::new();
        for &letter in letters {
            text += if text.is_empty() { "" } else { &self.spelling.tile_gap };
            text.push(letter);
        }
        text
    }
}
