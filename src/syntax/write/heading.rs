//! The lines that give a new level its title.

use super::site::Site;
use crate::syntax::dialect::FileKind;
use crate::syntax::lines::{has_blank_line, line_start};
use crate::syntax::note::Role;

#[derive(Default)]
pub struct Heading {
    pub title: Option<String>,
    pub above: Vec<String>,
    pub below: Vec<String>,
}

impl Heading {
    /// A title that is written as that of the level above is, or none if that has none.
    pub fn like(above: Option<Site>, number: usize) -> Self {
        let Some((site, model)) = above.and_then(|site| Some((site, site.level.title.as_ref()?)))
        else {
            return Self::default();
        };
        let title = match without_number(&model.text) {
            (_, "") => format!("Level {number}"),
            (words, digits) => format!("{words}{number:0width$}", width = padded_width(digits)),
        };
        let is_field = site.level.notes(Role::Title).any(|note| note.value == model.span);
        let sign = &site.text[line_start(site.text, model.span.start)..model.span.start];
        // Before a title that is no field there may be the sign of a comment, or a quote.
        let sign = if is_field { sign } else { sign.trim_end_matches(['\'', '"']) };
        let body = &site.plan.body;
        let is_above = model.span.start < body.start;
        let between =
            if is_above { model.span.end..body.start } else { body.end..model.span.start };
        let mut lines = vec![format!("{sign}{title}")];
        lines.extend(has_blank_line(site.text, between).then(String::new));
        if is_above {
            Self { title: Some(title), above: lines, below: Vec::new() }
        } else {
            lines.reverse();
            Self { title: Some(title), above: Vec::new(), below: lines }
        }
    }

    /// In the SOK format a `Title:` belongs to the board above it.
    pub fn field(number: usize, kind: FileKind) -> Self {
        let title = format!("Level {number}");
        let lines = vec![format!("Title: {title}")];
        let titled = Self { title: Some(title), ..Self::default() };
        if kind == FileKind::Sok {
            Self { below: lines, ..titled }
        } else {
            Self { above: lines, ..titled }
        }
    }

    /// The number alone, which no reader gives to the level above.
    pub fn line(number: usize) -> Self {
        Self { title: Some(number.to_string()), above: vec![number.to_string()], below: Vec::new() }
    }

    /// Puts a line of its own right above the board, which is where the SOK format has the title.
    pub fn fit_to_sok(&mut self, number: usize) {
        if self.above.is_empty() {
            self.above.push(self.title.get_or_insert(number.to_string()).clone());
        }
    }
}

/// A title's words, and the digits that it ends in.
pub fn without_number(title: &str) -> (&str, &str) {
    title.split_at(title.trim_end_matches(|letter: char| letter.is_ascii_digit()).len())
}

/// `007` is followed by `008`.
fn padded_width(digits: &str) -> usize {
    if digits.starts_with('0') { digits.len() } else { 0 }
}
