//! The puzzles that the documents hold, and all work on them.
//!
//! A puzzle first gets a look. If that leaves it open, it gets a job in the queue, which goes from its
//! pushes on to its stuck boxes or its moves. Studies and the design aids are jobs in the same queue.

mod dispatch;
mod first_looks;
mod goal;
mod job;
mod paused;
mod queue;
mod slice;
mod studies;
mod tracked;

use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::first_looks::{FirstLooks, LookOrder};
pub use self::first_looks::{LookBatch, Looks};
pub use self::goal::{AidOrder, Goal, Study};
use self::job::Claim;
pub use self::job::JobId;
use self::queue::Queue;
pub use self::slice::{Slice, SliceReport};
use self::tracked::{News, Tracked, are_wider};
use super::Moment;
use crate::design::Findings;
use crate::ide::{Progress, Puzzle, PuzzleId, Puzzles};
use crate::solver::{Archive, Known, Limits, Objective};

pub struct Settings {
    pub limits: Limits,
    /// Where verdicts outlast the process. Only tasks touch it.
    pub cache: Option<Arc<dyn Archive>>,
}

/// Work that nothing waits for.
pub type Chore = Box<dyn FnOnce() + Send>;

pub struct Solving {
    pub puzzles: Puzzles,
    pub news: News,
    pub estimates_due_at: Option<Moment>,
    to_estimate: Vec<PuzzleId>,
    tracked: FxHashMap<PuzzleId, Tracked>,
    first_looks: FirstLooks,
    queue: Queue,
    cache: Option<Arc<dyn Archive>>,
    aids: FxHashMap<JobId, AidState>,
    chores: Vec<Chore>,
    /// How many claims have been made. An order has the number of its claim.
    claims: u64,
    levels_to_go: usize,
}

enum AidState {
    /// So many trials were left after its last slice, if it has had one.
    Running(Option<usize>),
    /// There are no findings if it has failed.
    Over(Option<Findings>),
}

impl Solving {
    pub fn new(Settings { limits, cache }: Settings) -> Self {
        Self {
            puzzles: Puzzles::default(),
            news: News::default(),
            estimates_due_at: None,
            to_estimate: Vec::new(),
            tracked: FxHashMap::default(),
            first_looks: FirstLooks::default(),
            queue: Queue::new(limits),
            cache,
            aids: FxHashMap::default(),
            chores: Vec::new(),
            claims: 0,
            levels_to_go: 0,
        }
    }

    /// Tells whether there is more time or memory, so that the undecided levels deserve another go.
    pub fn configure(&mut self, Settings { limits, cache }: Settings) -> bool {
        self.cache = cache;
        let before = mem::replace(&mut self.queue.limits, limits);
        self.review_all();
        let has_more = are_wider(&limits, &before);
        if has_more {
            for tracked in self.tracked.values_mut() {
                tracked
                    .studies
                    .retain(|studied| studied.job.is_some() || studied.study == Study::Difficulty);
            }
        }
        has_more
    }

    /// Takes on a puzzle that a document now holds, with what its stored solutions prove.
    pub fn adopt(&mut self, puzzle: &Arc<Puzzle>, stored: Option<Box<Known>>, now: Moment) {
        let tracked = self.tracked.entry(puzzle.id).or_insert_with(|| Tracked::new(puzzle, now));
        let Some(stored) = stored else { return };
        let Some(known) = puzzle.progress().known else {
            return tracked.stored.get_or_insert_default().add(&stored);
        };
        if stored.has_shorter_solution_than(&known) {
            tracked.outlasted = None;
        }
        self.change(puzzle.id, |puzzle| puzzle.learn(*stored));
        self.review_job_of(puzzle.id);
    }

    /// Ends all work on a puzzle. What it has learnt stays in the proof store.
    pub fn release(&mut self, puzzle: PuzzleId) {
        self.forget_studies(puzzle);
        if let Some(job) = self.tracked.remove(&puzzle).and_then(|tracked| tracked.job) {
            self.queue.remove(job);
            self.levels_to_go -= 1;
        }
        if self.tracked.len() < self.tracked.capacity() / 8 {
            self.tracked.shrink_to_fit();
        }
    }

    /// Puts a puzzle ahead of all others, with the full time limit if it has not had that yet.
    pub fn focus(&mut self, puzzle: &Arc<Puzzle>, objective: Objective) {
        let claim = self.new_focus();
        self.order([puzzle], objective, claim);
    }

    /// Solves puzzles within a few time limits that they share.
    pub fn share<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        objective: Objective,
    ) {
        self.claims += 1;
        self.order(puzzles, objective, Claim::Shared(Rc::default()));
    }

    pub fn start_aid(&mut self, order: AidOrder) -> JobId {
        let claim = self.new_focus();
        let job = self.queue.add(&Arc::clone(&order.puzzle), Goal::Aid(order), claim);
        self.aids.insert(job, AidState::Running(None));
        job
    }

    pub fn cancel_aid(&mut self, job: JobId) {
        self.queue.remove(job);
        self.aids.remove(&job);
    }

    pub fn trials_left(&self, job: JobId) -> Option<usize> {
        if let AidState::Running(left) = self.aids.get(&job)? { *left } else { None }
    }

    /// What an aid has found, or a message for the user, once its trials have ended.
    pub fn take_aid(&mut self, job: JobId) -> Option<Result<Findings, String>> {
        let AidState::Over(findings) = self.aids.get_mut(&job)? else { return None };
        let outcome = findings.take().ok_or_else(|| "the search has failed".to_owned());
        self.aids.remove(&job);
        Some(outcome)
    }

    /// `None` for a puzzle that no document holds.
    pub fn progress(&self, puzzle: PuzzleId) -> Option<Progress> {
        Some(self.tracked.get(&puzzle)?.puzzle.progress())
    }

    pub fn adopted_at(&self, puzzle: PuzzleId) -> Option<Moment> {
        Some(self.tracked.get(&puzzle)?.adopted_at)
    }

    pub fn note_shown(&mut self, puzzle: PuzzleId) {
        if let Some(tracked) = self.tracked.get_mut(&puzzle) {
            tracked.is_shown = true;
        }
    }

    pub fn levels_to_go(&self) -> usize {
        self.levels_to_go
    }

    /// Leaves it to a task to free something large.
    pub fn free(&mut self, garbage: impl Send + 'static) {
        self.chores.push(Box::new(move || drop(garbage)));
    }

    fn new_focus(&mut self) -> Claim {
        self.claims += 1;
        Claim::Focused(self.claims)
    }

    fn order<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        objective: Objective,
        claim: Claim,
    ) {
        let number = self.claims;
        let mut ordered = VecDeque::new();
        for puzzle in puzzles {
            if let Some(tracked) = self.tracked.get_mut(&puzzle.id)
                && tracked.awaited_look != Some(number)
                && tracked.is_worth_trying(objective, &self.queue.limits)
            {
                tracked.awaited_look = Some(number);
                tracked.change(&mut self.news, |puzzle| puzzle.work_on(objective));
                ordered.push_back(puzzle.id);
            }
        }
        self.first_looks.add(LookOrder { number, objective, claim }, ordered);
    }
}
