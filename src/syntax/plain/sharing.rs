//! Gives each board the lines round it that belong to it.

use super::gap::Gap;
use super::habit::cuts;
use crate::board::Board;
use crate::syntax::lines::{is_blank, line_end, trim};
use crate::syntax::section::{NotePlace, Section, gap_before};

/// Widens each section over its notes. `board_of` reads the board of a section.
pub fn attach_notes(
    text: &str,
    sections: &mut [Section],
    board_of: impl Fn(&Section) -> Option<Board>,
) {
    let takes_lines = |section: &Section| section.plan.note_place == NotePlace::Lines;
    if !sections.iter().any(takes_lines) {
        return;
    }
    let mut gaps: Vec<Gap> = Vec::with_capacity(sections.len() + 1);
    for index in 0..=sections.len() {
        let span = gap_before(text, sections, index);
        let board_above = || board_of(sections[..index].last()?);
        gaps.push(if trim(&text[span.clone()]).is_empty() {
            Gap::default()
        } else {
            Gap::new(text, span, gaps.first(), index == sections.len(), board_above)
        });
    }
    for (index, cut) in cuts(&gaps).into_iter().enumerate() {
        if let Some(above) = sections[..index].last_mut().filter(|section| takes_lines(section))
            && let Some(start) = cut.start
        {
            let start = start.min(cut.end_above.unwrap_or(start));
            let kept = text[above.span.end..start].trim_end_matches(is_blank);
            above.span.end = line_end(&text[..start], above.span.end + kept.len());
        }
        if let Some(below) = sections.get_mut(index).filter(|section| takes_lines(section)) {
            below.span.start = cut.start.unwrap_or(below.span.start);
            below.plan.has_keyed_title = cut.gives_keyed_title;
            below.plan.has_unclear_title = cut.leaves_title_unclear;
        }
    }
}
