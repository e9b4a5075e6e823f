//! Puts new rows in the place of a board's, and keeps the text that parts them.

use super::read_back::Refusal;
use super::writer::Writer;
use crate::syntax::escapes::letter_of;
use crate::syntax::lines::{line_end, trim};
use crate::syntax::plain::rows::{indentation, remarks};
use crate::syntax::run_length;
use crate::syntax::section::{Container, List};
use crate::syntax::span::{Edit, Span};

impl Writer<'_> {
    /// The ways to write the rows, the least change first. The edits are the section's.
    pub(super) fn ways_to_write(&self, rows: &[Vec<char>]) -> Result<Vec<Vec<Edit>>, Refusal> {
        match self.plan.container {
            Container::Refused => Err(Refusal::Malformed),
            Container::Coded => {
                Ok(self.changed_cells(rows).into_iter().chain([vec![self.as_code(rows)]]).collect())
            }
            _ => Ok(vec![self.changed_rows(rows)?]),
        }
    }

    /// In run-length code one character may be many squares, which then all change.
    fn changed_cells(&self, rows: &[Vec<char>]) -> Option<Vec<Edit>> {
        let grid = &self.level.grid;
        grid.widths().eq(rows.iter().map(Vec::len)).then_some(())?;
        let cells = grid.letters(self.text).zip(rows.iter().flatten());
        let changed = cells.filter(|((.., old), new)| old != *new);
        let mut edits: Vec<Edit> =
            changed.map(|((span, ..), &new)| Edit::replace(span, new)).collect();
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup();
        Some(edits)
    }

    /// One line of code, with the remarks of the present lines after it.
    fn as_code(&self, rows: &[Vec<char>]) -> Edit {
        let body = self.plan.body.clone();
        let code = |row: &Vec<char>| run_length::encode(&String::from_iter(row).replace(' ', "-"));
        let code: Vec<String> = rows.iter().map(code).collect();
        // Without a `|`, the counts of a single row could be taken for slips.
        let end = if rows.len() == 1 { "|" } else { "" };
        let mut line = [indentation(self.text, body.clone()), &code.join("|"), end].concat();
        line.extend(remarks(self.text, body.clone()));
        Edit::replace(body, line)
    }

    fn changed_rows(&self, rows: &[Vec<char>]) -> Result<Vec<Edit>, Refusal> {
        let grid = &self.level.grid;
        let kept = rows.len().min(grid.height());
        let end_of = |row| grid.row_span(row).end;
        let last_end = end_of(grid.height().checked_sub(1).ok_or(Refusal::Malformed)?);
        let cell_gap = self.cell_gap();
        let mut edits = Vec::new();
        for (row, letters) in rows[..kept].iter().enumerate() {
            edits.extend(self.changed_row(row, letters, &cell_gap)?);
        }
        if rows.len() > kept {
            let row_gap = self.row_gap().ok_or(Refusal::LosesComment)?;
            let added = rows[kept..].iter().map(|row| row_gap.clone() + &spread(row, &cell_gap));
            edits.push(Edit::insert(last_end, added.collect::<String>()));
        }
        if grid.height() > kept {
            edits.push(Edit::replace(end_of(kept - 1)..last_end, self.remarks_from(kept)?));
        }
        Ok(edits)
    }

    /// Rewrites what lies between the tiles that stay at the start of a row and at its end.
    fn changed_row(&self, row: usize, new: &[char], gap: &str) -> Result<Option<Edit>, Refusal> {
        let cells: Vec<Span> = self.level.grid.cells_of(row).collect();
        let old: Vec<char> = cells.iter().map(|cell| letter_of(&self.text[cell.clone()])).collect();
        if old == new || old.is_empty() {
            return Ok((old != new)
                .then(|| Edit::insert(self.level.grid.row_span(row).end, spread(new, gap))));
        }
        // One tile of each is always rewritten, so that a list's commas come out right.
        let most = old.len().min(new.len()).saturating_sub(1);
        let is_same = |(old, new): &(&char, &char)| old == new;
        let start = old.iter().zip(new).take(most).take_while(is_same).count();
        let end =
            old.iter().rev().zip(new.iter().rev()).take(most - start).take_while(is_same).count();
        let cells = &cells[start..cells.len() - end];
        self.ensure_no_comment_among(cells)?;
        let span = cells[0].start..cells[cells.len() - 1].end;
        Ok(Some(Edit::replace(span, spread(&new[start..new.len() - end], gap))))
    }

    /// What must stay of the rows from this one on. Only lines can take over remarks.
    fn remarks_from(&self, row: usize) -> Result<String, Refusal> {
        let grid = &self.level.grid;
        if self.has_lines() {
            let lines = remarks(self.text, grid.board()).take(grid.height() - 1);
            return Ok(lines.skip(row - 1).collect());
        }
        let cells = (row..grid.height()).flat_map(|row| grid.cells_of(row));
        self.ensure_no_comment_among(
            &[grid.row_span(row - 1)].into_iter().chain(cells).collect::<Vec<_>>(),
        )?;
        Ok(String::new())
    }

    fn ensure_no_comment_among(&self, cells: &[Span]) -> Result<(), Refusal> {
        let mut gaps = cells.windows(2).map(|pair| &self.text[pair[0].end..pair[1].start]);
        if gaps.any(has_comment) { Err(Refusal::LosesComment) } else { Ok(()) }
    }

    fn has_lines(&self) -> bool {
        matches!(self.plan.container, Container::Plain | Container::Uva)
    }

    /// What stands between two tiles of a row.
    fn cell_gap(&self) -> String {
        let usual = match self.plan.container {
            Container::List(List::OfTiles) => format!("{0},{0}", self.quote()),
            Container::List(List::OfNumbers) => ",".to_owned(),
            Container::Spaced => " ".to_owned(),
            _ => return String::new(),
        };
        let mut cells = self.level.grid.cells_of(0);
        let gap = cells
            .next()
            .zip(cells.next())
            .map(|(first, second)| &self.text[first.end..second.start]);
        gap.filter(|gap| !gap.is_empty() && !has_comment(gap)).map_or(usual, str::to_owned)
    }

    /// What stands between two rows. `None` if there is a comment between every two.
    fn row_gap(&self) -> Option<String> {
        let (grid, text) = (&self.level.grid, self.text);
        if self.has_lines() {
            return Some([self.line_break(), indentation(text, grid.board())].concat());
        }
        if grid.height() > 1 {
            let gap = |row| &text[grid.row_span(row - 1).end..grid.row_span(row).start];
            return (1..grid.height()).map(gap).find(|gap| !has_comment(gap)).map(str::to_owned);
        }
        let row = grid.row_span(0);
        Some(match self.plan.container {
            Container::List(List::OfRows) => format!("{0}, {0}", self.quote()),
            Container::List(List::OfTiles | List::OfNumbers) => {
                let open = trim(&text[self.plan.body.start + 1..row.start]);
                let close = &text[row.end..grid.first_row().end];
                (line_end(open, 0) == open.len() || !has_comment(open))
                    .then(|| format!("{close}, {open}"))?
            }
            Container::List(List::InString) => "\\n".to_owned(),
            Container::Spaced => [self.line_break(), indentation(text, grid.board())].concat(),
            _ => "</L><L>".to_owned(),
        })
    }

    fn quote(&self) -> char {
        self.text[..self.level.grid.row_span(0).start].chars().next_back().unwrap_or('"')
    }
}

/// Whether the text between two tiles or rows holds a comment, in any language.
fn has_comment(gap: &str) -> bool {
    ["#", "//", "/*", "--"].iter().any(|sign| gap.contains(sign))
}

fn spread(letters: &[char], gap: &str) -> String {
    let mut text = String::new();
    for &letter in letters {
        text += if text.is_empty() { "" } else { gap };
        text.push(letter);
    }
    text
}
