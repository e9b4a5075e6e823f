//! Keeps the sizes that are stated near a board true when the board's size changes.

use crate::syntax::grid::Grid;
use crate::syntax::note::{Note, Role};
use crate::syntax::pack::Pack;
use crate::syntax::plain::uva;
use crate::syntax::section::{Container, Plan};
use crate::syntax::slc;
use crate::syntax::span::{Edit, Span, span_in};

/// The keys that state a width, and those that state a height.
const KEYS: [&[&str]; 2] = [&["width", "w", "columns", "cols"], &["height", "h", "rows"]];

/// A board's width and height, before and after.
#[derive(Clone, Copy)]
pub struct Resize {
    old: [usize; 2],
    new: [usize; 2],
}

impl Resize {
    pub fn new(grid: &Grid, rows: &[Vec<char>]) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self { old: [grid.width(), grid.height()], new: [width, rows.len()] }
    }

    /// The new value of a note that states the old size: `Width: 7`, `Size: 7, 4` or `7x4`.
    pub fn value(self, key: &str, value: &str) -> Option<String> {
        let is_key = |name: &&str| key.eq_ignore_ascii_case(name);
        let numbers: Vec<(Span, usize)> = numbers(value).collect();
        let changes = match (KEYS.iter().position(|names| names.iter().any(is_key)), &numbers[..]) {
            _ if self.old == self.new => return None,
            (Some(side), [(span, number)]) if *number == self.old[side] => {
                vec![Edit::replace(span.clone(), self.new[side].to_string())]
            }
            _ => numbers.array_windows().find_map(|[(first, one), (second, other)]| {
                let is_size = is_key(&"size")
                    || matches!(value[first.end..second.start].trim(), "x" | "X" | "×");
                let [a, b] = [[0, 1], [1, 0]]
                    .into_iter()
                    .find(|order| is_size && order.map(|side| self.old[side]) == [*one, *other])?;
                let stated = |span: &Span, side: usize| {
                    Edit::replace(span.clone(), self.new[side].to_string())
                };
                Some(vec![stated(first, a), stated(second, b)])
            })?,
        };
        Edit::apply(value, &changes)
    }

    /// The edits to a section's notes and size line.
    pub fn edits(self, text: &str, plan: &Plan, notes: &[Note]) -> Vec<Edit> {
        let notes = notes.iter().filter(|note| {
            matches!(note.role, Role::Title | Role::Label | Role::Field | Role::Prose)
        });
        let edit = |note: &Note| {
            let value = self.value(&text[note.key.clone()], &text[note.value.clone()])?;
            Some(Edit::replace(note.value.clone(), value))
        };
        let [width, height] = self.new;
        let size_line = (plan.container == Container::Uva && self.old != self.new).then(|| {
            Edit::replace(uva::size_line(text, plan.body.start), format!("{height} {width}"))
        });
        notes.filter_map(edit).chain(size_line).collect()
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

/// Each whole number in a text, with its place.
pub fn numbers(text: &str) -> impl Iterator<Item = (Span, usize)> {
    let digits = text.split(|letter: char| !letter.is_ascii_digit());
    digits.filter_map(move |digits| Some((span_in(text, digits), digits.parse().ok()?)))
}
