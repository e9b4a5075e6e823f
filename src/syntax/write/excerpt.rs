//! The part of a pack that an edit to one level is likely to affect, which is quick to read back.

use crate::syntax::pack::Pack;
use crate::syntax::span::{Edit, Span};

/// A level and its two neighbours, with the pack's first and last levels, where its habits show.
pub struct Excerpt {
    pub pack: Pack,
    /// For each of its levels, the index in the whole pack.
    pub indexes: Vec<usize>,
    /// The edits that it was made for, in its own text.
    pub edits: Vec<Edit>,
}

impl Excerpt {
    /// `None` if no level can be left out, or the others do not read the same without them.
    pub fn around(whole: &Pack, index: usize, edits: &[Edit]) -> Option<Self> {
        let last = whole.sections().len().checked_sub(1)?;
        let mut indexes = vec![0, index.saturating_sub(1), index, last.min(index + 1), last];
        indexes.dedup();
        let cuts: Vec<Edit> = (indexes.windows(2).filter(|pair| pair[0] + 1 < pair[1]))
            .map(|pair| Edit::replace(whole.start_of(pair[0] + 1)..whole.start_of(pair[1]), ""))
            .collect();
        if cuts.is_empty() {
            return None;
        }
        let moved = |edit: &Edit| Some(Edit::replace(after_cuts(&edit.span, &cuts)?, &edit.text));
        let edits = edits.iter().map(moved).collect::<Option<_>>()?;
        let pack = Pack::new(Edit::apply(whole.text(), &cuts)?, whole.dialect());
        let sources = (0..pack.sections().len()).map(|index| pack.source(index));
        let reads_the_same = sources.eq(indexes.iter().map(|&index| whole.source(index)));
        reads_the_same.then_some(Self { pack, indexes, edits })
    }
}

/// `None` for a span that reaches into a cut.
fn after_cuts(span: &Span, cuts: &[Edit]) -> Option<Span> {
    let mut removed = 0;
    for cut in cuts.iter().filter(|cut| cut.span.start < span.end) {
        if span.start < cut.span.end {
            return None;
        }
        removed += cut.span.len();
    }
    Some(span.start - removed..span.end - removed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Dialect;

    #[test]
    fn a_long_list_is_cut_down_to_five_levels_and_stays_json() {
        let level = |length| format!(r#"{{"grid": ["SB{}T"]}}"#, ".".repeat(length));
        let list = |lengths: &[usize]| {
            format!("[{}]", lengths.iter().copied().map(level).collect::<Vec<_>>().join(", "))
        };
        let whole = Pack::new(list(&Vec::from_iter(0..20)), Dialect::of_file("a.json"));
        let excerpt = Excerpt::around(&whole, 9, &[Edit::insert(whole.start_of(9), " ")]).unwrap();
        assert_eq!(excerpt.pack.text(), list(&[0, 8, 9, 10, 19]));
        assert_eq!(excerpt.edits[0].span.start, excerpt.pack.start_of(2));
    }
}
