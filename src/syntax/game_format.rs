//! The formats of game tools, which have a reader each once their tiles are declared.

use super::dialect::{Dialect, FileKind};
use super::section::Section;
use super::{puzzlescript, tiled};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameFormat {
    Tiled,
    PuzzleScript,
}

impl GameFormat {
    /// The format that is declared for a file, or that its text leaves in no doubt.
    pub fn of(text: &str, dialect: Dialect) -> Option<Self> {
        match dialect.kind {
            FileKind::Tiled => Some(Self::Tiled),
            FileKind::PuzzleScript => Some(Self::PuzzleScript),
            FileKind::Soko | FileKind::Sok => None,
            _ if tiled::is_map(text) => Some(Self::Tiled),
            FileKind::Program { .. } => None,
            _ => puzzlescript::is_game(text).then_some(Self::PuzzleScript),
        }
    }

    pub(super) fn sections(self, text: &str, dialect: Dialect) -> Vec<Section> {
        let declared = dialect.file_legend;
        match self {
            Self::Tiled => vec![tiled::section(text, declared, dialect.anchors)],
            Self::PuzzleScript => puzzlescript::sections(text, declared),
        }
    }
}
