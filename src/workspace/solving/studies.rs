//! Starts, keeps and forgets the studies of a puzzle: its repairs, its what-if map and its difficulty.

use std::rc::Rc;
use std::sync::Arc;

use super::Solving;
use super::goal::{Goal, Study};
use super::job::Claim;
use super::tracked::Studied;
use crate::design::Findings;
use crate::ide::{Puzzle, PuzzleId};

impl Solving {
    /// Starts a study ahead of all other work, unless it has ended.
    pub fn study(&mut self, puzzle: &Arc<Puzzle>, study: Study) {
        let claim = self.new_focus();
        self.claim_study(puzzle, study, claim);
    }

    /// Estimates a level's difficulty when there is nothing else to do, so that a hover finds it ready.
    pub fn estimate_at_leisure(&mut self, puzzle: &Arc<Puzzle>) {
        self.claim_study(puzzle, Study::Difficulty, Claim::Shared(Rc::default()));
    }

    /// `None` if the study has not been started, or has been forgotten since.
    pub fn studied(&self, puzzle: PuzzleId, study: Study) -> Option<&Studied> {
        self.tracked.get(&puzzle)?.studies.iter().find(|studied| studied.study == study)
    }

    /// They all rest on the verdict.
    pub(super) fn forget_studies(&mut self, puzzle: PuzzleId) {
        let Some(tracked) = self.tracked.get_mut(&puzzle) else { return };
        for job in tracked.studies.drain(..).filter_map(|studied| studied.job) {
            self.queue.remove(job);
        }
    }

    fn claim_study(&mut self, puzzle: &Arc<Puzzle>, study: Study, claim: Claim) {
        let Some(tracked) = self.tracked.get_mut(&puzzle.id) else { return };
        match tracked.studied(study).map(|studied| studied.job) {
            Some(Some(job)) => self.queue.change(job, |job| job.add_claim(claim)),
            Some(None) => {}
            None => {
                let job = Some(self.queue.add(puzzle, Goal::Study(study), claim));
                tracked.studies.push(Studied { study, job, findings: Findings::default() });
            }
        }
    }
}
