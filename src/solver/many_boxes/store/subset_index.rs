//! Finds, among many sets of cells, those that may lie within a given one.
//!
//! It is a burst trie. A set is filed under its first few cells, and a look-up follows only the branches
//! whose cells it has. Stepping to a branch costs as much as testing dozens of signatures, so a cell
//! gets a branch only once many sets would go there.

use super::ChunkedVec;
use crate::solver::many_boxes::state_space::{Bitboard, Cell};

/// Each time that a branch has gained so many sets, they are sorted by their next cells.
const BURST_EVERY: usize = 32;
const LEAST_FOR_A_BRANCH: usize = 12;

pub struct SubsetIndex<const N: usize> {
    /// Cells that most look-ups have. A set's other cells come first, since they cut it off sooner.
    common: Bitboard<N>,
    /// The root is the first.
    branches: ChunkedVec<Branch>,
    item_capacity: usize,
    pending: Vec<u32>,
}

#[derive(Default)]
struct Branch {
    /// The next cells, each with its branch.
    children: Vec<(u16, u32)>,
    /// The sets that have the cells which lead here, and no next cell that has a branch.
    signatures: Vec<u64>,
    numbers: Vec<u32>,
}

impl<const N: usize> SubsetIndex<N> {
    pub fn new(common: Bitboard<N>) -> Self {
        let mut branches = ChunkedVec::new();
        branches.push(Branch::default());
        Self { common, branches, item_capacity: 0, pending: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        // A list may be twice as long as what it holds.
        let children = 2 * self.branches.len() * size_of::<(u16, u32)>();
        self.branches.bytes()
            + children
            + self.item_capacity * (size_of::<u64>() + size_of::<u32>())
    }

    /// Numbers among which are those of all sets equal to this one.
    pub fn like(&self, set: Bitboard<N>) -> impl Iterator<Item = u32> {
        let Branch { signatures, numbers, .. } = &self.branches[self.home(set).0];
        let wanted = set.signature();
        signatures
            .iter()
            .zip(numbers)
            .filter(move |(found, _)| **found == wanted)
            .map(|(_, &number)| number)
    }

    /// `set_of` gives the set of any number that has been added, this one included.
    pub fn add(&mut self, number: u32, set_of: impl Fn(u32) -> Bitboard<N>) {
        let (branch, depth) = self.home(set_of(number));
        self.file(branch, number, set_of(number));
        if self.branches[branch].numbers.len().is_multiple_of(BURST_EVERY) {
            self.burst(branch, depth, set_of);
        }
    }

    /// Visits the number of every set within `cells`, and of a few others. Returns a measure of its time.
    #[inline]
    pub fn for_each_within(&mut self, cells: Bitboard<N>, mut visit: impl FnMut(u32)) -> u64 {
        let absent = !cells.signature();
        let mut work = 0;
        self.pending.push(0);
        while let Some(branch) = self.pending.pop() {
            let Branch { children, signatures, numbers } = &self.branches[branch];
            for (at, signature) in signatures.iter().enumerate() {
                if signature & absent == 0 {
                    visit(numbers[at]);
                }
            }
            let has_cell = |&&(cell, _): &&(u16, u32)| cells.contains(cell.into());
            self.pending.extend(children.iter().filter(has_cell).map(|&(_, child)| child));
            work += 8 + children.len() as u64 / 2 + signatures.len() as u64 / 4;
        }
        work
    }

    fn in_order(&self, set: Bitboard<N>) -> impl Iterator<Item = Cell> + use<N> {
        (set - self.common).into_iter().chain(set & self.common)
    }

    /// The branch where a set belongs, and how many cells lead there.
    fn home(&self, set: Bitboard<N>) -> (u32, usize) {
        let mut branch = 0;
        let mut depth = 0;
        for cell in self.in_order(set) {
            let children = &self.branches[branch].children;
            let Some(child) = children.iter().find(|child| usize::from(child.0) == cell) else {
                break;
            };
            branch = child.1;
            depth += 1;
        }
        (branch, depth)
    }

    fn file(&mut self, branch: u32, number: u32, set: Bitboard<N>) {
        let Branch { signatures, numbers, .. } = &mut self.branches[branch];
        self.item_capacity -= numbers.capacity();
        signatures.push(set.signature());
        numbers.push(number);
        self.item_capacity += numbers.capacity();
    }

    /// Gives a branch to each next cell that enough of this branch's sets have.
    fn burst(&mut self, branch: u32, depth: usize, set_of: impl Fn(u32) -> Bitboard<N>) {
        let numbers = std::mem::take(&mut self.branches[branch].numbers);
        self.branches[branch].signatures = Vec::new();
        self.item_capacity -= numbers.capacity();
        let with_next_cell = |number| (self.in_order(set_of(number)).nth(depth), number);
        let mut items: Vec<_> = numbers.into_iter().map(with_next_cell).collect();
        items.sort_unstable();
        for group in items.chunk_by(|a, b| a.0 == b.0) {
            let mut home = branch;
            if let Some(cell) = group[0].0.filter(|_| group.len() >= LEAST_FOR_A_BRANCH) {
                home = self.branches.push(Branch::default());
                self.branches[branch].children.push((cell as u16, home));
            }
            group.iter().for_each(|&(_, number)| self.file(home, number, set_of(number)));
        }
    }
}
