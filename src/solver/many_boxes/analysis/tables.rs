//! A state space and the tables that its engines share. Each is made when first used.

use std::sync::OnceLock;

use parking_lot::Mutex;

use super::{Conflicts, Distances, ReducedCosts};
use crate::solver::many_boxes::state_space::{SearchDirection, StateSpace};

pub struct Tables<const N: usize> {
    pub space: StateSpace<N>,
    pub conflicts: Mutex<Conflicts<N>>,
    distances: [OnceLock<Distances<N>>; 2],
    reduced_costs: OnceLock<Option<ReducedCosts<N>>>,
}

impl<const N: usize> Tables<N> {
    pub fn new(space: StateSpace<N>) -> Self {
        Self {
            space,
            conflicts: Mutex::new(Conflicts::new()),
            distances: Default::default(),
            reduced_costs: OnceLock::new(),
        }
    }

    #[inline]
    pub fn distances(&self, search_direction: SearchDirection) -> &Distances<N> {
        self.distances[search_direction as usize].get_or_init(|| {
            let rules = self.space.rules(search_direction);
            // Mirror images share a key, so they have to share their distances too.
            Distances::new(rules, rules.targets, self.space.symmetries.spread(rules.finish))
        })
    }

    /// `None`: the boxes at the start cannot all have a target.
    pub fn reduced_costs(&self) -> Option<&ReducedCosts<N>> {
        let forward = SearchDirection::Forward;
        let work_out = || ReducedCosts::new(self.space.rules(forward), self.distances(forward));
        self.reduced_costs.get_or_init(work_out).as_ref()
    }

    pub fn bytes(&self) -> usize {
        let distances = self.distances.iter().filter_map(OnceLock::get).map(Distances::bytes);
        distances.sum::<usize>() + self.conflicts.lock().bytes()
    }

    /// The most that the distances not yet measured can take.
    pub fn bytes_to_come(&self) -> usize {
        let missing = self.distances.iter().filter(|table| table.get().is_none()).count();
        missing * Distances::most_bytes(self.space.rules(SearchDirection::Forward))
    }
}
