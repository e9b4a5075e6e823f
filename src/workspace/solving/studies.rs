//! Starts, keeps and forgets the studies of a puzzle: its repairs, its what-if map and its difficulty.

use std::mem;
use std::rc::Rc;

use super::Solving;
use super::goal::{Goal, Study};
use super::job::Claim;
use super::tracked::Studied;
use crate::design::Findings;
use crate::ide::PuzzleId;
use crate::workspace::Moment;
use crate::workspace::durations::BEFORE_ESTIMATES;

impl Solving {
    /// Starts a study ahead of all other work, unless it has ended.
    pub fn study(&mut self, puzzle: PuzzleId, study: Study) {
        let claim = self.new_focus();
        self.claim_study(puzzle, study, claim);
    }

    /// Has a level's difficulty estimated once the editor is quiet, so that a hover finds it ready.
    pub fn estimate_later(&mut self, puzzle: PuzzleId, now: Moment) {
        if self.studied(puzzle, Study::Difficulty).is_none() {
            self.to_estimate.retain(|&other| other != puzzle && self.tracked.contains_key(&other));
            self.to_estimate.push(puzzle);
            self.estimates_due_at = Some(now + BEFORE_ESTIMATES);
        }
    }

    /// Starts the estimates that were put off, once they are due. They go behind all other work.
    pub fn start_due_estimates(&mut self, now: Moment) {
        if self.estimates_due_at.take_if(|due| *due <= now).is_some() {
            for puzzle in mem::take(&mut self.to_estimate) {
                self.claim_study(puzzle, Study::Difficulty, Claim::Shared(Rc::default()));
            }
        }
    }

    /// `None` if the study has not been started, or has been forgotten since.
    pub fn studied(&self, puzzle: PuzzleId, study: Study) -> Option<&Studied> {
        self.tracked.get(&puzzle)?.studies.iter().find(|studied| studied.study == study)
    }

    /// Drops every study of a puzzle, since they all rest on its verdict.
    pub(super) fn forget_studies(&mut self, puzzle: PuzzleId) {
        let Some(tracked) = self.tracked.get_mut(&puzzle) else { return };
        for job in tracked.studies.drain(..).filter_map(|studied| studied.job) {
            self.queue.remove(job);
        }
    }

    fn claim_study(&mut self, puzzle: PuzzleId, study: Study, claim: Claim) {
        let Some(tracked) = self.tracked.get_mut(&puzzle) else { return };
        match tracked.studied(study).map(|studied| studied.job) {
            Some(Some(job)) => self.queue.change(job, |job| job.add_claim(claim)),
            Some(None) => {}
            None => {
                let job = Some(self.queue.add(&tracked.puzzle, Goal::Study(study), claim));
                tracked.studies.push(Studied { study, job, findings: Findings::default() });
            }
        }
    }
}
