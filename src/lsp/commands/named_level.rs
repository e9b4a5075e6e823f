//! How a command's argument and its answer say which level they are about.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::Url;

use crate::ide::{Placed, drawing, play};
use crate::lsp::document::Snapshot;

pub const NO_LEVEL: &str = "the level is no longer there";

#[derive(Deserialize)]
pub struct NamedLevel {
    pub uri: Url,
    pub line: u32,
    #[serde(default)]
    skip: usize,
    #[serde(default)]
    nearest: bool,
    start: Option<Vec<String>>,
}

impl NamedLevel {
    pub fn find<'a>(&self, Snapshot { analysis, buffer, .. }: &'a Snapshot) -> Option<Placed<'a>> {
        let line = buffer.line(self.line);
        let nearest = || analysis.level_near(&line).filter(|_| self.nearest);
        let named = analysis.level_on(&line, self.skip).or_else(nearest);
        let Some(rows) = &self.start else { return named };
        let has_rows =
            |&level: &Placed| play::starts_as(level, rows) || drawing::is_drawn_as(level, rows);
        let elsewhere = || {
            let levels = analysis.levels_in(analysis.whole()).filter(has_rows);
            levels.min_by_key(|level| level.start.abs_diff(line.start))
        };
        named.filter(has_rows).or_else(elsewhere).or(named)
    }
}

#[derive(Serialize)]
pub struct Place {
    line: u32,
    skip: usize,
}

impl Place {
    pub fn of(level: &Placed, Snapshot { analysis, buffer, .. }: &Snapshot) -> Self {
        Self { line: buffer.position(level.first_row().start).line, skip: analysis.skip_of(level) }
    }
}
