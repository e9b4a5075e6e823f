//! The splits that are tried: a few to begin with, and then small changes to those that are kept.

use std::sync::Arc;

use super::contender::Contender;
use super::game_search::Stage;
use super::trimmer::Trimmer;
use crate::solver::many_boxes::analysis::{Potential, Pricing, Tables};
use crate::solver::many_boxes::random::Random;
use crate::solver::many_boxes::state_space::Bitboard;
use crate::solver::many_boxes::state_space::SearchDirection::{self, Forward};
use crate::solver::many_boxes::ticks::Ticks;

/// What a potential may be changed by, in half pushes.
const NUDGES: [i32; 8] = [-4, -2, -2, -1, 1, 2, 2, 4];

pub enum Variation<const N: usize> {
    Split(Arc<Potential>, Bitboard<N>),
    /// It takes some searching to find the zone.
    Trimmed(Box<Trimmer<N>>),
}

/// No zone, rings round the targets, and the whole board. The first to try is last.
pub fn first_splits<const N: usize>(tables: &Tables<N>) -> Vec<(Pricing, Bitboard<N>)> {
    let rules = tables.space.rules(Forward);
    let ring = |pricing, steps| (pricing, rules.grid.near(rules.targets, steps) & rules.live);
    let mut first_splits = vec![(Pricing::Targets, Bitboard::EMPTY)];
    first_splits.extend([2, 0, 4, 1].map(|steps| ring(Pricing::Mean, steps)));
    first_splits.extend(Pricing::ALL.map(|pricing| (pricing, rules.live)));
    first_splits.extend([3, 6].map(|steps| ring(Pricing::Mean, steps)));
    first_splits.extend([ring(Pricing::Targets, 2), ring(Pricing::Starts, 6)]);
    first_splits.reverse();
    first_splits
}

/// The parent's split with one thing changed. If that is by trimming, it may take so much time.
pub fn of<const N: usize>(
    tables: &Tables<N>,
    parent: &Contender<N>,
    for_trimming: Ticks,
    random: &mut Random,
) -> Variation<N> {
    let potential = Arc::clone(&parent.split.potential);
    let zone = parent.split.zone;
    match random.below(14) {
        0 => Variation::Trimmed(trimmer(tables, parent, for_trimming, random).into()),
        1 => {
            let other = tables.potential(Pricing::ALL[random.below(Pricing::ALL.len())]);
            Variation::Split(other.map_or(potential, Arc::clone), zone)
        }
        2..6 => {
            let rules = tables.space.rules(Forward);
            let states = tables.states();
            let patch =
                patch(tables, zone, random).into_iter().flat_map(|cell| states.states(cell));
            let change = NUDGES[random.below(NUDGES.len())];
            Variation::Split(potential.nudged(rules, states, patch, change).into(), zone)
        }
        6..10 => Variation::Split(potential, zone | patch(tables, zone, random)),
        _ => Variation::Split(potential, zone - patch(tables, zone, random)),
    }
}

/// A trimmer for a game that has got through, if there is one. It trims towards that game's start,
/// or anywhere.
fn trimmer<const N: usize>(
    tables: &Tables<N>,
    parent: &Contender<N>,
    time: Ticks,
    random: &mut Random,
) -> Trimmer<N> {
    let mut direction = SearchDirection::BOTH[random.below(2)];
    if parent.game(direction).stage() == Stage::Open {
        direction = direction.opposite();
    }
    let rules = tables.space.rules(direction);
    let anywhere = random.cell(rules.live).into_iter().collect();
    let core = if random.one_in(2) { rules.starts[0].boxes } else { anywhere };
    Trimmer::new(tables, &parent.split, parent.game(direction), core, time)
}

/// A few cells, mostly round one where a box leaves a game.
fn patch<const N: usize>(
    tables: &Tables<N>,
    zone: Bitboard<N>,
    random: &mut Random,
) -> Bitboard<N> {
    let rules = tables.space.rules(Forward);
    let grid = &rules.grid;
    let outside = rules.live - zone;
    let border = ((grid.around(zone) | rules.targets) & outside) | (grid.around(outside) & zone);
    let centres = if border.is_empty() || random.one_in(4) { rules.live } else { border };
    grid.near(random.cell(centres).into_iter().collect(), random.below(5)) & rules.live
}
