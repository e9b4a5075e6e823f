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

/// Parses `4` or `4-7`.
pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let ends = positive(first.trim()).ok().zip(positive(last.trim()).ok());
    let range = ends.map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or("expected a whole number, 1 or more, or a range such as 4-7")
}
