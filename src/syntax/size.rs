//! The size of a board, and the keys of the fields that state it.

use super::span::{Span, span_in};

/// These words of a key say whose size it is, or that it is a number: `numRows`, `Board width`.
const QUALIFIERS: [&str; 10] =
    ["num", "n", "number", "of", "board", "level", "map", "grid", "puzzle", "room"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn of_rows(rows: &[Vec<char>]) -> Self {
        Self { width: rows.iter().map(Vec::len).max().unwrap_or(0), height: rows.len() }
    }

    pub fn of(self, side: Side) -> usize {
        match side {
            Side::Width => self.width,
            Side::Height => self.height,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Width,
    Height,
}

impl Side {
    /// The side that a key names. `tileWidth` names none, and neither does `x` without `size`.
    pub fn named(key: &str) -> Option<Self> {
        match telling_words(key).as_str() {
            "width" | "w" | "columns" | "cols" | "column count" | "col count" | "size x"
            | "x size" => Some(Self::Width),
            "height" | "h" | "rows" | "row count" | "size y" | "y size" => Some(Self::Height),
            _ => None,
        }
    }
}

/// Whether a key names both sides.
pub fn names_both_sides(key: &str) -> bool {
    matches!(telling_words(key).as_str(), "size" | "dimensions")
}

pub fn names_a_size(key: &str) -> bool {
    names_both_sides(key) || Side::named(key).is_some()
}

/// The words of a key in lower case, with spaces between them and without [`QUALIFIERS`].
fn telling_words(key: &str) -> String {
    let mut spaced = String::new();
    let mut is_after_lower_case = false;
    for letter in key.chars() {
        if letter.is_uppercase() && is_after_lower_case {
            spaced.push(' ');
        }
        spaced.push(letter.to_ascii_lowercase());
        is_after_lower_case = letter.is_lowercase();
    }
    let words = spaced.split([' ', '_', '-']);
    let telling = words.filter(|word| !word.is_empty() && !QUALIFIERS.contains(word));
    telling.collect::<Vec<_>>().join(" ")
}

/// Each whole number in a text, with its place.
pub fn numbers(text: &str) -> impl Iterator<Item = (Span, usize)> {
    let digits = text.split(|letter: char| !letter.is_ascii_digit());
    digits.filter_map(move |digits| Some((span_in(text, digits), digits.parse().ok()?)))
}
