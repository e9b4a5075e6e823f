//! Keeps the sizes that are stated near a board true when the board's size changes.

use super::drawing;
use crate::syntax::grid::Grid;
use crate::syntax::lines::line_start;
use crate::syntax::note::{Note, Role, mentions};
use crate::syntax::pack::Pack;
use crate::syntax::plain::uva;
use crate::syntax::section::{Container, List, Plan};
use crate::syntax::slc;
use crate::syntax::span::{Edit, Span, shifted, span_in};

/// The words before a width, and those before a height.
const WORDS: [&[&str]; 2] =
    [&["width", "w", "columns", "cols", "x"], &["height", "h", "rows", "y"]];

/// A board's width and height, before and after.
#[derive(Clone, Copy)]
pub struct Resize {
    old: [usize; 2],
    new: [usize; 2],
}

impl Resize {
    pub fn new(grid: &Grid, rows: &[Vec<char>]) -> Self {
        Self { old: [grid.width(), grid.height()], new: [drawing::width(rows), rows.len()] }
    }

    /// The value of a note, with the new size for the old in `Width: 7`, `Size: 7, 4`, `7 4` or `7x4`.
    pub fn value(self, key: &str, value: &str) -> String {
        let numbers: Vec<(Span, usize)> = numbers(value).collect();
        let pair = numbers.array_windows().find_map(|[(first, one), (second, other)]| {
            let is_all = numbers.len() == 2 && !value.contains(char::is_alphabetic);
            let is_size = matches!(value[first.end..second.start].trim(), "x" | "X" | "×")
                || is_all && (mentions(key, "size") || mentions(key, "dimensions"))
                || key.is_empty() && uva::size(value).is_some();
            let is_stated = |order: &[usize; 2]| order.map(|side| self.old[side]) == [*one, *other];
            let [a, b] = [[0, 1], [1, 0]].into_iter().find(is_stated).filter(|_| is_size)?;
            Some(vec![(first, a), (second, b)])
        });
        let singles = numbers.iter().filter_map(|(span, number)| {
            let label = Some(value[..span.start].trim_end_matches([' ', ':', '=']))
                .filter(|it| !it.is_empty());
            let side = WORDS
                .iter()
                .position(|words| words.iter().any(|word| states(label.unwrap_or(key), word)))?;
            (*number == self.old[side]).then_some((span, side))
        });
        let sides = pair.unwrap_or_else(|| singles.collect()).into_iter();
        let edits: Vec<_> = sides
            .map(|(span, side)| Edit::replace(span.clone(), self.new[side].to_string()))
            .collect();
        Edit::apply(value, &edits).unwrap_or_else(|| value.to_owned())
    }

    /// The edits to a section's notes and size line.
    pub fn edits(self, text: &str, plan: &Plan, notes: &[Note]) -> Vec<Edit> {
        let notes = notes.iter().filter(|note| {
            matches!(note.role, Role::Title | Role::Label | Role::Field | Role::Prose)
        });
        let edit = |note: &Note| {
            let value = self.value(note.key(text), note.value(text));
            (value != note.value(text)).then(|| Edit::replace(note.value.clone(), value))
        };
        let [width, height] = self.new;
        let size_line = (plan.container == Container::Uva && self.old != self.new).then(|| {
            Edit::replace(uva::size_line(text, plan.body.start), format!("{height} {width}"))
        });
        notes.filter_map(edit).chain(size_line).collect()
    }

    /// The edits to `int map[4][7] =` or `const MAP: [[u8; 7]; 4] =`, if the text before a list ends so.
    pub fn declaration_edits(self, before: &str, shape: List) -> Vec<Edit> {
        let Some(before) =
            before.trim_end_matches(|c: char| c.is_whitespace() || c == '&').strip_suffix('=')
        else {
            return Vec::new();
        };
        let start = line_start(before, before.len());
        // Without a type before it, `levels[3] =` is an index.
        let declared = &before[start..];
        if !declared.split('[').next().is_some_and(|name| name.trim().contains(' ')) {
            return Vec::new();
        }
        let mut lengths: Vec<_> =
            numbers(declared).filter(|(span, _)| declared[span.end..].starts_with(']')).collect();
        // Rust names the inner length first.
        if lengths.first().is_some_and(|(span, _)| declared[..span.start].trim_end().ends_with(';'))
        {
            lengths.reverse();
        }
        let sides =
            if declared.contains("[][") || declared.contains("&[[") { &[0][..] } else { &[1, 0] };
        let edit = |((span, length), &side): ((Span, usize), &usize)| {
            // A string in C ends with a zero.
            let zero = usize::from(side == 0 && shape == List::OfRows && length == self.old[0] + 1);
            (length == self.old[side] + zero && self.new[side] != self.old[side])
                .then(|| Edit::replace(shifted(&span, start), (self.new[side] + zero).to_string()))
        };
        lengths.into_iter().zip(sides).filter_map(edit).collect()
    }

    /// The edits to `MaxWidth` and `MaxHeight` in SLC, when the level at this index is resized.
    pub fn collection_edits(self, pack: &Pack, index: usize) -> Vec<Edit> {
        let header = &pack.text()[..pack.sections()[0].span.start];
        let edit = |note: Note| {
            let side =
                ["maxwidth", "maxheight"].iter().position(|name| note.is_named(header, name))?;
            let (stated, old, new) =
                (header[note.value.clone()].parse::<usize>().ok()?, self.old[side], self.new[side]);
            let side_of = |other| {
                let grid = pack.level(other).0.grid;
                [grid.width(), grid.height()][side]
            };
            let others = (0..pack.sections().len()).filter(|&other| other != index).map(side_of);
            let most = if new < old && old == stated {
                others.fold(new, usize::max)
            } else {
                stated.max(new)
            };
            (most != stated).then(|| Edit::replace(note.value, most.to_string()))
        };
        slc::notes(header).into_iter().filter_map(edit).collect()
    }
}

/// Whether a label ends with the word, as `numRows` and `Size X` do. `x` alone is a coordinate.
fn states(label: &str, word: &str) -> bool {
    let Some((before, end)) = label.split_at_checked(label.len().saturating_sub(word.len())) else {
        return false;
    };
    let starts_word = !before.ends_with(char::is_alphabetic) || end.starts_with(char::is_uppercase);
    end.eq_ignore_ascii_case(word)
        && starts_word
        && (!"xy".contains(word) || before.trim_end().eq_ignore_ascii_case("size"))
}

/// Each whole number in a text, with its place.
pub fn numbers(text: &str) -> impl Iterator<Item = (Span, usize)> {
    let digits = text.split(|letter: char| !letter.is_ascii_digit());
    digits.filter_map(move |digits| Some((span_in(text, digits), digits.parse().ok()?)))
}
