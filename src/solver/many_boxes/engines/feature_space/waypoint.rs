//! The way by which a game takes the finished position apart, which a packing order undoes.

use crate::solver::many_boxes::analysis::Total;
use crate::solver::many_boxes::state_space::{Cell, Position};

pub struct Waypoint<const N: usize> {
    pub position: Position<N>,
    /// What the way has cost up to here, which is what its reverse has yet to pay.
    pub paid: Total,
    /// The boxes that have just been taken away, each with its part of that. None after a move.
    pub taken: Vec<(Cell, Total)>,
}
