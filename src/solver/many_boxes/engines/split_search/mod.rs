//! The lower bound from a [`Split`], and the search for a zone and a potential that make it high.
//!
//! It tries a few splits briefly. From then on it divides its time between going on with the most
//! promising, and trying others that differ a little from those it has.

mod contender;
mod field;
mod game_search;
mod probes;
mod trimmer;
mod variation;

use std::cmp::Reverse;
use std::sync::Arc;

use self::contender::Contender;
use self::field::Field;
use self::game_search::Stage;
use self::trimmer::Trimmer;
use self::variation::{Variation, first_splits};
use super::{Engine, Outlook};
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{
    Potential, Pricing, Split, Tables, Total, UNFINISHABLE, pushes_for,
};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::random::Random;
use crate::solver::many_boxes::state_space::Bitboard;
use crate::solver::many_boxes::state_space::SearchDirection::{Backward, Forward};
use crate::solver::many_boxes::ticks::Ticks;

/// How long one contender runs before the next is chosen.
const STINT: Ticks = 2_000_000;
/// Whether a new split is any good shows so many times sooner once its boxes get through.
const HASTE: u64 = 8;

pub struct SplitSearch<const N: usize> {
    tables: Arc<Tables<N>>,
    /// The splits to begin with, the next last.
    first_splits: Vec<(Pricing, Bitboard<N>)>,
    field: Field<N>,
    work: Option<Work<N>>,
    /// The time on new splits, and on going on with old ones.
    exploring: Ticks,
    deepening: Ticks,
    best: Total,
    /// Its time when the best total last rose.
    last_rise: Ticks,
    random: Random,
    nodes: u64,
}

enum Work<const N: usize> {
    Stint(Box<Stint<N>>),
    Trimming(Box<Trimmer<N>>),
}

struct Stint<const N: usize> {
    contender: Contender<N>,
    is_first: bool,
    ticks_left: Ticks,
}

impl<const N: usize> SplitSearch<N> {
    /// It goes on from the leads of any earlier search.
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        let mut field = Field::default();
        let leads = tables.leads.lock().clone();
        field.contenders.extend(leads.into_iter().map(|lead| Contender::new(&tables, lead.split)));
        Self {
            first_splits: first_splits(&tables),
            field,
            work: None,
            exploring: 0,
            deepening: 0,
            best: 0,
            last_rise: 0,
            random: Random::new(7),
            nodes: 0,
            tables,
        }
    }

    fn choose_work(&mut self) -> Ticks {
        if let Some((pricing, zone)) = self.first_splits.pop() {
            let Some(potential) = self.tables.potential(pricing) else {
                self.best = UNFINISHABLE;
                return 0;
            };
            return self.try_split(Arc::clone(potential), zone);
        }
        // How many times as long it spends on old splits as on new ones.
        let ratio = match self.field.favourite() {
            None => 1,
            Some(_) if self.field.favourites == 1 => 32,
            Some(_) => 2,
        };
        if ratio * self.exploring > self.deepening
            && let Some(contender) = self.field.take_unfinished(&mut self.random)
        {
            let stint = Stint { contender, is_first: false, ticks_left: STINT };
            self.work = Some(Work::Stint(stint.into()));
            return 0;
        }
        let parent = self.field.parent(&mut self.random);
        match variation::of(&self.tables, parent, self.exploring / 4, &mut self.random) {
            Variation::Split(potential, zone) => self.try_split(potential, zone),
            Variation::Trimmed(trimmer) => {
                self.work = Some(Work::Trimming(trimmer));
                0
            }
        }
    }

    /// Starts a split's first stint, unless it has that split already.
    fn try_split(&mut self, potential: Arc<Potential>, zone: Bitboard<N>) -> Ticks {
        let ticks = Split::ticks(self.tables.states());
        self.exploring += ticks;
        let is_same =
            |split: &Split<N>| split.zone == zone && Arc::ptr_eq(&split.potential, &potential);
        if !self.field.contenders.iter().any(|contender| is_same(&contender.split)) {
            let unsplit = self.tables.unsplit().filter(|split| is_same(split)).cloned();
            let split = unsplit.unwrap_or_else(|| self.tables.split(potential, zone).into());
            let contender = Contender::new(&self.tables, split);
            let stint = Stint { contender, is_first: true, ticks_left: STINT + self.patience() };
            self.work = Some(Work::Stint(stint.into()));
        }
        ticks
    }

    /// A new split needs about as long to show its total as the best that has got through did.
    fn patience(&self) -> Ticks {
        let through =
            self.field.contenders.iter().find(|contender| contender.stage() != Stage::Open);
        through.map_or(0, |contender| (2 * contender.time_to_total()).min(self.deepening / 8))
    }

    fn step_trimmer(&mut self, mut trimmer: Box<Trimmer<N>>) -> Ticks {
        if trimmer.is_done() {
            return self.try_split(trimmer.potential, trimmer.zone);
        }
        let ticks = trimmer.step(&self.tables);
        self.exploring += ticks;
        self.work = Some(Work::Trimming(trimmer));
        ticks
    }

    fn step_stint(&mut self, mut stint: Box<Stint<N>>, bounds: &mut Bounds) -> Ticks {
        let contender = &mut stint.contender;
        let ticks = contender.step(&self.tables, bounds);
        let haste = if stint.is_first && contender.stage() != Stage::Open { HASTE } else { 1 };
        stint.ticks_left = stint.ticks_left.saturating_sub(haste * ticks);
        if stint.is_first {
            self.exploring += ticks;
        } else {
            self.deepening += ticks;
        }
        let has_risen = contender.total() > self.best;
        if has_risen {
            self.best = contender.total();
            self.last_rise = self.exploring + self.deepening;
        }
        let is_over = stint.ticks_left == 0 || contender.stage() == Stage::Finished;
        if is_over {
            self.end_stint(stint.contender);
        } else {
            self.work = Some(Work::Stint(stint));
        }
        if is_over || has_risen {
            self.publish_leads();
        }
        ticks
    }

    /// A first split whose zone is the whole board is trimmed to what its backward game needs.
    fn end_stint(&mut self, contender: Contender<N>) {
        let split = &contender.split;
        let rules = self.tables.space.rules(Forward);
        if !self.first_splits.is_empty() && split.zone == rules.live {
            let game = contender.game(Backward);
            let trimmer = Trimmer::new(&self.tables, split, game, rules.targets, 4 * STINT);
            self.work = Some(Work::Trimming(trimmer.into()));
        }
        self.field.admit(contender);
    }

    /// The contenders of the field, and the one that is having its stint.
    fn contenders(&self) -> impl Iterator<Item = &Contender<N>> {
        let running = match &self.work {
            Some(Work::Stint(stint)) => Some(&stint.contender),
            _ => None,
        };
        self.field.contenders.iter().chain(running)
    }

    fn publish_leads(&self) {
        let mut leads: Vec<_> = self.contenders().map(Contender::lead).collect();
        leads.sort_by_key(|lead| Reverse(lead.total()));
        *self.tables.leads.lock() = leads;
    }
}

