//! Puts new rows in the place of a board's, and keeps every remark among them.

use std::collections::BTreeMap;
use std::iter::once;

use super::drawing::spelled;
use super::error::WriteError;
use super::site::Site;
use crate::syntax::grid::Grid;
use crate::syntax::literal::tokens::is_quote;
use crate::syntax::plain::rows::{indentation, remarks};
use crate::syntax::run_length;
use crate::syntax::span::{Edit, Span, span_in};
use crate::syntax::spelling::{Layout, Spelling, VISIBLE_FLOOR};

/// An edit that takes away nothing but tiles and what parts them.
#[derive(Clone)]
pub struct Squares(Edit);

impl Squares {
    pub fn into_edit(self) -> Edit {
        self.0
    }
}

/// Changes as little of the board as it can. The old rows have moved down by `shift`, and take their
/// remarks with them.
pub fn set_rows(
    site: &Site,
    spelling: &Spelling,
    rows: &[Vec<char>],
    shift: i32,
) -> Result<Vec<Squares>, WriteError> {
    let board = WrittenBoard { text: site.text, grid: &site.level.grid, spelling };
    if board.quotes_only_some_tiles() {
        return Err(WriteError::MixedQuotes);
    }
    let edits = match spelling.layout {
        Layout::Code => board.changed_letters(rows).unwrap_or_else(|| vec![board.as_code(rows)]),
        _ => board.changed_rows(rows, shift)?,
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
    /// Only the game knows which of its tiles need quotes.
    fn quotes_only_some_tiles(&self) -> bool {
        let cells = (0..self.grid.height()).flat_map(|row| self.grid.cells_of(row));
        let mut are_quoted = cells.map(|cell| self.text[..cell.start].ends_with(is_quote));
        !self.spelling.tile_gap.is_empty()
            && are_quoted.next().is_some_and(|first| are_quoted.any(|other| other != first))
    }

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

    fn changed_rows(&self, rows: &[Vec<char>], shift: i32) -> Result<Vec<Edit>, WriteError> {
        let height = self.grid.height();
        // If no row stays, the new ones simply take the places of the old.
        let stays = (1 - height as i32..rows.len() as i32).contains(&shift);
        let shift = if stays { shift } else { 0 };
        let (above, rows) = rows.split_at(shift.max(0) as usize);
        let first = (-shift).max(0) as usize;
        let (rows, below) = rows.split_at(rows.len().min(height - first));
        let last = first + rows.len() - 1;
        let row_span = |row| self.grid.row_span(row);
        let row_gap = || self.spelling.row_gap.as_deref().ok_or(WriteError::LosesComment);

        let mut edits = Vec::new();
        for row in above {
            edits.push(Edit::insert(row_span(0).start, self.spread(row)? + row_gap()?));
        }
        for (row, letters) in (first..).zip(rows) {
            edits.extend(self.changed_row(row, letters)?);
        }
        if first > 0 {
            edits.push(Edit::replace(row_span(0).start..row_span(first).start, ""));
            edits.push(Edit::insert(row_span(first).end, self.remarks_between(0, first)?));
        }
        if last + 1 < height {
            let dropped = row_span(last).end..row_span(height - 1).end;
            edits.push(Edit::replace(dropped, self.remarks_between(last, height - 1)?));
        }
        for row in below {
            edits.push(Edit::insert(
                self.end_of_last_remark(),
                [row_gap()?, &self.spread(row)?].concat(),
            ));
        }
        Ok(edits)
    }

    /// Where the last row ends, with its remark if it has one.
    fn end_of_last_remark(&self) -> usize {
        let remark =
            remarks(self.text, self.grid.board()).last().filter(|remark| !remark.is_empty());
        match remark {
            Some(remark) if self.spelling.layout == Layout::Lines => span_in(self.text, remark).end,
            _ => self.grid.row_span(self.grid.height() - 1).end,
        }
    }

    /// Rewrites what lies between the tiles that stay at the start of a row and at its end.
    fn changed_row(&self, row: usize, new: &[char]) -> Result<Vec<Edit>, WriteError> {
        let cells: Vec<Span> = self.grid.cells_of(row).collect();
        let old: Vec<char> = self.grid.letters_of(self.text, row).collect();
        // Tiles that stand apart are changed one by one, so that what parts them stays as it is.
        if old == new || old.len() == new.len() && !self.spelling.tile_gap.is_empty() {
            let changed = (0..old.len()).filter(|&column| old[column] != new[column]);
            let edit = |at: usize| Ok(Edit::replace(cells[at].clone(), self.spread(&[new[at]])?));
            return changed.map(edit).collect();
        }
        if old.is_empty() {
            return Ok(vec![Edit::insert(self.grid.row_span(row).end, self.spread(new)?)]);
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
        Ok(vec![Edit::replace(span, self.spread(&new[start..new.len() - end])?)])
    }

    /// What must stay of the text from the end of one row to the end of a later one.
    fn remarks_between(&self, upper: usize, lower: usize) -> Result<String, WriteError> {
        let grid = self.grid;
        if self.spelling.layout == Layout::Lines {
            return Ok(remarks(self.text, grid.board()).take(lower).skip(upper).collect());
        }
        let cells = (upper..=lower).flat_map(|row| grid.cells_of(row));
        let end = grid.row_span(lower).end;
        self.ensure_bare_between(&cells.chain(once(end..end)).collect::<Vec<_>>())?;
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

    fn spread(&self, letters: &[char]) -> Result<String, WriteError> {
        spelled(letters, self.grid.legend, &self.spelling.tile_gap)
    }
}
