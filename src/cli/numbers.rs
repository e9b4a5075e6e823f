//! The numbers that flags take.

use std::num::NonZero;
use std::ops::RangeInclusive;

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds >= 0.0);
    seconds.ok_or("expected a number of seconds, 0 or more")
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().map(NonZero::get).map_err(|_| "expected a whole number, 1 or more")
}

pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let range = any_range(text).filter(|range| *range.start() > 0);
    range.ok_or("expected a whole number, 1 or more, or a range such as 4-7")
}

pub fn percentages(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let range = any_range(text).filter(|range| *range.end() <= 100);
    range.ok_or("expected a whole number from 0 to 100, or a range such as 20-70")
}

/// Parses `4` or `4-7`.
fn any_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
}