impl<const N: usize> Engine for SplitSearch<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let ticks = match self.work.take() {
            None => self.choose_work(),
            Some(Work::Stint(stint)) => self.step_stint(stint, bounds),
            Some(Work::Trimming(trimmer)) => self.step_trimmer(trimmer),
        };
        self.nodes += 1;
        bounds.raise(self.own_lower_bound());
        ticks
    }

    fn own_lower_bound(&self) -> usize {
        pushes_for(self.best)
    }

    fn outlook(&self) -> Option<Outlook> {
        let spent = self.exploring + self.deepening;
        let has_first_favourite =
            self.field.favourites == 1 && self.contenders().any(|contender| contender.is_favourite);
        let has_risen_lately = spent - self.last_rise < self.last_rise / 2 + 10 * STINT;
        let best_is_open = self
            .contenders()
            .max_by_key(|contender| (contender.total(), contender.stage()))
            .is_some_and(|contender| contender.stage() == Stage::Open);
        Some(match has_first_favourite {
            true if has_risen_lately && best_is_open => Outlook::Rising,
            true => Outlook::Open,
            false if !self.first_splits.is_empty() => Outlook::Open,
            false => Outlook::Settled,
        })
    }

    fn effort(&self) -> Effort {
        let bytes = match &self.work {
            Some(Work::Trimming(trimmer)) => trimmer.bytes(),
            _ => 0,
        };
        let contenders = self.contenders().map(|contender| contender.effort(&self.tables));
        let held: Effort = contenders.chain([Effort { bytes, ..Effort::default() }]).sum();
        Effort { nodes: self.nodes, ..held }
    }

    /// The bound that a contender has proved stays, but not its certificate.
    fn shed_memory(&mut self) -> bool {
        if let Some(Work::Stint(stint)) = self.work.take() {
            self.field.admit(stint.contender);
        }
        let contenders = &mut self.field.contenders;
        let sizes = contenders.iter().map(|contender| contender.effort(&self.tables).bytes);
        let Some((largest, _)) = sizes.enumerate().max_by_key(|&(_, bytes)| bytes) else {
            return false;
        };
        contenders.remove(largest);
        if contenders.is_empty() {
            self.first_splits = first_splits(&self.tables);
        }
        self.publish_leads();
        true
    }

    fn bytes_to_come(&self) -> usize {
        self.tables.bytes_to_come()
    }
}
