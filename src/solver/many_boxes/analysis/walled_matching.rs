//! The matching bound, with the boxes that are frozen on targets taken for walls.
//!
//! ```text
//! #####    The pair on targets can never move. So the player can never stand above the third box,
//! #**..    and its one push down becomes three.
//! ..B.S
//! ..T..
//! .....
//! ```

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Distances, Matching};
use crate::solver::many_boxes::state_space::{Bitboard, CellGrid, Position, Rules};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

/// When its tables hold more than this, they start afresh.
const MOST_BYTES: usize = 8 << 20;
/// With more floor times targets than this it does nothing, since a table would take too long to make.
const LARGEST_TABLE: usize = 30_000;

pub struct WalledMatching<const N: usize> {
    is_affordable: bool,
    /// The distances and the matching for each set of walled-up boxes.
    known: BTreeMap<Bitboard<N>, Box<(Distances<N>, Matching<N>)>>,
    bytes: usize,
    ticks: Ticks,
}

impl<const N: usize> WalledMatching<N> {
    pub fn new(rules: &Rules<N>) -> Self {
        let is_affordable = rules.grid.floor.len() * rules.targets.len() <= LARGEST_TABLE;
        Self { is_affordable, known: BTreeMap::new(), bytes: 0, ticks: 0 }
    }

    /// A lower bound on the steps to come, or 0 if no box is walled up. `None`: there is no solution.
    ///
    /// With any `packed` boxes as walls too, this is a guess and no bound.
    pub fn solve(
        &mut self,
        rules: &Rules<N>,
        position: &Position<N>,
        packed: Bitboard<N>,
    ) -> Option<usize> {
        self.ticks += 2 * flood_ticks::<N>();
        let walls = rules.frozen(position.boxes) | packed;
        let rest = Position { boxes: position.boxes - walls, ..*position };
        if !walls.is_within(rules.targets) {
            return None;
        }
        if walls.is_empty() || rest.boxes.is_empty() || !self.is_affordable {
            return Some(0);
        }
        if self.bytes > MOST_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        let (distances, matching) = &mut **self.known.entry(walls).or_insert_with(|| {
            let distances = distances_round(rules, walls);
            let matching = Matching::new(rest.boxes);
            self.ticks += distances.ticks();
            self.bytes += distances.bytes() + matching.bytes();
            Box::new((distances, matching))
        });
        let total = matching.solve(distances, &rest);
        self.ticks += matching.ticks();
        total
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        std::mem::take(&mut self.ticks)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

fn distances_round<const N: usize>(rules: &Rules<N>, walls: Bitboard<N>) -> Distances<N> {
    let walled = Rules {
        grid: Arc::new(CellGrid::new(rules.grid.layout, rules.grid.floor - walls)),
        starts: Vec::new(),
        targets: rules.targets - walls,
        live: rules.live - walls,
        ..*rules
    };
    Distances::new(&walled, walled.targets, walled.finish)
}
