//! The matching bound: the least total distance with a target of its own for each box.
//!
//! ```text
//! SB.T..    The same target is nearest to both boxes, 2 and 3 pushes away. But one of them has to
//! .B....    take the other, so the bound is 7.
//! .....T
//! ```

use std::hint::select_unpredictable;

use super::{BoxState, Distances, UNREACHABLE};
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Position};
use crate::solver::many_boxes::ticks::Ticks;

const NOBODY: usize = usize::MAX;
const FAR: i32 = 1 << 29;

/// The Hungarian method, kept up to date from one position to the next.
///
/// Each target has a price, and each box holds a target for which its distance plus the price is least.
/// Only the boxes that have moved since the last position need to choose again.
pub struct Matching<const N: usize> {
    boxes: Bitboard<N>,
    /// For each cell that has a box, its slot in `assignments`.
    assignment_at: Vec<u16>,
    assignments: Vec<Assignment>,
    prices: Vec<i32>,
    /// For each target, the slot of the box that holds it.
    holders: Vec<usize>,
    /// While a box chooses: the least cost of getting each target, and through which box.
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
    slot: u16,
}

#[inline]
fn cost(distance: u16, price: i32) -> i32 {
    if distance == UNREACHABLE { FAR } else { i32::from(distance) + price }
}

impl<const N: usize> Matching<N> {
    pub fn new(boxes: Bitboard<N>) -> Self {
        let count = boxes.len();
        let mut assignment_at = vec![0; Bitboard::<N>::CAPACITY];
        boxes.into_iter().zip(0..).for_each(|(cell, slot)| assignment_at[cell] = slot);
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

    /// The least total distance in this position. `None`: some box is left without a target.
    pub fn solve(&mut self, distances: &Distances<N>, position: &Position<N>) -> Option<usize> {
        self.move_to(distances, position);
        let mut total = 0;
        for slot in 0..self.assignments.len() {
            if self.assignments[slot].target == NOBODY {
                self.choose(distances, slot)?;
            }
        }
        for &Assignment { state, target } in &self.assignments {
            total += usize::from(distances.row(state)[target]);
        }
        Some(total)
    }

    /// Takes the target from each box whose state has changed.
    fn move_to(&mut self, distances: &Distances<N>, position: &Position<N>) {
        let left = self.boxes - position.boxes;
        let arrived = position.boxes - self.boxes;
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
            let assignment = &mut self.assignments[usize::from(self.assignment_at[cell])];
            if assignment.state != state {
                if let Some(holder) = self.holders.get_mut(assignment.target) {
                    *holder = NOBODY;
                }
                *assignment = Assignment { state, target: NOBODY };
            }
        }
    }

    /// Finds the box a target by a shortest augmenting path, along which other boxes change theirs.
    fn choose(&mut self, distances: &Distances<N>, chooser: usize) -> Option<()> {
        let unoffered = |(target, (&price, &holder))| Offer {
            target,
            price,
            is_held: holder != NOBODY,
            cost: FAR / 2,
            slot: 0,
        };
        self.open_offers.clear();
        self.open_offers.extend((0..).zip(self.prices.iter().zip(&self.holders)).map(unoffered));
        self.final_offers.clear();
        let mut slot = chooser;
        let mut base = 0;
        let total = loop {
            let offer = self.make_offers(distances, slot, base)?;
            self.final_offers.push(offer);
            if !offer.is_held {
                break offer.cost;
            }
            slot = self.holders[usize::from(offer.target)];
            let distance = distances.row(self.assignments[slot].state)[usize::from(offer.target)];
            base = offer.cost - cost(distance, offer.price);
        };
        self.augment(total);
        Some(())
    }

    /// Hands each target of the path to its new box, and raises the prices so that each has its cheapest.
    fn augment(&mut self, total: i32) {
        // The path ends at the last offer, and each of its offers was made final after the one before.
        let mut wanted = self.final_offers[self.final_offers.len() - 1].target.into();
        for offer in self.final_offers.iter().rev() {
            let target = usize::from(offer.target);
            let slot = usize::from(offer.slot);
            self.prices[target] += total - offer.cost;
            if target == wanted {
                self.holders[target] = slot;
                wanted = std::mem::replace(&mut self.assignments[slot].target, target);
            }
        }
    }

    /// Offers every open target to this box, and returns the cheapest, a free one if there is a tie.
    fn make_offers(&mut self, distances: &Distances<N>, slot: usize, base: i32) -> Option<Offer> {
        self.rows_read += 1;
        let row = distances.row(self.assignments[slot].state);
        let mut best = (FAR, NOBODY);
        for (index, offer) in self.open_offers.iter_mut().enumerate() {
            let cost = base + cost(row[usize::from(offer.target)], offer.price);
            let is_better = cost < offer.cost;
            offer.slot = select_unpredictable(is_better, slot as u16, offer.slot);
            offer.cost = offer.cost.min(cost);
            let rank = 2 * offer.cost + i32::from(offer.is_held);
            best = select_unpredictable(rank < best.0, (rank, index), best);
        }
        (best.0 < FAR).then(|| self.open_offers.swap_remove(best.1))
    }

    pub fn bytes(&self) -> usize {
        let for_each_box = size_of::<(Assignment, i32, usize, [Offer; 2])>();
        size_of_val(&*self.assignment_at) + self.assignments.len() * for_each_box
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        std::mem::take(&mut self.rows_read) * (15 + 3 * self.assignments.len() as u64)
    }

    /// What a box in this state would pay for its best target at the present prices.
    #[inline]
    pub fn least_cost(&self, distances: &Distances<N>, state: BoxState) -> Option<i32> {
        let costs = distances.row(state).iter().zip(&self.prices);
        let least = costs.fold(FAR, |least, (&distance, &price)| least.min(cost(distance, price)));
        (least < FAR).then_some(least)
    }

    /// The least that the total changes by if the box on this cell goes to that state.
    #[inline]
    pub fn least_change(
        &self,
        distances: &Distances<N>,
        from: Cell,
        to: BoxState,
    ) -> Option<isize> {
        let Assignment { state, target } = self.assignments[usize::from(self.assignment_at[from])];
        let before = cost(distances.row(state)[target], self.prices[target]);
        Some((self.least_cost(distances, to)? - before) as isize)
    }

    /// The most that the total changes by if the box on this cell goes to that state.
    #[inline]
    pub fn most_change(&self, distances: &Distances<N>, from: Cell, to: BoxState) -> isize {
        let Assignment { state, target } = self.assignments[usize::from(self.assignment_at[from])];
        distances.row(to)[target] as isize - distances.row(state)[target] as isize
    }
}
