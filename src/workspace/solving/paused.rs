//! Jobs' engines between their slices, and the memory that they hold.

use std::collections::BTreeMap;

use super::job::JobId;
use super::slice::Engine;

#[derive(Default)]
pub struct Paused {
    /// Each engine comes with the bytes that it holds.
    engines: BTreeMap<JobId, (Engine, usize)>,
    bytes: usize,
    /// Freeing one can take milliseconds, so that is left to a task.
    pub discarded: Vec<Engine>,
}

impl Paused {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn bytes_of(&self, id: JobId) -> usize {
        self.engines.get(&id).map_or(0, |&(_, bytes)| bytes)
    }

    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        self.engines.keys().copied()
    }

    pub fn get(&self, id: JobId) -> Option<&Engine> {
        self.engines.get(&id).map(|(engine, _)| engine)
    }

    pub fn put(&mut self, id: JobId, engine: Engine) {
        let bytes = engine.bytes();
        self.bytes += bytes;
        self.engines.insert(id, (engine, bytes));
    }

    pub fn take(&mut self, id: JobId) -> Option<Engine> {
        let (engine, bytes) = self.engines.remove(&id)?;
        self.bytes -= bytes;
        Some(engine)
    }

    pub fn discard(&mut self, id: JobId) {
        let engine = self.take(id);
        self.discarded.extend(engine);
    }
}
