//! Where a pack writes its titles and fields, and so which board gets the lines that are in dispute.
//!
//! The habit shows at the ends: what stands before the first board is above a board, and what stands
//! after the last is below one.

use super::gap::{Gap, Kind, TitleField};

/// How the text between two boards is shared out.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    /// Where the level below starts. `None` if there is nothing to share.
    pub start: Option<usize>,
    /// Where the level above ends at the latest, if a header lies between the two.
    pub end_above: Option<usize>,
    pub gives_keyed_title: bool,
    pub leaves_title_unclear: bool,
}

/// A cut for each gap. There is a gap before each board, and one after the last.
pub fn cuts(gaps: &[Gap]) -> Vec<Cut> {
    let habit = Habit::of(gaps);
    let titles = DisputedTitles::of(gaps, &habit);
    let cut = |(index, gap): (usize, &Gap)| {
        let is_titled = titles.has_own_title.get(index).is_none_or(|&has_own_title| has_own_title);
        let mut gives_keyed_title = false;
        let start = match (gap.last_title, gap.kind) {
            (_, Kind::Blank) => None,
            (Some(TitleField::Below { start }), _) => Some(start),
            (Some(TitleField::Disputed { start }), _) if titles.goes_down[index] => Some(start),
            (_, Kind::Heading { start, key, is_alone })
                if !is_titled && habit.heads_board_below(gap, index, key, is_alone) =>
            {
                gives_keyed_title = is_alone;
                Some(start)
            }
            (_, Kind::Size { start }) if habit.sizes_above => Some(start.min(gap.start)),
            (_, Kind::WedgedComment { end }) if habit.comments_below => Some(end.max(gap.start)),
            // The lines above the first board are the pack's, if that board has its title below.
            _ if index == 0 && gaps[1].titles_above => Some(gap.paragraph_start),
            _ => Some(gap.start),
        };
        let end_above = gap.header_start.filter(|_| habit.has_headers);
        Cut { start, end_above, gives_keyed_title, leaves_title_unclear: titles.is_unclear[index] }
    };
    gaps.iter().enumerate().map(cut).collect()
}

struct Habit<'a> {
    comments_below: bool,
    sizes_above: bool,
    fields_below: bool,
    /// Whether `Collection:` starts a header, rather than the notes of every level.
    has_headers: bool,
    /// The key that starts a paragraph above the first board, and one above another.
    heading_key: Option<&'a str>,
}

impl<'a> Habit<'a> {
    fn of(gaps: &[Gap<'a>]) -> Self {
        let first = &gaps[0];
        let last = &gaps[gaps.len() - 1];
        let is_size = |gap: &Gap| matches!(gap.kind, Kind::Size { .. });
        let key_of = |gap: &Gap<'a>| match gap.kind {
            Kind::Heading { key, .. } => Some(key),
            _ => None,
        };
        let comes_again = |key: &&str| {
            let mut between = gaps[1..gaps.len() - 1].iter();
            between.any(|gap| gap.last_title.is_none() && key_of(gap) == Some(key))
        };
        Self {
            comments_below: last.has_comment_above && !first.has_paragraph,
            sizes_above: is_size(first) && !is_size(last),
            fields_below: gaps[1..].iter().any(|gap| gap.has_detached_field),
            has_headers: first.header_start.is_some() && last.header_start.is_none(),
            heading_key: key_of(first).filter(comes_again),
        }
    }

    /// Whether the paragraph that a key starts, in the gap with this index, is the lower board's.
    fn heads_board_below(&self, gap: &Gap, index: usize, key: &str, is_alone: bool) -> bool {
        let is_heading = self.heading_key == Some(key);
        match gap.last_title {
            Some(_) => is_heading && index == 0,
            None => is_heading || is_alone && !self.fields_below,
        }
    }
}

/// The way that each `Title:` in dispute goes. Each list has an entry for a gap, or the level after it.
struct DisputedTitles {
    /// Whether the level has a `Title:` that is beyond dispute.
    has_own_title: Vec<bool>,
    goes_down: Vec<bool>,
    is_unclear: Vec<bool>,
}

/// What speaks for titles going to the board below them, and for the one above.
#[derive(Clone, Copy)]
struct Evidence {
    down: bool,
    up: bool,
}

impl DisputedTitles {
    fn of(gaps: &[Gap], habit: &Habit) -> Self {
        let first = &gaps[0];
        let second = &gaps[1];
        let last = &gaps[gaps.len() - 1];
        let has_comment_below = second.has_comment_above
            || habit.comments_below && matches!(second.kind, Kind::WedgedComment { .. });
        let mut first_has_another = first.has_label
            || habit.heading_key.is_some()
            || second.titles_above
            || has_comment_below;
        let at_the_ends = Evidence {
            down: first.titles_below() || first.has_disputed_title() && !first_has_another,
            up: last.titles_above || last.has_disputed_title(),
        };
        let has_own_title: Vec<bool> =
            gaps.windows(2).map(|pair| pair[0].titles_below() || pair[1].titles_above).collect();
        let mut goes_down = vec![false; gaps.len()];
        let mut is_unclear = vec![false; gaps.len()];
        first_has_another |= has_own_title.len() == 1 && at_the_ends.up;
        for (top, bottom) in chains(gaps, &has_own_title) {
            let evidence = match (has_own_title[top], has_own_title[bottom]) {
                (false, false) => at_the_ends,
                (down, up) => Evidence { down, up },
            };
            goes_down[top + 1..=bottom].fill(!evidence.up);
            if evidence.down == evidence.up && has_own_title[top..=bottom].contains(&false) {
                is_unclear[if evidence.up { top } else { top + 1 }] = true;
            }
            first_has_another |= top == 0 && evidence.up;
        }
        // A `Title:` before the first board is the pack's if that board has another.
        goes_down[0] = !first_has_another;
        Self { has_own_title, goes_down, is_unclear }
    }
}

/// The first and the last level of each run of boards with a disputed `Title:` between each two.
/// A run's titles all go one way: away from an end that has its own, or else as the pack's ends
/// show.
fn chains(gaps: &[Gap], has_own_title: &[bool]) -> Vec<(usize, usize)> {
    let mut chains = Vec::new();
    let mut top = 0;
    while top + 1 < has_own_title.len() {
        let is_linked = |&level: &usize| {
            gaps[level].has_disputed_title() && (level == top + 1 || !has_own_title[level - 1])
        };
        let bottom = (top + 1..has_own_title.len()).take_while(is_linked).last();
        chains.extend(bottom.map(|bottom| (top, bottom)));
        top = bottom.unwrap_or(top + 1);
    }
    chains
}
