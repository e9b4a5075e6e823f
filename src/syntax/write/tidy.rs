//! The formatter. It changes nothing but the spaces, tabs and line ends after a line's last word.

use crate::syntax::containers::{Container, is_quote, list_could_go_on};
use crate::syntax::line::Line;
use crate::syntax::line_index::{line_end, line_ending, line_spans};
use crate::syntax::{Edit, MAX_DOCUMENT_BYTES, Notation, Section, Span, rule, scan};

/// Removes trailing blanks and surplus blank lines, parts levels that touch, and ends the last line.
pub fn tidy(text: &str, tie_break: Notation) -> Vec<Edit> {
    if text.len() > MAX_DOCUMENT_BYTES {
        return Vec::new();
    }
    let sections = scan(text, tie_break);
    let mut level_starts = starts_to_set_off(text, &sections).peekable();
    let mut edits = Vec::new();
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
        let starts_level =
            std::iter::from_fn(|| level_starts.next_if(|&start| start <= line.start))
                .any(|start| start == line.start);
        let line_ends = match line_spans(text, gap.clone()).count() {
            1 if !starts_level => 1,
            // One blank line away, such a line would be reported as a stray row.
            3.. if [above, line].into_iter().any(|line| is_loose_row(text, &sections, line)) => 3,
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

/// The starts of the levels that a blank line belongs before. Other containers have their own layout.
fn starts_to_set_off(text: &str, sections: &[Section]) -> impl Iterator<Item = usize> {
    let is_plain = |section: &Section| {
        matches!(section.plan.container, Container::Plain(_) | Container::Coded)
            && section.plan.faults.is_empty()
    };
    // A blank line ends a broken list, and so changes whether it passes for a board.
    let may_end_in_list = |Section { span, .. }: &Section| {
        text[span.clone()].contains(is_quote) && list_could_go_on(text, span.end)
    };
    sections
        .windows(2)
        .filter(move |pair| pair.iter().all(is_plain) && !may_end_in_list(&pair[0]))
        .map(|pair| pair[1].span.start)
}

fn is_loose_row(text: &str, sections: &[Section], line: Span) -> bool {
    let after = sections.partition_point(|section| section.span.start <= line.start);
    let is_on_board = sections[..after]
        .last()
        .is_some_and(|section| section.plan.body.contains(&(line.start - section.span.start)));
    !is_on_board && rule::looks_lost(&Line::new(text, line))
}
