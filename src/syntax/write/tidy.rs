//! The formatter. It changes nothing but the spaces, tabs and line ends after a line's last word.

use super::read_back::checked;
use super::writer::Written;
use crate::syntax::fault::MAX_DOCUMENT_BYTES;
use crate::syntax::lines::{line_end, line_ending, line_spans};
use crate::syntax::pack::Pack;
use crate::syntax::plain::reader;
use crate::syntax::plain::stray::looks_lost;
use crate::syntax::section::Section;
use crate::syntax::span::{Edit, Span};

/// Removes trailing blanks and surplus blank lines, parts levels that touch, and ends the last line.
pub fn tidy(pack: &Pack) -> Written {
    if pack.text().len() > MAX_DOCUMENT_BYTES {
        return Ok(Vec::new());
    }
    let attempt = |starts: &[usize]| match edits(pack, starts) {
        edits if edits.is_empty() => Ok(edits),
        edits => checked(pack, edits, |_| false, |_, _| true),
    };
    // A blank line can give a note to another level, and then the levels go on touching.
    attempt(&starts_to_set_off(pack)).or_else(|_| attempt(&[]))
}

fn edits(pack: &Pack, level_starts: &[usize]) -> Vec<Edit> {
    let (text, mut edits) = (pack.text(), Vec::new());
    let mut change = |gap: Span, tidied: String| {
        if text[gap.clone()] != tidied {
            edits.push(Edit::replace(gap, tidied));
        }
    };
    let mut above: Option<Span> = None;
    for line in written_lines(text) {
        let Some(above) = above.replace(line.clone()) else {
            change(0..line.start, String::new());
            continue;
        };
        let gap = above.end..line.start;
        let line_ends = match line_spans(text, gap.clone()).count() {
            1 if level_starts.binary_search(&line.start).is_err() => 1,
            // One blank line away, such a line would be reported as a stray row.
            3.. if [above, line].into_iter().any(|line| is_loose_row(pack, line)) => 3,
            _ => 2,
        };
        change(gap.clone(), line_ending(&text[gap]).repeat(line_ends));
    }
    match above {
        Some(last) if line_end(text, last.end) < text.len() => {
            change(last.end..text.len(), line_ending(&text[last.end..]).to_owned());
        }
        Some(last) => change(last.end..text.len(), line_ending(text).to_owned()),
        None => change(0..text.len(), String::new()),
    }
    edits
}

/// The lines that are not blank, without their trailing blanks.
fn written_lines(text: &str) -> impl Iterator<Item = Span> {
    line_spans(text, 0..text.len())
        .map(|line| line.start..line.start + text[line].trim_end_matches([' ', '\t']).len())
        .filter(|line| !line.is_empty())
}

/// The starts of the levels that a blank line belongs before. Other containers have their own
/// layout, and a blank line must not settle by a guess whose title is whose.
fn starts_to_set_off(pack: &Pack) -> Vec<usize> {
    let is_plain = |Section { plan, .. }: &Section| plan.is_plain() && plan.faults.is_empty();
    let is_clear = pack.sections().iter().all(|section| !section.plan.has_unclear_title);
    let pairs = pack.sections().windows(2).filter(|pair| is_clear && pair.iter().all(is_plain));
    pairs.map(|pair| pair[1].span.start).collect()
}

fn is_loose_row(pack: &Pack, line: Span) -> bool {
    let after = pack.sections().partition_point(|section| section.span.start <= line.start);
    let is_on_board = pack.sections()[..after]
        .last()
        .is_some_and(|section| section.plan.body.contains(&(line.start - section.span.start)));
    !is_on_board && looks_lost(&reader::line(pack.text(), line, pack.dialect().file_legend))
}
