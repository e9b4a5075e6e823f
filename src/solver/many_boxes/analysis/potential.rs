//! A potential: a number for each box state, which no push lowers by more than it costs.
//!
//! A push's penalty is its cost less the fall in potential. So a solution's length is the fall from its
//! start to its end, plus the penalties of its pushes. Unlike a matching this is a sum over the boxes,
//! and the penalties of separate groups add up.
//!
//! ```text
//! ......    The potential is the distance to the target. A push to the right lowers it by one push
//! S.B..T    and has no penalty. A push to the left would raise it by one, which is a penalty of two.
//! ......
//! ```

use super::{BoxState, Distances, Matching};
use crate::solver::many_boxes::state_space::{Position, Rules};

/// What a push costs. Potentials and penalties count half pushes, so that a mean of two is exact.
pub const PUSH: i32 = 2;

/// Which matching's dual prices a potential comes from. Any of them is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pricing {
    /// The pushes to the nearest target, with its price added.
    Targets,
    /// Halfway between the two others.
    Mean,
    /// The pushes from the nearest start, with its price added, taken negatively.
    Starts,
}

impl Pricing {
    pub const ALL: [Self; 3] = [Self::Targets, Self::Mean, Self::Starts];
}

pub struct Potential {
    values: Vec<Option<i32>>,
    pub is_nudged: bool,
}

impl Potential {
    /// One for each [`Pricing`], from the games forwards and backwards. `None`: the boxes cannot all
    /// have a target.
    pub fn all<const N: usize>(games: [(&Rules<N>, &Distances<N>); 2]) -> Option<[Self; 3]> {
        let [to_targets, to_starts] = games.map(|(rules, distances)| least_costs(rules, distances));
        let to_targets = to_targets?;
        let to_starts = to_starts?;
        Some([0, 1, 2].map(|weight| {
            let mix = |(&ahead, &behind): (&Option<i32>, &Option<i32>)| {
                Some((PUSH - weight) * ahead? - weight * behind?)
            };
            Self { values: to_targets.iter().zip(&to_starts).map(mix).collect(), is_nudged: false }
        }))
    }

    /// This potential with these states changed by so much. Others follow as far as they must, so that it stays a
    /// potential. This moves the price of a door, which the matching knows nothing of.
    pub fn nudged<const N: usize>(
        &self,
        forward: &Rules<N>,
        distances: &Distances<N>,
        states: impl Iterator<Item = BoxState>,
        change: i32,
    ) -> Self {
        let mut values = self.values.clone();
        states.for_each(|state| values[state] = self.values[state].map(|value| value + change));
        let pushes: Vec<_> =
            forward.lone_steps().map(|step| distances.states_of(forward, step)).collect();
        let mut is_valid = false;
        while !std::mem::replace(&mut is_valid, true) {
            for &(before, after) in &pushes {
                match values[before].zip(values[after]) {
                    Some((high, low)) if high - low > PUSH => {
                        is_valid = false;
                        if change > 0 {
                            values[after] = Some(high - PUSH);
                        } else {
                            values[before] = Some(low + PUSH);
                        }
                    }
                    _ => {}
                }
            }
        }
        Self { values, is_nudged: true }
    }

    /// `None`: no solution has a box in this state.
    #[inline]
    pub fn of(&self, state: BoxState) -> Option<i32> {
        self.values[state]
    }

    pub fn of_position<const N: usize>(
        &self,
        distances: &Distances<N>,
        position: &Position<N>,
    ) -> Option<i32> {
        distances.states_in(position).map(|state| self.of(state)).sum()
    }
}

/// For each state, its least sum of distance and price, at the prices of the cheapest start's matching.
fn least_costs<const N: usize>(
    rules: &Rules<N>,
    distances: &Distances<N>,
) -> Option<Vec<Option<i32>>> {
    let mut matching = Matching::new(rules.targets);
    let totals =
        rules.starts.iter().filter_map(|start| Some((matching.solve(distances, start)?, start)));
    let (_, cheapest) = totals.min_by_key(|&(total, _)| total)?;
    // The other starts have left their mark on the prices.
    let mut matching = Matching::new(rules.targets);
    matching.solve(distances, cheapest);
    Some((0..distances.state_count()).map(|state| matching.least_cost(distances, state)).collect())
}
