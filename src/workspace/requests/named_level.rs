//! How a request says which level it is about.

use serde::Deserialize;

use crate::ide::{Placed, drawing, play};
use crate::workspace::Snapshot;

/// `docs/protocol.md` describes the fields.
#[derive(Clone, Default, Deserialize)]
pub struct NamedLevel {
    pub line: u32,
    #[serde(default)]
    pub skip: usize,
    #[serde(default)]
    pub nearest: bool,
    pub start: Option<Vec<String>>,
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
