//! Somewhere to keep what is known: the editor's proof store, or a cache on disk.

use std::sync::Arc;

use super::Record;
use crate::solver::{BoardFacts, Known};

pub trait Archive: Send + Sync {
    /// What is known of a record's board: its own, and what carries over from the boards kept here.
    fn look_up(&self, record: &Record) -> Known;

    fn put(&self, record: Record);

    /// Drops all that could have given a record's board a bound, and perhaps more.
    fn purge(&self, record: &Record);

    /// [`Self::look_up`], for a board with its decoration.
    fn recall(&self, facts: &BoardFacts, known: Known) -> Known {
        match facts.without_decoration() {
            Some(board) => self.look_up(&Record::new(Arc::clone(board), Arc::new(known))),
            None => known,
        }
    }

    /// [`Self::put`], for a board with its decoration.
    fn remember(&self, facts: &BoardFacts, known: Arc<Known>) {
        if let Some(board) = facts.without_decoration() {
            self.put(Record::new(Arc::clone(board), known));
        }
    }

    /// [`Self::purge`], for a board with its decoration, after its bounds have crossed.
    fn forget(&self, facts: &BoardFacts) {
        if let Some(board) = facts.without_decoration() {
            self.purge(&Record::new(Arc::clone(board), Arc::default()));
        }
    }
}
