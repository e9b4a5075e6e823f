//! The cheapest way to give each box a goal of its own, which no solution can beat.

use std::hint::select_unpredictable;

use super::{BoxState, Distances, UNREACHABLE};
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Position};

const NOBODY: usize = usize::MAX;
const FAR: i32 = 1 << 29;

/// The Hungarian method, kept up to date from one position to the next.
///
/// Each goal has a price, and each box holds a goal for which its distance plus the price is least.
/// Only the boxes that have moved since the last position need to choose again.
pub struct Matching<const N: usize> {
    boxes: Bitboard<N>,
    /// For each cell that has a box, its place in `assignments`.
    assignment_at: Vec<u16>,
    assignments: Vec<Assignment>,
    prices: Vec<i32>,
    holders: Vec<usize>,
    /// While a box chooses: the least cost of getting each goal, and through which box.
    open_offers: Vec<Offer>,
    final_offers: Vec<Offer>,
    rows_read: u64,
}

#[derive(Clone, Copy)]
struct Assignment {
    state: BoxState,
    target: usize,
}

#[derive(Clone, Copy)]
struct Offer {
    target: u16,
    price: i32,
    is_held: bool,
    cost: i32,
    owner: u16,
}

#[inline]
fn cost(distance: u16, price: i32) -> i32 {
    if distance == UNREACHABLE { FAR } else { i32::from(distance) + price }
}

impl<const N: usize> Matching<N> {
    pub fn new(boxes: Bitboard<N>) -> Self {
        let count = boxes.len();
        let mut assignment_at = vec![0; Bitboard::<N>::CAPACITY];
        boxes.into_iter().zip(0..).for_each(|(cell, owner)| assignment_at[cell] = owner);
        Self {
            boxes,
            assignment_at,
            assignments: vec![Assignment { state: NOBODY, target: NOBODY }; count],
            prices: vec![0; count],
            holders: vec![NOBODY; count],
            open_offers: Vec::with_capacity(count),
            final_offers: Vec::with_capacity(count),
            rows_read: 0,
        }
    }

    /// The least total distance in this position. `None`: some box is left without a goal.
    pub fn solve(&mut self, distances: &Distances<N>, position: &Position<N>) -> Option<usize> {
        self.follow(distances, position);
        let mut total = 0;
        for owner in 0..self.assignments.len() {
            if self.assignments[owner].target == NOBODY {
                self.choose(distances, owner)?;
            }
        }
        for owner in &self.assignments {
            total += usize::from(distances.from(owner.state)[owner.target]);
        }
        Some(total)
    }

    /// Takes the goal from each box whose spot has changed.
    fn follow(&mut self, distances: &Distances<N>, position: &Position<N>) {
        let (left, arrived) = (self.boxes - position.boxes, position.boxes - self.boxes);
        for (from, to) in left.into_iter().zip(arrived) {
            self.assignment_at[to] = self.assignment_at[from];
        }
        let mut unsure = arrived | (position.boxes & distances.articulations);
        // Prices only rise, so they start afresh long before they could overflow.
        if self.assignments[0].state == NOBODY || self.prices.iter().any(|&price| price > FAR / 64)
        {
            *self = Self::new(position.boxes);
            // From these prices all a box's costs have one parity, which sharpens the estimates.
            self.prices.copy_from_slice(&distances.colours);
            unsure = position.boxes;
        }
        self.boxes = position.boxes;
        let player = position.player();
        for cell in unsure {
            let state = distances.state(cell, player);
            let owner = &mut self.assignments[usize::from(self.assignment_at[cell])];
            if owner.state != state {
                if let Some(holder) = self.holders.get_mut(owner.target) {
                    *holder = NOBODY;
                }
                *owner = Assignment { state, target: NOBODY };
            }
        }
    }

    /// Finds the box a goal by the cheapest chain of other boxes changing theirs.
    fn choose(&mut self, distances: &Distances<N>, chooser: usize) -> Option<()> {
        let unoffered = |(target, (&price, &holder))| Offer {
            target,
            price,
            is_held: holder != NOBODY,
            cost: FAR / 2,
            owner: 0,
        };
        self.open_offers.clear();
        self.open_offers.extend((0..).zip(self.prices.iter().zip(&self.holders)).map(unoffered));
        self.final_offers.clear();
        let (mut owner, mut base) = (chooser, 0);
        let total = loop {
            let offer = self.make_offers(distances, owner, base)?;
            self.final_offers.push(offer);
            if !offer.is_held {
                break offer.cost;
            }
            owner = self.holders[usize::from(offer.target)];
            let distance = distances.from(self.assignments[owner].state)[usize::from(offer.target)];
            base = offer.cost - cost(distance, offer.price);
        };
        // Each goal of the chain was offered through a box whose own goal became final before it.
        let mut wanted = self.final_offers.last()?.target.into();
        for offer in self.final_offers.iter().rev() {
            let (target, owner) = (usize::from(offer.target), usize::from(offer.owner));
            self.prices[target] += total - offer.cost;
            if target == wanted {
                self.holders[target] = owner;
                wanted = std::mem::replace(&mut self.assignments[owner].target, target);
            }
        }
        Some(())
    }

    /// Offers every open goal to this box, and returns the cheapest, a free one if there is a tie.
    fn make_offers(&mut self, distances: &Distances<N>, owner: usize, base: i32) -> Option<Offer> {
        self.rows_read += 1;
        let row = distances.from(self.assignments[owner].state);
        let mut best = (FAR, NOBODY);
        for (index, offer) in self.open_offers.iter_mut().enumerate() {
            let cost = base + cost(row[usize::from(offer.target)], offer.price);
            let is_better = cost < offer.cost;
            offer.owner = select_unpredictable(is_better, owner as u16, offer.owner);
            offer.cost = offer.cost.min(cost);
            let rank = 2 * offer.cost + i32::from(offer.is_held);
            best = select_unpredictable(rank < best.0, (rank, index), best);
        }
        (best.0 < FAR).then(|| self.open_offers.swap_remove(best.1))
    }

    pub fn prices(&self) -> &[i32] {
        &self.prices
    }

    /// About how many nanoseconds it has worked since it was last asked.
    pub fn ticks(&mut self) -> u64 {
        std::mem::take(&mut self.rows_read) * (15 + 3 * self.assignments.len() as u64)
    }

    /// What a box on this spot would pay for its best goal at the present prices.
    #[inline]
    pub fn least_cost(&self, distances: &Distances<N>, state: BoxState) -> Option<i32> {
        let costs = distances.from(state).iter().zip(&self.prices);
        let least = costs.fold(FAR, |least, (&distance, &price)| least.min(cost(distance, price)));
        (least < FAR).then_some(least)
    }

    /// The least that the total changes by if the box on this cell goes to that spot.
    #[inline]
    pub fn least_change(
        &self,
        distances: &Distances<N>,
        from: Cell,
        to: BoxState,
    ) -> Option<isize> {
        let Assignment { state, target } = self.assignments[usize::from(self.assignment_at[from])];
        let before = cost(distances.from(state)[target], self.prices[target]);
        Some((self.least_cost(distances, to)? - before) as isize)
    }

    /// The most that the total changes by if the box on this cell goes to that spot.
    #[inline]
    pub fn most_change(&self, distances: &Distances<N>, from: Cell, to: BoxState) -> isize {
        let Assignment { state, target } = self.assignments[usize::from(self.assignment_at[from])];
        distances.from(to)[target] as isize - distances.from(state)[target] as isize
    }
}
