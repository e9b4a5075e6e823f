//! The JSON of a certificate.

use serde::{Deserialize, Serialize};

use super::{Error, FORMAT, MOST_BYTES, Square};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Certificate {
    pub format: u32,
    pub title: Option<String>,
    /// The rows are of one length, in S/B/T notation.
    pub board: Vec<String>,
    pub pushes: u32,
    /// The moves are in LURD.
    pub solution: String,
    pub proof: Proof,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    /// What one push costs, in the unit of the potential and the penalties.
    pub scale: u32,
    /// A box's square, a square beside it for the player, and the value of that state.
    pub potential: Vec<(Square, Square, i32)>,
    pub forward: Share,
    pub backward: Share,
}

/// The penalties that one direction of play counts, and what it proves about them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Share {
    /// The square that a push takes a box from, the square that it takes it to, and its penalty.
    /// A push that is not listed has none.
    pub penalties: Vec<(Square, Square, u32)>,
    pub conflicts: Vec<Conflict>,
    /// The reasons that apply to the positions where this direction starts.
    pub reasons: Vec<Reason>,
}

/// The claim that these boxes, alone on the board, cannot finish without paying this penalty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conflict {
    pub boxes: Vec<Square>,
    pub player: Square,
    /// The penalty is `None` if the boxes cannot finish at all.
    #[serde(deserialize_with = "Option::deserialize")]
    pub penalty: Option<u32>,
    /// The boxes round a corral, if only their pushes have reasons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub barrier: Option<Vec<Square>>,
    /// The reasons that apply to the positions one step on.
    pub reasons: Vec<Reason>,
}

/// Conflicts with no box in common, by their places in the list. Their penalties add up.
pub type Reason = Vec<usize>;

impl Certificate {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }

        if bytes.len() > MOST_BYTES {
            return Err(Error::FileTooLarge);
        }
        match serde_json::from_slice(bytes)? {
            Header { format: FORMAT } => Ok(serde_json::from_slice(bytes)?),
            Header { format } => Err(Error::UnknownFormat(format)),
        }
    }
}
