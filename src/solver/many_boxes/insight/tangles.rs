//! Groups of boxes that are known to cost extra pushes, whatever the other boxes do.

use std::iter::successors;

use crate::solver::many_boxes::puzzle::{Bits, Cell, Position};
use crate::solver::many_boxes::store::Pile;

/// Pushes beyond the fixed part of a solution, as [`Tolls`](super::Tolls) counts them.
pub type Waste = u32;

/// The waste of boxes that can never all be on goals.
pub const HOPELESS: Waste = Waste::MAX;

/// The best sum of tangles is hard to find, so this many greedy ones are tried.
const SUMS_TRIED: usize = 4;
const NONE: u32 = u32::MAX;

/// Some of a position's boxes, which waste at least this much even with the rest taken away.
#[derive(Clone, Copy, Debug)]
pub struct Tangle<const N: usize> {
    pub boxes: Bits<N>,
    pub waste: Waste,
}

impl<const N: usize> Tangle<N> {
    /// The two together. They must share no box.
    pub fn plus(self, other: Self) -> Self {
        Self { boxes: self.boxes | other.boxes, waste: self.waste.saturating_add(other.waste) }
    }
}

/// Tangles in a trie of their cells, which finds all those that lie within a set of boxes.
pub struct Tangles<const N: usize> {
    /// The first few are the roots, one for each cell.
    branches: Pile<Branch>,
    entries: Pile<Entry<N>>,
    pending: Vec<u32>,
    found: Vec<(usize, Tangle<N>)>,
}

#[derive(Clone, Copy)]
struct Branch {
    cell: u16,
    first_child: u32,
    sibling: u32,
    first_entry: u32,
}

struct Entry<const N: usize> {
    tangle: Tangle<N>,
    /// Where the player has to be.
    region: Bits<N>,
    next: u32,
}

impl Branch {
    fn new(cell: Cell, sibling: u32) -> Self {
        Self { cell: cell as u16, first_child: NONE, sibling, first_entry: NONE }
    }
}

/// The items of a linked list.
fn chain(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let item = |link| (link != NONE).then_some(link);
    successors(item(first), move |&link| item(next(link)))
}

impl<const N: usize> Tangles<N> {
    pub fn new() -> Self {
        Self { branches: Pile::new(), entries: Pile::new(), pending: Vec::new(), found: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.entries.bytes()
    }

    /// Notes a tangle that holds with the player anywhere in the region.
    pub fn add(&mut self, tangle: Tangle<N>, region: Bits<N>) {
        for root in self.branches.len()..Bits::<N>::CAPACITY {
            self.branches.push(Branch::new(root, NONE));
        }
        let mut cells = tangle.boxes.into_iter();
        let root = cells.next().expect("a tangle has a box") as u32;
        let leaf = cells.fold(root, |branch, cell| self.child(branch, cell));
        let next = self.branches[leaf].first_entry;
        let is_same = |&entry: &u32| self.entries[entry].region == region;
        let same = chain(next, |entry| self.entries[entry].next).find(is_same);
        match same.map(|entry| &mut self.entries[entry].tangle) {
            Some(known) => known.waste = known.waste.max(tangle.waste),
            None => {
                self.branches[leaf].first_entry = self.entries.push(Entry { tangle, region, next })
            }
        }
    }

    fn child(&mut self, parent: u32, cell: Cell) -> u32 {
        let first = self.branches[parent].first_child;
        let is_for_cell = |&child: &u32| usize::from(self.branches[child].cell) == cell;
        let known = chain(first, |child| self.branches[child].sibling).find(is_for_cell);
        known.unwrap_or_else(|| {
            self.branches[parent].first_child = self.branches.push(Branch::new(cell, first));
            self.branches[parent].first_child
        })
    }

    /// A sum of known tangles in the position: a small one over the budget, or else the greatest.
    ///
    /// Adds the branches that it looks at to `work`.
    pub fn within(&mut self, position: &Position<N>, budget: Waste, work: &mut u64) -> Tangle<N> {
        self.find_all(position, work);
        let over_budget = self.found.iter().filter(|(_, tangle)| tangle.waste > budget);
        if let Some(&(_, smallest)) = over_budget.min_by_key(|(size, _)| size) {
            return smallest;
        }
        self.found.sort_unstable_by(|(size_a, a), (size_b, b)| {
            (size_a * b.waste as usize).cmp(&(size_b * a.waste as usize))
        });
        let mut best = Tangle { boxes: Bits::EMPTY, waste: 0 };
        for &(_, mut sum) in self.found.iter().take(SUMS_TRIED) {
            for &(_, tangle) in &self.found {
                if !tangle.boxes.meets(sum.boxes) {
                    sum = sum.plus(tangle);
                    if sum.waste > budget {
                        return sum;
                    }
                }
            }
            best = if sum.waste > best.waste { sum } else { best };
        }
        best
    }

    fn find_all(&mut self, position: &Position<N>, work: &mut u64) {
        let Self { branches, entries, pending, found } = self;
        let player = position.player();
        found.clear();
        if branches.len() > 0 {
            pending.extend(position.boxes.into_iter().map(|cell| cell as u32));
        }
        while let Some(branch) = pending.pop() {
            for entry in chain(branches[branch].first_entry, |entry| entries[entry].next) {
                let Entry { tangle, region, .. } = &entries[entry];
                if region.contains(player) {
                    found.push((tangle.boxes.len(), *tangle));
                }
            }
            for child in chain(branches[branch].first_child, |child| branches[child].sibling) {
                *work += 1;
                if position.boxes.contains(branches[child].cell.into()) {
                    pending.push(child);
                }
            }
        }
    }
}
