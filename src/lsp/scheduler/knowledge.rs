//! Where the scheduler looks before it searches, and keeps what it finds.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};

use crate::cache::Cache;
use crate::ide::Puzzle;
use crate::solver::{Archive, BoardFacts, Known, Objective, ProofStore};

pub struct Knowledge {
    proofs: Arc<ProofStore>,
    /// `None` for a user without a home folder.
    cache: Option<Cache>,
    uses_cache: AtomicBool,
}

impl Knowledge {
    /// The cache stays unused until the settings are known.
    pub fn new(proofs: Arc<ProofStore>) -> Self {
        let chosen =
            env::var_os("SOKO_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder =
            chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("soko")));
        Self { proofs, cache: folder.map(Cache::new), uses_cache: AtomicBool::new(false) }
    }

    pub fn use_cache(&self, uses_cache: bool) {
        self.uses_cache.store(uses_cache, Relaxed);
    }

    /// What is known of a board, with what carries over from earlier ones until that is enough.
    pub fn recall(&self, facts: &BoardFacts, mut known: Known, objective: Objective) -> Known {
        if !known.meets(objective) {
            known = self.proofs.recall(facts, known);
        }
        match self.cache_for(facts) {
            Some(cache) if !known.meets(objective) => cache.recall(facts, known),
            _ => known,
        }
    }

    /// Puzzles keep the memory up to date by themselves. One whose proofs refuted each other
    /// takes them out of the cache.
    pub fn save(&self, puzzle: &Puzzle) {
        let Some(cache) = self.cache_for(&puzzle.facts) else { return };
        match puzzle.trusted() {
            Some(known) => cache.remember(&puzzle.facts, known),
            None if puzzle.progress().known.is_some() => cache.forget(&puzzle.facts),
            None => {}
        }
    }

    /// A lone box is solved faster than a file is read.
    fn cache_for(&self, facts: &BoardFacts) -> Option<&Cache> {
        self.cache.as_ref().filter(|_| self.uses_cache.load(Relaxed) && facts.has_several_boxes())
    }
}
