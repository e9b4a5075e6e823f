//! How a command's argument and its answer say which level they are about.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::Url;

use crate::ide::Placed;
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
}

impl NamedLevel {
    pub fn find<'a>(&self, Snapshot { analysis, buffer, .. }: &'a Snapshot) -> Option<Placed<'a>> {
        let line = buffer.line(self.line);
        let nearest = || analysis.level_near(&line).filter(|_| self.nearest);
        analysis.level_on(&line, self.skip).or_else(nearest)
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
