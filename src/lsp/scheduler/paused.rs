//! Searches between their slices, and the memory that they hold.

use std::thread;

use rustc_hash::FxHashMap;

use super::job::JobId;
use crate::solver::{MIB, Search};

#[derive(Default)]
pub struct Paused {
    searches: FxHashMap<JobId, Search>,
    bytes: usize,
}

impl Paused {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn bytes_of(&self, id: JobId) -> usize {
        self.searches.get(&id).map_or(0, Search::bytes)
    }

    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        self.searches.keys().copied()
    }

    pub fn put(&mut self, id: JobId, search: Search) {
        self.bytes += search.bytes();
        self.searches.insert(id, search);
    }

    pub fn take(&mut self, id: JobId) -> Option<Search> {
        self.bytes -= self.bytes_of(id);
        self.searches.remove(&id)
    }

    /// Freeing a large search takes milliseconds, for which the queue must not stay locked.
    pub fn discard(&mut self, id: JobId) {
        if let Some(search) = self.take(id).filter(|search| search.bytes() > 4 * MIB) {
            thread::spawn(move || drop(search));
        }
    }
}
