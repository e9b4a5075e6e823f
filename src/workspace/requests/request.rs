//! What can be asked of a workspace, and what it gives back.

use std::sync::Arc;

use super::NamedLevel;
use crate::design::Findings;
use crate::ide::{Aid, Puzzle, Scope, play};
use crate::workspace::{Position, Range, Snapshot};

/// The host's number for a request.
pub type RequestId = u64;

/// A request says what its answer needs. The reply comes when that is there, or not worth more waiting.
#[derive(Clone)]
pub enum Request {
    /// It needs only the text, with every edit so far.
    Text,
    /// It needs the text, and its answer edits that.
    Edit,
    /// `is_last` is for an editor that cannot be told to ask again.
    Hints {
        range: Range,
        is_last: bool,
    },
    Outline,
    Hover(Position),
    /// `is_invoked` says that the user has asked, and not the light bulb.
    Actions {
        range: Range,
        is_invoked: bool,
    },
    /// It is for the level nearest to the start of the selection.
    Aid(Aid, Range),
    RecordAll,
    Drawing {
        level: NamedLevel,
        wait: bool,
    },
    Play {
        level: NamedLevel,
        moves: String,
        wait: bool,
    },
    Solutions(NamedLevel),
    Difficulty(NamedLevel),
    WhatIf {
        level: NamedLevel,
        wait: bool,
    },
}

impl Request {
    /// Whether its answer holds edits, which are of no use once the text has changed.
    pub fn makes_edits(&self) -> bool {
        matches!(self, Self::Edit | Self::Actions { .. } | Self::Aid(..) | Self::RecordAll)
    }
}

/// All that `ide` needs to work out an answer.
pub struct Reply {
    pub snapshot: Arc<Snapshot>,
    pub subject: Subject,
    /// What a study or an aid has found. An error is a message for the user.
    pub findings: Result<Findings, String>,
    /// Whether the study is still going on, or yet to begin.
    pub is_partial: bool,
}

/// What a request about one level has turned out to mean.
#[derive(Default)]
pub struct Subject {
    /// The level's number, if there is a level.
    pub level: Option<usize>,
    /// This is the level's own puzzle, or in play the one that remains.
    pub puzzle: Option<Arc<Puzzle>>,
    /// For a hover, the board with a wall added or removed.
    pub what_if: Option<Arc<Puzzle>>,
    pub played: Option<Box<play::Position>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestError {
    NotOpen,
    /// The answer would have edited a text that has changed.
    TextChanged,
    /// A fault in soko, which has been logged.
    Panicked,
}

impl Snapshot {
    /// How much to offer for [`Request::Actions`].
    pub fn scope_of_actions(&self, range: Range, is_invoked: bool) -> Scope {
        if is_invoked {
            return Scope::Level;
        }
        Scope::Lines(self.buffer.line(range.start.line).start..self.buffer.line(range.end.line).end)
    }
}
