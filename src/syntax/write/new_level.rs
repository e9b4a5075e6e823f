//! Levels that were not there before, in plain text.

use rustc_hash::FxHashSet;

use super::change::Change;
use super::drawing;
use super::error::WriteError;
use super::heading::{Heading, without_number};
use super::read_back::{Meaning, carried_out, meaning_at, read_back, say_the_same};
use super::site::Site;
use crate::board::{Board, Push, Tile};
use crate::syntax::dialect::{Dialect, FileKind};
use crate::syntax::legend::Legend;
use crate::syntax::lines::{line_end, line_ending, trim};
use crate::syntax::pack::Pack;
use crate::syntax::section::Container;
use crate::syntax::sok;
use crate::syntax::span::Edit;
use crate::syntax::spelling::Spelling;

/// A paragraph in S/B/T notation, with a solution that has the fewest pushes.
pub fn solved_level(title: &str, board: &Board, solution: &[Push]) -> Result<String, WriteError> {
    let legend = Legend::SBT;
    let pushes = solution.len();
    let moves = board.moves(solution);
    let rows = legend.rows(board);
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

/// Writes a board after the level with this index, or else at the end of the text, in the notation
/// and the style of the level above. Also gives the number of line ends that the edit has before the board.
pub fn add_level(
    pack: &Pack,
    after: Option<usize>,
    board: &Board,
) -> Result<(Edit, usize), WriteError> {
    let text = pack.text();
    let new = after.map_or(pack.sections().len(), |index| index + 1);
    let above = new.checked_sub(1).map(|index| (index, pack.level(index).0));
    let above = above.as_ref().map(|(index, level)| Site::new(pack, *index, level));
    let is_in_script = above.is_some_and(|site| site.plan.container == Container::PuzzleScript);
    if !is_in_script && above.is_some_and(|site| !site.plan.is_plain()) {
        return Err(WriteError::NoPlace);
    }
    if !is_in_script && pack.dialect().may_be_program() {
        return Err(WriteError::MayBeProgram);
    }
    let (rows, written_rows) = rows_like(above, pack.dialect().file_legend, board)?;
    let end = after.map_or(text.trim_end().len(), |index| pack.sections()[index].span.end);
    let at = line_end(text, end);
    let is_first_text = trim(&text[..at]).is_empty();
    let attempt = |heading: Heading| {
        let mut lines = if is_first_text { Vec::new() } else { vec![String::new(); 2] };
        lines.extend(heading.above);
        let gap = lines.len();
        lines.extend(written_rows.iter().cloned().chain(heading.below));
        let (edits, edited) =
            carried_out(pack, vec![Change::Insert(at, set_off(text, at, &lines))])?;
        read_back(edited, pack.dialect(), pack.sections().len() + 1, |found, index| {
            if index == new {
                let level = meaning_at(found, index);
                level.rows == rows && level.is_well_formed && level.title == heading.title
            } else {
                say_the_same(pack.source(index - usize::from(index > new)), found.source(index))
            }
        })?;
        Ok((edits.into_iter().next().ok_or(WriteError::NoPlace)?, gap))
    };
    if is_in_script {
        return attempt(Heading::default());
    }
    let number = number_for(pack, new);
    let kind = pack.dialect().kind;
    let mut headings =
        [Heading::like(above, number), Heading::field(number, kind), Heading::line(number)];
    // Other programs would take the note on the level above for this one's title.
    if kind == FileKind::Sok && sok::ends_in_lone_note(&text[..at]) {
        headings.iter_mut().for_each(|heading| heading.fit_to_sok(number));
    }
    let [first, others @ ..] = headings;
    others
        .into_iter()
        .fold(attempt(first), |written, heading| written.or_else(|_| attempt(heading)))
}

/// The board's letters and its lines, spelt as the level above is.
fn rows_like(
    above: Option<Site>,
    file_legend: Legend,
    board: &Board,
) -> Result<(Vec<Vec<char>>, Vec<String>), WriteError> {
    let legend = above.map_or(file_legend, |site| site.plan.legend);
    let spelling = above.and_then(|site| Spelling::of(site.text, site.plan, &site.level.grid, ""));
    let (floor, gap) = match &spelling {
        Some(spelling) => (spelling.floor, spelling.tile_gap.as_str()),
        None => (legend.letter(Tile::Floor), drawing::usual_gap(legend)),
    };
    let rows = drawing::lines(board, legend, floor);
    let lines =
        rows.iter().map(|row| drawing::spelled(row, legend, gap)).collect::<Result<_, _>>()?;
    Ok((rows, lines))
}

/// The number for the title of a new level at this index: the first after that of the level above
/// that is in no title.
fn number_for(pack: &Pack, new: usize) -> usize {
    let title = |index| pack.level(index).0.title.map(|title| title.text).unwrap_or_default();
    let number_above =
        new.checked_sub(1).and_then(|above| without_number(&title(above)).1.parse::<u32>().ok());
    let mut used = FxHashSet::default();
    for title in (0..pack.sections().len()).map(title) {
        used.extend(
            title.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse::<usize>),
        );
    }
    let next = number_above.map_or(new, |number| number as usize) + 1;
    (next..).find(|number| !used.contains(number)).unwrap_or(next)
}

/// The lines, and what the text at their place lacks of a blank line after them.
fn set_off(text: &str, at: usize, lines: &[String]) -> String {
    let line_break = line_ending(text);
    let next_line = text[at..].strip_prefix(line_break).map(|rest| &rest[..line_end(rest, 0)]);
    let is_set_off = next_line.is_some_and(|line| trim(line).is_empty());
    lines.join(line_break) + if is_set_off { "" } else { line_break }
}
