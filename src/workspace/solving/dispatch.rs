//! Hands out looks and slices, takes in what they have found, and moves each job on or ends it.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::first_looks::{LookBatch, LookOrder, Looks};
use super::goal::Goal;
use super::job::JobId;
use super::slice::{Engine, Slice, SliceReport};
use super::{AidState, Chore, Solving};
use crate::ide::{Puzzle, PuzzleId};
use crate::solver::{Objective, Stop};

impl Solving {
    pub fn next_first_looks(&mut self) -> Option<LookBatch> {
        let held = |id| Some(Arc::clone(&self.tracked.get(&id)?.puzzle));
        let (objective, puzzles) = self.first_looks.next_batch(held)?;
        let proofs = Arc::clone(&self.puzzles.proofs);
        Some(LookBatch { puzzles, objective, proofs, cache: self.cache.clone() })
    }

    pub fn take_first_looks(&mut self, looks: Looks) {
        let Some(order) = self.first_looks.end_batch() else { return };
        for (puzzle, known) in looks {
            let Some(tracked) = self.tracked.get_mut(&puzzle) else { continue };
            tracked.awaited_look.take_if(|awaited| *awaited == order.number);
            if let Some(known) = known {
                let proofs = [known].into_iter().chain(tracked.stored.take().map(|stored| *stored));
                self.change(puzzle, |puzzle| proofs.for_each(|proof| puzzle.learn(proof)));
                self.queue_if_open(puzzle, &order);
            }
            self.review_job_of(puzzle);
            self.rest_if_idle(puzzle);
        }
    }

    pub fn next_slice(&mut self) -> Option<Slice> {
        self.queue.next_slice(&self.puzzles.proofs)
    }

    pub fn end_slice(
        &mut self,
        SliceReport { job: id, stop, engine }: SliceReport,
        took: Duration,
    ) {
        self.queue.end_slice(id, took, engine);
        let Some(job) = self.queue.waiting_job(id) else { return };
        let has_spent_its_claim = job.claim.time_left(&self.queue.limits).is_zero();
        let has_findings = job.goal.has_findings();
        self.take_findings(id, stop);
        let goes_on = match stop {
            Some(Stop::Paused) => true,
            Some(Stop::Answered) => !has_findings,
            Some(Stop::OutOfMemory) => self.queue.make_room_for(id),
            Some(Stop::NoEngineLeft | Stop::Contradiction) | None => false,
        };
        if goes_on {
            self.review(id);
        } else {
            self.retire(id);
        }
        if has_spent_its_claim {
            self.review_all();
        }
    }

    pub fn take_chores(&mut self) -> impl Iterator<Item = Chore> {
        let discarded = mem::take(&mut self.queue.paused.discarded);
        if !discarded.is_empty() {
            self.free(discarded);
        }
        self.chores.drain(..)
    }

    fn queue_if_open(&mut self, puzzle: PuzzleId, order: &LookOrder) {
        let Some(tracked) = self.tracked.get_mut(&puzzle) else { return };
        if !tracked.is_worth_trying(order.objective, &self.queue.limits) {
            return;
        }
        if let Some(job) = tracked.job {
            self.queue.change(job, |job| job.add_claim(order.claim.clone()));
        } else if let Some(goal) = Goal::next_for(&tracked.puzzle) {
            tracked.job = Some(self.queue.add(&tracked.puzzle, goal, order.claim.clone()));
            tracked.change(&mut self.news, |puzzle| puzzle.work_on(Objective::PUSHES_MOVES));
            self.levels_to_go += 1;
        }
    }

    /// Takes in what a job's last slice has found.
    fn take_findings(&mut self, id: JobId, stop: Option<Stop>) {
        let Some(job) = self.queue.waiting_job(id) else { return };
        let puzzle = job.puzzle.id;
        match (&job.goal, self.queue.paused.get(id)) {
            (_, Some(Engine::Search(search))) => {
                let known = search.known().clone();
                self.change(puzzle, |puzzle| match stop {
                    Some(Stop::Contradiction) => puzzle.distrust_all_but(known),
                    _ => puzzle.learn(known),
                });
            }
            (Goal::StuckBoxes, _) if stop == Some(Stop::Answered) => self.explain(id, true),
            (Goal::Aid(_), Some(Engine::Trials(trials))) => {
                self.aids.insert(id, AidState::Running(Some(trials.findings().undecided)));
            }
            (&Goal::Study(study), Some(engine)) => {
                let tracked = self.tracked.get_mut(&puzzle);
                if let Some(studied) = tracked.and_then(|tracked| tracked.studied(study)) {
                    studied.findings = engine.findings().unwrap_or_default();
                }
            }
            _ => {}
        }
    }

