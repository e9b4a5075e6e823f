//! Levels that were not there before, in plain text.

use super::change::Change;
use super::drawing;
use super::error::WriteError;
use super::read_back::{Meaning, carried_out, meaning_at, read_back, say_the_same};
use crate::board::{Board, Push, Tile};
use crate::syntax::dialect::{Dialect, FileKind};
use crate::syntax::legend::Legend;
use crate::syntax::lines::{line_end, line_ending, trim};
use crate::syntax::pack::Pack;
use crate::syntax::sok;
use crate::syntax::span::Edit;

/// A paragraph in S/B/T notation, with a solution that has the fewest pushes.
pub fn solved_level(title: &str, board: &Board, solution: &[Push]) -> Result<String, WriteError> {
    let legend = Legend::SBT;
    let pushes = solution.len();
    let moves = board.moves(solution);
    let rows = board.draw(|square| legend.letter(board.tile(square)));
    let text =
        format!("Title: {title}\n{}\nPushes: {pushes}\nSolution: {moves}\n", rows.join("\n"));
    let intended = Meaning {
        rows: rows.iter().map(|row| row.chars().collect()).collect(),
        legend,
        is_well_formed: true,
        title: Some(title.to_owned()),
        pushes: Some(pushes),
        games: Some(vec![moves]),
    };
    let is_intended = |pack: &Pack, index| intended.is_met_by(&meaning_at(pack, index));
    Ok(read_back(text, Dialect::default(), 1, is_intended)?.text().to_owned())
}

/// Writes a board after the level with this index, in that level's legend, or else at the end of the
/// text. Also gives the number of line ends that the edit has before the board.
pub fn add_level(
    pack: &Pack,
    after: Option<usize>,
    board: &Board,
) -> Result<(Edit, usize), WriteError> {
    let text = pack.text();
    let above = after.map(|index| &pack.sections()[index]);
    if pack.dialect().may_be_program() {
        return Err(WriteError::MayBeProgram);
    }
    if !above.or(pack.sections().last()).is_none_or(|section| section.plan.is_plain()) {
        return Err(WriteError::NoPlace);
    }
    let legend = above.map_or(pack.dialect().file_legend, |section| section.plan.legend);
    let rows = drawing::lines(board, legend, legend.letter(Tile::Floor));
    let at = line_end(text, above.map_or(text.trim_end().len(), |section| section.span.end));
    let new = after.map_or(pack.sections().len(), |index| index + 1);
    let attempt = |title_line: Option<String>| {
        let mut lines =
            if trim(&text[..at]).is_empty() { Vec::new() } else { vec![String::new(); 2] };
        lines.extend(title_line);
        let gap = lines.len();
        lines.extend(rows.iter().map(String::from_iter));
        let (edits, edited) =
            carried_out(pack, vec![Change::Insert(at, set_off(text, at, &lines))])?;
        read_back(edited, pack.dialect(), pack.sections().len() + 1, |found, index| {
            if index == new {
                let level = meaning_at(found, index);
                level.rows == rows && level.is_well_formed
            } else {
                say_the_same(pack.source(index - usize::from(index > new)), found.source(index))
            }
        })?;
        Ok((edits.into_iter().next().ok_or(WriteError::NoPlace)?, gap))
    };
    // Its number titles the board where a note on the level above would otherwise.
    let numbered = || attempt(Some((new + 1).to_string()));
    if pack.dialect().kind == FileKind::Sok && sok::ends_in_lone_note(&text[..at]) {
        return numbered();
    }
    attempt(None).or_else(|_| numbered())
}

/// The lines, and what the text at their place lacks of a blank line after them.
fn set_off(text: &str, at: usize, lines: &[String]) -> String {
    let line_break = line_ending(text);
    let next_line = text[at..].strip_prefix(line_break).map(|rest| &rest[..line_end(rest, 0)]);
    let is_set_off = next_line.is_some_and(|line| trim(line).is_empty());
    lines.join(line_break) + if is_set_off { "" } else { line_break }
}
