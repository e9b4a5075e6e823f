//! Gives each board its notes, and picks its title from among them.

use super::gap::{Gap, is_comment_label};
use crate::syntax::lines::{has_blank_line, is_blank, line_end, trim};
use crate::syntax::note::{Note, Role};
use crate::syntax::section::{NotePlace, Section, gap_before};
use crate::syntax::span::Span;

/// The note that gives a level its title.
pub fn chosen<'a>(text: &str, body: &Span, notes: &'a [Note]) -> Option<&'a Note> {
    let (above, below) = notes.split_at(notes.partition_point(|note| note.span.start < body.start));
    let touches = |note: &&Note| !has_blank_line(text, body.end..note.span.start);
    let field_below = below.iter().find(|note| note.is_title());
    (field_below.filter(touches))
        .or_else(|| above.iter().find(|note| note.is_title()))
        .or(field_below)
        .or_else(|| above.iter().rfind(|note| note.role == Role::Label))
        .or_else(|| below.first().filter(|note| is_comment_label(text, note)).filter(touches))
}

/// Widens each section over the lines round its board that belong to it.
pub fn attach_notes(text: &str, sections: &mut [Section]) {
    let takes_lines = |section: &Section| section.plan.note_place == NotePlace::Lines;
    if !sections.iter().any(takes_lines) {
        return;
    }
    let mut gaps: Vec<Gap> = Vec::with_capacity(sections.len() + 1);
    for index in 0..=sections.len() {
        let span = gap_before(text, sections, index);
        let is_blank = trim(&text[span.clone()]).is_empty();
        let is_last = index == sections.len();
        gaps.push(if is_blank {
            Gap::default()
        } else {
            Gap::new(text, span, gaps.first(), is_last)
        });
    }
    settle_comments(&mut gaps);
    for level in settle_titles(&mut gaps) {
        sections[level].plan.has_unclear_title = takes_lines(&sections[level]);
    }
    settle_sizes(&mut gaps);
    for (index, cut) in gaps.iter().enumerate().filter_map(|(index, gap)| Some((index, gap.cut?))) {
        if let Some(above) = sections[..index].last_mut().filter(|it| takes_lines(it)) {
            let kept = text[above.span.end..cut].trim_end_matches(is_blank);
            above.span.end = line_end(&text[..cut], above.span.end + kept.len());
        }
        if let Some(below) = sections.get_mut(index).filter(|it| takes_lines(it)) {
            below.span.start = cut;
        }
    }
}

/// A comment wedged between two boards titles the second, unless the pack writes them below.
fn settle_comments(gaps: &mut [Gap]) {
    if gaps[gaps.len() - 1].above.label && !gaps[0].has_paragraph {
        for gap in gaps.iter_mut().filter(|gap| gap.cut_after_comment.is_some()) {
            (gap.cut, gap.above.label) = (gap.cut.max(gap.cut_after_comment), true);
        }
    }
}

/// A paragraph that states a size is about the board below, if the pack starts with one and ends with none.
fn settle_sizes(gaps: &mut [Gap]) {
    if gaps[0].cut_at_size.is_some() && gaps[gaps.len() - 1].cut_at_size.is_none() {
        for gap in gaps.iter_mut().filter(|gap| gap.cut_at_size.is_some()) {
            gap.cut = gap.cut.min(gap.cut_at_size);
        }
    }
}

/// Gives out each `Title:` that is in dispute, and returns the levels where that leaves a doubt.
fn settle_titles(gaps: &mut [Gap]) -> Vec<usize> {
    let count = gaps.len() - 1;
    let first_has_own = gaps[0].below.label || gaps[1].above.field || gaps[1].above.label;
    let habit = Ways {
        down: gaps[0].below.field || gaps[0].cut_at_title.is_some() && !first_has_own,
        up: gaps[count].above.field || gaps[count].cut_at_title.is_some(),
    };
    let has_own: Vec<bool> =
        gaps.windows(2).map(|pair| pair[0].below.field || pair[1].above.field).collect();
    let (mut unclear, mut first_gets_one) = (Vec::new(), count == 1 && habit.up);
    for (top, bottom) in chains(gaps, &has_own) {
        let ways = match (has_own[top], has_own[bottom]) {
            (false, false) => habit,
            (down, up) => Ways { down, up },
        };
        if !ways.up {
            gaps[top + 1..=bottom].iter_mut().for_each(|gap| gap.cut = gap.cut_at_title);
        }
        if ways.down == ways.up && has_own[top..=bottom].contains(&false) {
            unclear.push(if ways.up { top } else { top + 1 });
        }
        first_gets_one |= top == 0 && ways.up;
    }
    settle_first_title(gaps, first_has_own || first_gets_one);
    unclear
}

/// What speaks for titles going to the board below them, and for the one above.
#[derive(Clone, Copy)]
struct Ways {
    down: bool,
    up: bool,
}

/// The first and the last level of each run of boards with a disputed `Title:` between each two.
/// Its titles all go one way: away from an end that has its own, or else as is the pack's habit.
fn chains(gaps: &[Gap], has_own: &[bool]) -> Vec<(usize, usize)> {
    let (mut chains, mut top) = (Vec::new(), 0);
    while top + 1 < has_own.len() {
        let is_linked = |&level: &usize| {
            gaps[level].cut_at_title.is_some() && (level == top + 1 || !has_own[level - 1])
        };
        let bottom = (top + 1..has_own.len()).take_while(is_linked).last();
        chains.extend(bottom.map(|bottom| (top, bottom)));
        top = bottom.unwrap_or(top + 1);
    }
    chains
}

/// A `Title:` before the first board is the pack's if that board has another.
fn settle_first_title(gaps: &mut [Gap], has_another: bool) {
    if !has_another {
        gaps[0].cut = gaps[0].cut_at_title.or(gaps[0].cut);
    } else if gaps[1].above.field && !gaps[0].below.field {
        gaps[0].cut = gaps[0].cut_at_paragraph;
    }
}
