//! Finds conflicts with no box in common whose penalties reach a sum, by branch and bound.
//!
//! The prover's look-up is greedy, and gets further by adding to a sum in stages. This one has to find
//! such a sum in one go.

use crate::solver::many_boxes::analysis::{Conflict, ConflictId, DEADLOCK, Penalty};
use crate::solver::many_boxes::state_space::Bitboard;

/// How many pieces one search may look at. That takes some tenths of a second.
const MOST_WORK: usize = 50_000_000;

#[derive(Clone, Copy)]
pub struct Piece<const N: usize> {
    pub id: ConflictId,
    pub conflict: Conflict<N>,
}

impl<const N: usize> Piece<N> {
    /// The penalty for each box.
    fn density(&self) -> f64 {
        f64::from(self.conflict.penalty) / self.conflict.boxes.len() as f64
    }
}

/// Small and early conflicts are preferred, since they rest on the fewest others.
pub fn find_sum<const N: usize>(mut pieces: Vec<Piece<N>>, need: Penalty) -> Option<Vec<Piece<N>>> {
    let enough = pieces.iter().filter(|piece| piece.conflict.penalty >= need);
    if let Some(&single) = enough.min_by_key(|piece| (piece.conflict.boxes.len(), piece.id)) {
        return Some(vec![single]);
    }
    if need == DEADLOCK {
        return None;
    }
    pieces.sort_by(|a, b| b.density().total_cmp(&a.density()).then(a.id.cmp(&b.id)));
    // A piece is of no use if another has as much penalty in some of its boxes. That one is denser.
    let mut useful: Vec<Piece<N>> = Vec::new();
    for piece in pieces {
        let Conflict { boxes, penalty } = piece.conflict;
        if !useful
            .iter()
            .any(|kept| kept.conflict.penalty >= penalty && kept.conflict.boxes.is_within(boxes))
        {
            useful.push(piece);
        }
    }
    search(&useful, need, &mut { MOST_WORK })
}

/// The pieces are in order of density.
fn search<const N: usize>(
    mut pieces: &[Piece<N>],
    need: Penalty,
    work_left: &mut usize,
) -> Option<Vec<Piece<N>>> {
    if need == 0 {
        return Some(Vec::new());
    }
    while let [first, rest @ ..] = pieces {
        *work_left = work_left.checked_sub(pieces.len())?;
        if most_possible(pieces) < f64::from(need) - 0.5 {
            return None;
        }
        let is_apart = |piece: &&Piece<N>| !piece.conflict.boxes.meets(first.conflict.boxes);
        let apart: Vec<_> = rest.iter().filter(is_apart).copied().collect();
        if let Some(mut found) =
            search(&apart, need.saturating_sub(first.conflict.penalty), work_left)
        {
            found.push(*first);
            return Some(found);
        }
        pieces = rest;
    }
    None
}

/// No box can give more than the density of the first piece that has it.
fn most_possible<const N: usize>(pieces: &[Piece<N>]) -> f64 {
    let mut covered = Bitboard::EMPTY;
    let mut sum = 0.0;
    for piece in pieces {
        let new = piece.conflict.boxes - covered;
        if !new.is_empty() {
            sum += new.len() as f64 * piece.density();
            covered |= new;
        }
    }
    sum
}
