//! A priority queue for many items with few distinct priorities.

use std::collections::BTreeMap;

use super::chunked_vec::ChunkedVec;

const END: u32 = u32::MAX;

/// The lowest priority comes out first, and among equals the newest.
pub struct BucketQueue<P, T> {
    /// The top of a linked stack for each priority.
    stacks: BTreeMap<P, u32>,
    links: ChunkedVec<(T, u32)>,
    /// The top of the stack of unused links.
    spare: u32,
}

impl<P: Ord + Copy, T: Copy> BucketQueue<P, T> {
    pub fn new() -> Self {
        Self { stacks: BTreeMap::new(), links: ChunkedVec::new(), spare: END }
    }

    pub fn bytes(&self) -> usize {
        // The nodes of a B-tree are at least about half full.
        self.links.bytes() + self.stacks.len() * 3 * size_of::<(P, u32)>()
    }

    pub fn clear(&mut self) {
        self.stacks.clear();
        self.links.clear();
        self.spare = END;
    }

    pub fn push(&mut self, priority: P, item: T) {
        let top = self.stacks.entry(priority).or_insert(END);
        if self.spare == END {
            *top = self.links.push((item, *top));
        } else {
            let link = self.spare;
            self.spare = std::mem::replace(&mut self.links[link], (item, *top)).1;
            *top = link;
        }
    }

    pub fn lowest(&self) -> Option<P> {
        self.stacks.first_key_value().map(|(&priority, _)| priority)
    }

    pub fn pop(&mut self) -> Option<(P, T)> {
        let mut stack = self.stacks.first_entry()?;
        let priority = *stack.key();
        let top = *stack.get();
        let (item, below) = self.links[top];
        self.links[top].1 = std::mem::replace(&mut self.spare, top);
        if below == END {
            stack.remove();
        } else {
            stack.insert(below);
        }
        Some((priority, item))
    }
}
