//! Makes a packing order from the way through of a split's far game.
//!
//! In a wider zone that way runs further from the targets, and so plans more. The widest is taken that
//! costs no more than the split's own.

use std::sync::Arc;

use super::tracer::{Traced, Tracer};
use crate::solver::many_boxes::analysis::{ConflictSearch, Lead, Split, Tables};
use crate::solver::many_boxes::engines::feature_space::other_orders::OtherOrders;
use crate::solver::many_boxes::engines::feature_space::packing_order::PackingOrder;
use crate::solver::many_boxes::engines::feature_space::waypoint::Waypoint;
use crate::solver::many_boxes::random::Random;
use crate::solver::many_boxes::state_space::{Bitboard, Position, SearchDirection};
use crate::solver::many_boxes::ticks::Ticks;

/// The time to get through in a wider zone, and in the split's own.
const FOR_A_WIDER_ZONE: Ticks = 3_000_000;
const FOR_THE_OWN_ZONE: Ticks = 30_000_000;
const FOR_TRACING: Ticks = 100_000_000;

pub struct Plan<const N: usize> {
    pub lead: Lead<N>,
    /// The direction of the search which is to follow the order.
    pub direction: SearchDirection,
    pub order: PackingOrder<N>,
    /// The position that the order leads to.
    pub far_end: Position<N>,
}

pub struct Planner<const N: usize> {
    lead: Lead<N>,
    /// The direction of the game that it plays.
    far: SearchDirection,
    is_strict: bool,
    /// Whether to take the boxes away one by one, which fixes their order.
    is_one_by_one: bool,
    /// The zones to try, the next last. `None` is the split's own.
    zones: Vec<Option<Bitboard<N>>>,
    draft: Option<Draft<N>>,
    /// Set when it is done: the plan, if it has found one.
    pub outcome: Option<Option<Plan<N>>>,
}

/// The work in one zone.
struct Draft<const N: usize> {
    split: Arc<Split<N>>,
    search: ConflictSearch<N>,
    ticks_left: Ticks,
    /// There is a tracer once the search is through.
    tracer: Option<Tracer<N>>,
}

impl<const N: usize> Planner<N> {
    pub fn new(
        tables: &Tables<N>,
        lead: Lead<N>,
        direction: SearchDirection,
        random: &mut Random,
    ) -> Self {
        let far = direction.opposite();
        let is_strict = lead.games[far as usize].is_finished && random.one_in(2);
        let mut zones = vec![None];
        if direction == SearchDirection::Forward && !is_strict {
            let grid = &tables.space.grid;
            let core = lead.split.zone | tables.space.rules(direction).targets;
            zones.extend([core, grid.near(core, 1), grid.near(core, 3), grid.floor].map(Some));
        }
        let is_one_by_one = random.one_in(5);
        Self { lead, far, is_strict, is_one_by_one, zones, draft: None, outcome: None }
    }

    pub fn step(&mut self, tables: &Arc<Tables<N>>, random: &mut Random) -> Ticks {
        let Some(Draft { split, search, ticks_left, tracer }) = &mut self.draft else {
            self.draft = self.next_draft(tables);
            if self.draft.is_none() {
                self.outcome = Some(None);
            }
            return Split::ticks(tables.states());
        };
        let game = tables.game(split, self.far).strict_if(self.is_strict);
        let Some(tracer) = tracer else {
            search.step(game);
            let ticks = search.prover.ticks();
            *ticks_left = ticks_left.saturating_sub(ticks);
            let costs_more = search.total() > self.lead.games[self.far as usize].total
                && !Arc::ptr_eq(split, &self.lead.split);
            match search.cheapest_start() {
                Some(start) if search.is_over() => {
                    *tracer = Some(Tracer::new(tables, game, start.position, start.penalty));
                    *ticks_left = FOR_TRACING;
                }
                Some(_) if *ticks_left > 0 && !costs_more => {}
                _ => self.draft = None,
            }
            return ticks;
        };
        let chooser = self.is_one_by_one.then_some(&mut *random);
        let traced = tracer.step(tables, game, &mut search.prover, chooser);
        let ticks = tracer.ticks() + search.prover.ticks();
        *ticks_left = ticks_left.saturating_sub(ticks);
        match traced {
            Traced::NotYet if *ticks_left > 0 => {}
            Traced::NotYet | Traced::Lost => self.draft = None,
            Traced::Whole(way) => {
                let split = Arc::clone(split);
                self.outcome = Some(Some(self.plan(tables, split, way, random)));
            }
        }
        ticks
    }

    fn next_draft(&mut self, tables: &Tables<N>) -> Option<Draft<N>> {
        let wider = self.zones.pop()?;
        let split = match wider {
            Some(zone) => Arc::new(tables.split(Arc::clone(&self.lead.split.potential), zone)),
            None => Arc::clone(&self.lead.split),
        };
        let mut search = ConflictSearch::new(tables, &split, self.far);
        let known = self.lead.games[self.far as usize].way_through.as_ref();
        if let Some(way) = known.filter(|_| wider.is_none() && !self.is_strict) {
            search.prover.adopt(way);
        }
        let ticks_left = if wider.is_some() { FOR_A_WIDER_ZONE } else { FOR_THE_OWN_ZONE };
        Some(Draft { split, search, ticks_left, tracer: None })
    }

    fn plan(
        &self,
        tables: &Arc<Tables<N>>,
        split: Arc<Split<N>>,
        way: Vec<Waypoint<N>>,
        random: &mut Random,
    ) -> Plan<N> {
        let direction = self.far.opposite();
        let far_end = way[0].position;
        let mut order = PackingOrder::undoing(tables.space.rules(direction), &way);
        if random.one_in(2) {
            order.allow(OtherOrders::new(tables, split, self.far, self.is_strict, way));
        }
        Plan { lead: self.lead.clone(), direction, order, far_end }
    }

    pub fn bytes(&self) -> usize {
        let Some(Draft { split, search, tracer, .. }) = &self.draft else { return 0 };
        let own_split = if Arc::ptr_eq(split, &self.lead.split) { 0 } else { split.bytes() };
        own_split + search.prover.effort().bytes + tracer.as_ref().map_or(0, Tracer::bytes)
    }
}