    /// Gives a puzzle the stuck boxes that its job has found. Marks that moved at each slice would flicker.
    fn explain(&mut self, id: JobId, is_final: bool) {
        let Some(job) = self.queue.waiting_job(id) else { return };
        let reason = match self.queue.paused.get(id) {
            Some(Engine::StuckBoxes(search)) => search.reason(),
            _ => None,
        };
        self.change(job.puzzle.id, |puzzle| puzzle.explain(reason, is_final));
    }

    /// Moves a waiting job on to its next goal, or ends it. So every job in the line has work and time left.
    fn review(&mut self, id: JobId) {
        let Some(job) = self.queue.waiting_job(id) else { return };
        let next = if job.goal.has_findings() {
            Some(job.goal.clone())
        } else {
            Goal::next_for(&job.puzzle)
        };
        let Some(next) = next.filter(|_| !job.next_slice(&self.queue.limits).is_zero()) else {
            return self.retire(id);
        };
        if mem::discriminant(&next) != mem::discriminant(&job.goal) {
            self.save(id);
            self.queue.paused.discard(id);
            self.queue.change(id, |job| job.goal = next);
        }
    }

    pub(super) fn review_job_of(&mut self, puzzle: PuzzleId) {
        if let Some(job) = self.tracked.get(&puzzle).and_then(|tracked| tracked.job) {
            self.review(job);
        }
    }

    pub(super) fn review_all(&mut self) {
        self.queue.waiting_ids().into_iter().for_each(|id| self.review(id));
    }

    /// Ends a waiting job with what it has found.
    fn retire(&mut self, id: JobId) {
        let Some(job) = self.queue.waiting_job(id) else { return };
        // A study has handed over its findings after each slice.
        let engine = self.queue.paused.get(id).filter(|_| matches!(job.goal, Goal::Aid(_)));
        let findings = engine.and_then(Engine::findings);
        match job.goal {
            Goal::Pushes | Goal::Moves => self.save(id),
            Goal::StuckBoxes if job.puzzle.lacks_stuck_boxes() => self.explain(id, false),
            _ => {}
        }
        let Some(job) = self.queue.remove(id) else { return };
        let limits = self.queue.limits;
        match (&job.goal, self.tracked.get_mut(&job.puzzle.id)) {
            (Goal::Aid(_), _) => _ = self.aids.insert(id, AidState::Over(findings)),
            (&Goal::Study(study), Some(tracked)) => {
                tracked.studied(study).into_iter().for_each(|studied| studied.job = None);
            }
            (_, Some(tracked)) => {
                if job.is_focused() || job.spent >= limits.time {
                    tracked.outlasted = Some(limits);
                }
                tracked.job = None;
                self.levels_to_go -= 1;
                self.rest_if_idle(job.puzzle.id);
            }
            (_, None) => {}
        }
    }

    fn rest_if_idle(&mut self, puzzle: PuzzleId) {
        if let Some(tracked) = self.tracked.get_mut(&puzzle)
            && tracked.job.is_none()
            && tracked.awaited_look.is_none()
        {
            tracked.change(&mut self.news, Puzzle::rest);
        }
    }

    /// Changes what is known of a puzzle.
    pub(super) fn change(&mut self, puzzle: PuzzleId, change: impl FnOnce(&Puzzle)) {
        let Some(tracked) = self.tracked.get_mut(&puzzle) else { return };
        let is_new_verdict = tracked.change(&mut self.news, change);
        if tracked.puzzle.is_distrusted() {
            self.puzzles.proofs.forget_all();
        }
        if is_new_verdict {
            self.forget_studies(puzzle);
        }
    }

    /// Has the cache keep what a job has found. Proofs that refuted each other are taken out of it.
    fn save(&mut self, id: JobId) {
        let job = self.queue.waiting_job(id).filter(|job| !job.spent.is_zero());
        let Some((job, cache)) = job.zip(self.cache.clone()) else { return };
        let puzzle = Arc::clone(&job.puzzle);
        if puzzle.facts.has_several_boxes() {
            self.chores.push(Box::new(move || match puzzle.trusted() {
                Some(known) => cache.remember(&puzzle.facts, known),
                None => cache.forget(&puzzle.facts),
            }));
        }
    }
}
