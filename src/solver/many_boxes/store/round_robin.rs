//! Several queues that take turns.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::BucketQueue;

/// A queue for each class of items, so that a class that only looks good cannot use up the time.
pub struct RoundRobin<C, P, T> {
    /// None of them is empty.
    queues: BTreeMap<C, BucketQueue<P, T>>,
    current: Option<C>,
}

impl<C: Ord + Copy, P: Ord + Copy, T: Copy> RoundRobin<C, P, T> {
    pub fn new() -> Self {
        Self { queues: BTreeMap::new(), current: None }
    }

    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.queues.values().map(|queue| queue.bytes() + 2 * size_of_val(queue)).sum()
    }

    pub fn push(&mut self, class: C, priority: P, item: T) {
        self.queues.entry(class).or_insert_with(BucketQueue::new).push(priority, item);
    }

    /// Gives the turn to the next class.
    pub fn rotate(&mut self) {
        let after = |class| self.queues.range((Excluded(class), Unbounded)).next();
        let next = self.current.and_then(after).or(self.queues.first_key_value());
        self.current = next.map(|(&class, _)| class);
    }

    /// The first item of the class whose turn it is, unless that has run out.
    pub fn pop(&mut self) -> Option<(P, T)> {
        let class = self.current?;
        let queue = self.queues.get_mut(&class)?;
        let first = queue.pop();
        if queue.lowest().is_none() {
            self.queues.remove(&class);
        }
        first
    }
}
