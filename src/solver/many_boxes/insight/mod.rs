//! What can be told about a position without searching on from it.

mod corral;
mod deadlocks;
mod distances;
mod matching;
mod tangles;
mod tolls;

use std::sync::OnceLock;

use parking_lot::Mutex;

pub use self::corral::{boxes_to_move, corral_fence};
pub use self::deadlocks::Deadlocks;
pub use self::distances::{Distances, Spot, UNREACHABLE};
pub use self::matching::Matching;
pub use self::tangles::{HOPELESS, Tangle, Tangles, Waste};
pub use self::tolls::Tolls;
use super::puzzle::{Bits, Puzzle, Way};

/// A puzzle and what the engines know about it in common. Tables are made when first used.
pub struct Knowledge<const N: usize> {
    pub puzzle: Puzzle<N>,
    pub tangles: Mutex<Tangles<N>>,
    distances: [OnceLock<Distances<N>>; 2],
    tolls: OnceLock<Option<Tolls<N>>>,
}

impl<const N: usize> Knowledge<N> {
    pub fn new(puzzle: Puzzle<N>) -> Self {
        Self {
            puzzle,
            tangles: Mutex::new(Tangles::new()),
            distances: Default::default(),
            tolls: OnceLock::new(),
        }
    }

    #[inline]
    pub fn distances(&self, way: Way) -> &Distances<N> {
        self.distances[way as usize].get_or_init(|| {
            let course = self.puzzle.course(way);
            // Mirror images share a key, so they have to share their distances too.
            Distances::new(course, self.puzzle.mirrors.spread(course.finish))
        })
    }

    /// The tolls on pushes. `None`: the boxes at the start cannot all have a target.
    pub fn tolls(&self) -> Option<&Tolls<N>> {
        let set = || Tolls::new(self.puzzle.course(Way::Forward), self.distances(Way::Forward));
        self.tolls.get_or_init(set).as_ref()
    }

    pub fn bytes(&self) -> usize {
        let distances = self.distances.iter().filter_map(OnceLock::get).map(Distances::bytes);
        distances.sum::<usize>() + self.tangles.lock().bytes()
    }

    /// The most that the distances not yet measured can take.
    pub fn bytes_to_come(&self) -> usize {
        let missing = self.distances.iter().filter(|table| table.get().is_none()).count();
        let spot = size_of::<Bits<N>>() + 2 * self.puzzle.course(Way::Forward).goals.len();
        missing * 4 * self.puzzle.grid.floor.len() * spot
    }
}
