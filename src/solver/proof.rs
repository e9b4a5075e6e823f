//! A proof of a lower bound, as a certificate holds it. `docs/certificates.md` explains each part.

use crate::board::{Push, Square};

/// The empty proof is enough for up to one push.
#[derive(Default)]
pub struct Proof {
    /// What a push costs.
    pub scale: u32,
    pub potential: Vec<StateValue>,
    pub forward: Share,
    pub backward: Share,
}

/// The potential of a box, with the player on a square beside it.
pub struct StateValue {
    pub square: Square,
    pub player: Square,
    pub value: i32,
}

/// What one direction of play counts and proves.
#[derive(Default)]
pub struct Share {
    pub penalties: Vec<(Push, u32)>,
    pub conflicts: Vec<ProvedConflict>,
    pub reasons: Vec<Sum>,
}

pub struct ProvedConflict {
    pub boxes: Vec<Square>,
    pub player: Square,
    /// `None` for a deadlock.
    pub penalty: Option<u32>,
    pub barrier: Option<Vec<Square>>,
    pub reasons: Vec<Sum>,
}

/// Conflicts with no box in common, by their places in the list.
pub type Sum = Vec<usize>;

/// Why there is no proof to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoProof {
    #[error("the fewest pushes were not proved in time for one")]
    NotProved,
    #[error("there is no solution")]
    Unsolvable,
    #[error("the split bound did not reach the count in time")]
    OutOfTime,
    #[error("the memory limit was reached")]
    OutOfMemory,
    #[error("the board is too large for the split bound")]
    TooLarge,
    #[error("one of its sums of conflicts could not be found again")]
    LostSum,
}
