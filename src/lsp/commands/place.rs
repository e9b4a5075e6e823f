//! How a command's argument and its answer say which level they are about.

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::Url;

use crate::ide::Placed;
use crate::workspace::{NamedLevel, Snapshot};

pub const NO_LEVEL: &str = "the level is no longer there";

#[derive(Deserialize)]
pub struct LevelArgument {
    pub uri: Url,
    #[serde(flatten)]
    pub level: NamedLevel,
}

/// A look at a level, at once or when the solver has finished.
#[derive(Deserialize)]
pub struct Look {
    #[serde(flatten)]
    pub named: LevelArgument,
    #[serde(default)]
    pub wait: bool,
}

#[derive(Serialize)]
pub struct Place {
    line: u32,
    skip: usize,
    number: usize,
    total: usize,
}

impl Place {
    pub fn of(level: &Placed, Snapshot { analysis, buffer, .. }: &Snapshot) -> Self {
        Self {
            line: buffer.position(level.first_row().start).line,
            skip: analysis.skip_of(level),
            number: level.number,
            total: analysis.level_count(),
        }
    }
}
