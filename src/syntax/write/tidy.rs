//! The formatter. It changes nothing but the spaces, tabs and line ends after a line's last word.

use super::change::Change;
use super::layout::Blanks;
use super::read_back::{Extent, Written, checked};
use crate::syntax::form_error::MAX_DOCUMENT_BYTES;
use crate::syntax::lines::{line_after, line_before, line_spans, trim};
use crate::syntax::pack::Pack;
use crate::syntax::plain::reader;
use crate::syntax::plain::stray::looks_lost;
use crate::syntax::section::Section;
use crate::syntax::span::Span;

/// Removes trailing blanks and surplus blank lines, parts levels that touch, and ends the last line.
pub fn tidy(pack: &Pack) -> Written {
    if pack.text().len() > MAX_DOCUMENT_BYTES {
        return Ok(Vec::new());
    }
    let attempt = |starts: &[usize]| {
        checked(pack, Extent::Whole, changes(pack, starts), |_| false, |_, _| true)
    };
    // A blank line can give a note to another level, and then the levels go on touching.
    Ok(attempt(&starts_to_set_off(pack)).or_else(|_| attempt(&[]))?)
}

fn changes(pack: &Pack, level_starts: &[usize]) -> Vec<Change> {
    let text = pack.text();
    let mut changes = Vec::new();
    let mut change = |gap: Span, line_ends| {
        // Most gaps are one line end, as they should be.
        if line_ends != 1 || !matches!(&text[gap.clone()], "\n" | "\r\n") {
            changes.extend(Blanks::at(text, gap).map(|blanks| Change::Blanks(blanks, line_ends)));
        }
    };
    let mut above: Option<Span> = None;
    for line in written_lines(pack) {
        let Some(above) = above.replace(line.clone()) else {
            change(0..line.start, 0);
            continue;
        };
        let gap = above.end..line.start;
        let line_ends = match line_spans(text, gap.clone()).count() {
            1 if level_starts.binary_search(&line.start).is_err() => 1,
            // One blank line away, such a line would be reported as a stray row.
            3.. if [above, line].into_iter().any(|line| is_loose_row(pack, line)) => 3,
            _ => 2,
        };
        change(gap, line_ends);
    }
    match above {
        Some(last) => change(last.end..text.len(), 1),
        None => change(0..text.len(), 0),
    }
    changes
}

/// The lines that are not blank, without the blanks at their end.
fn written_lines(pack: &Pack) -> impl Iterator<Item = Span> {
    let text = pack.text();
    let written = move |line: Span| {
        let blanks: &[char] = if may_end_in_floor(pack, &line) { &['\t'] } else { &[' ', '\t'] };
        line.start..line.start + text[line].trim_end_matches(blanks).len()
    };
    line_spans(text, 0..text.len()).map(written).filter(|line| !line.is_empty())
}

/// Whether the spaces at the end of a line are squares to a game: it is a row, or nothing but spaces
/// right above or below a board.
fn may_end_in_floor(pack: &Pack, line: &Span) -> bool {
    let text = pack.text();
    let touches_board = || {
        let beside = [line_before(text, line.start), line_after(text, line.end)];
        beside.into_iter().flatten().any(|beside| is_on_board(pack, beside.start))
    };
    pack.dialect().file_legend.counts_trailing_spaces()
        && (is_on_board(pack, line.start)
            || !line.is_empty() && is_on_board(pack, line.end - 1)
            || trim(&text[line.clone()]).is_empty() && touches_board())
}

fn is_on_board(pack: &Pack, offset: usize) -> bool {
    let after = pack.sections().partition_point(|section| section.span.start <= offset);
    let section = pack.sections()[..after].last();
    section.is_some_and(|section| section.plan.body.contains(&(offset - section.span.start)))
}

/// The starts of the levels that a blank line belongs before. Other containers have their own
/// layout, and a blank line must not settle by a guess whose title is whose.
fn starts_to_set_off(pack: &Pack) -> Vec<usize> {
    let is_plain = |Section { plan, .. }: &Section| plan.is_plain() && plan.errors.is_empty();
    let is_clear = pack.sections().iter().all(|section| !section.plan.has_unclear_title);
    let pairs = pack.sections().windows(2).filter(|pair| is_clear && pair.iter().all(is_plain));
    pairs.map(|pair| pair[1].span.start).collect()
}

fn is_loose_row(pack: &Pack, line: Span) -> bool {
    !is_on_board(pack, line.start)
        && looks_lost(&reader::line(pack.text(), line, pack.dialect().file_legend))
}
