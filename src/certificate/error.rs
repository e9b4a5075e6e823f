//! Why a certificate is not accepted.

use super::{FORMAT, MOST_BYTES, MOST_SQUARES, Square};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the certificate is larger than {} MiB", MOST_BYTES >> 20)]
    FileTooLarge,
    #[error("the board has more than {MOST_SQUARES} squares")]
    BoardTooLarge,
    #[error("the proof has too many conflicts for a board of its size")]
    TooManyConflicts,
    #[error("the time ran out; raise --time-limit")]
    OutOfTime,

    /// The cause is cut short, since it may quote any amount of the file.
    #[error("this is no certificate, or a damaged one: {:.200}", .0.to_string())]
    Damaged(#[from] serde_json::Error),
    #[error("this is format {0}, and this soko reads format {FORMAT}")]
    UnknownFormat(u32),
    #[error("the board {0}")]
    BadBoard(&'static str),

    #[error("move {0} of the solution is illegal, or has the wrong case")]
    IllegalMove(usize),
    #[error("the solution leaves a box off the targets")]
    Unfinished,
    #[error("it claims a push count of {claimed}, and its solution makes {made}")]
    WrongCount { claimed: u32, made: u32 },

    #[error("the proof gives no potential to a box on square {0}")]
    NoPotential(Square),
    #[error("the proof charges a push from square {0} more than it costs")]
    Overcharged(Square),
    #[error("{direction} conflict {number} {flaw}")]
    FalseConflict { direction: &'static str, number: usize, flaw: Flaw },
    #[error("the proof does not rule out a shorter solution")]
    BoundTooLow,
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("has a box or the player off the floor, or both on one square")]
    Misplaced,
    #[error("has no box that must move")]
    NothingToMove,
    #[error("has a barrier that need not be pushed first")]
    NoCorral,
    #[error("gives no reason for the step from square {0} to {1}")]
    NoReason(Square, Square),
}
