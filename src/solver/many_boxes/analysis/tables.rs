//! A state space and the tables that its engines share. Each is made when first used.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{ConflictProver, DeadlockStore, Distances, Game, Lead, Potential, Pricing, Split};
use crate::solver::many_boxes::state_space::{Bitboard, SearchDirection, StateSpace};

pub struct Tables<const N: usize> {
    pub space: StateSpace<N>,
    pub deadlocks: Arc<DeadlockStore<N>>,
    /// The splits that have the best bounds so far, the best first.
    pub leads: Mutex<Vec<Lead<N>>>,
    distances: [OnceLock<Distances<N>>; 2],
    potentials: OnceLock<Option<[Arc<Potential>; 3]>>,
    unsplit: OnceLock<Option<Arc<Split<N>>>>,
}

impl<const N: usize> Tables<N> {
    pub fn new(space: StateSpace<N>) -> Self {
        Self {
            space,
            deadlocks: Arc::default(),
            leads: Mutex::default(),
            distances: Default::default(),
            potentials: OnceLock::new(),
            unsplit: OnceLock::new(),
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

    /// For looking up box states, which both directions number alike.
    #[inline]
    pub fn states(&self) -> &Distances<N> {
        self.distances(SearchDirection::Forward)
    }

    /// `None`: the boxes cannot all have a target.
    pub fn potential(&self, pricing: Pricing) -> Option<&Arc<Potential>> {
        let potentials = self.potentials.get_or_init(|| {
            let games = SearchDirection::BOTH
                .map(|direction| (self.space.rules(direction), self.distances(direction)));
            Some(Potential::all(games)?.map(Arc::new))
        });
        Some(&potentials.as_ref()?[pricing as usize])
    }

    /// A new split, with no conflict known.
    pub fn split(&self, potential: Arc<Potential>, zone: Bitboard<N>) -> Split<N> {
        Split::new(&self.space, self.states(), potential, zone)
    }

    /// The split with an empty zone, whose forward game counts every push. It collects the deadlocks
    /// that any forward game finds.
    pub fn unsplit(&self) -> Option<&Arc<Split<N>>> {
        let make = |potential| Arc::new(self.split(Arc::clone(potential), Bitboard::EMPTY));
        self.unsplit.get_or_init(|| self.potential(Pricing::Targets).map(make)).as_ref()
    }

    /// One game of a split, which shares its deadlocks.
    pub fn game<'a>(&'a self, split: &'a Split<N>, direction: SearchDirection) -> Game<'a, N> {
        let collector = self.unsplit().filter(|unsplit| !std::ptr::eq(&***unsplit, split));
        let shared_deadlocks = collector
            .filter(|_| direction == SearchDirection::Forward)
            .map(|unsplit| unsplit.conflicts(direction));
        Game { shared_deadlocks, ..split.game(&self.space, direction) }
    }

    /// A new prover, which shares its corral deadlocks.
    pub fn prover(&self) -> ConflictProver<N> {
        ConflictProver::new(&self.space.grid, &self.deadlocks)
    }

    /// Whether this split's bytes are among [`Self::bytes`].
    pub fn holds(&self, split: &Arc<Split<N>>) -> bool {
        self.unsplit
            .get()
            .and_then(Option::as_ref)
            .is_some_and(|unsplit| Arc::ptr_eq(unsplit, split))
    }

    pub fn bytes(&self) -> usize {
        let distances = self.distances.iter().filter_map(OnceLock::get).map(Distances::bytes);
        let unsplit = self.unsplit.get().and_then(Option::as_ref).map(|split| split.bytes());
        self.deadlocks.bytes() + distances.chain(unsplit).sum::<usize>()
    }

    /// The most that the distances not yet measured can take.
    pub fn bytes_to_come(&self) -> usize {
        let missing = self.distances.iter().filter(|table| table.get().is_none()).count();
        missing * Distances::most_bytes(self.space.rules(SearchDirection::Forward))
    }
}
