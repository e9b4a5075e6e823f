//! A puzzle that some document holds, with the state of the work on it.

use std::sync::Arc;

use super::goal::Study;
use super::job::JobId;
use crate::design::Findings;
use crate::ide::{Puzzle, PuzzleId};
use crate::solver::{Known, Limits, Objective};
use crate::workspace::Moment;

pub struct Tracked {
    pub puzzle: Arc<Puzzle>,
    pub adopted_at: Moment,
    /// Stored solutions wait here for the first look, so that no hint shows one without a lower bound.
    pub stored: Option<Box<Known>>,
    /// The number of the last order to look at it, until that is carried out.
    pub awaited_look: Option<u64>,
    /// The job for its pushes, stuck boxes and moves.
    pub job: Option<JobId>,
    /// The limits of a job that has had them all.
    pub outlasted: Option<Limits>,
    pub studies: Vec<Studied>,
    /// Whether the editor has been given its hint as it is now.
    pub is_shown: bool,
}

/// A study that has been asked for.
pub struct Studied {
    pub study: Study,
    /// `None` once it has ended.
    pub job: Option<JobId>,
    /// What it has found so far.
    pub findings: Findings,
}

/// What has changed in the puzzles during one event.
#[derive(Default)]
pub struct News {
    pub new_verdicts: Vec<PuzzleId>,
    pub has_changed_a_shown_hint: bool,
}

impl Tracked {
    pub fn new(puzzle: &Arc<Puzzle>, now: Moment) -> Self {
        // It may have been let go of in the middle of its work, and kept alive by an old snapshot.
        puzzle.rest();
        Self {
            puzzle: Arc::clone(puzzle),
            adopted_at: now,
            stored: None,
            awaited_look: None,
            job: None,
            outlasted: None,
            studies: Vec::new(),
            is_shown: false,
        }
    }

    pub fn studied(&mut self, study: Study) -> Option<&mut Studied> {
        self.studies.iter_mut().find(|studied| studied.study == study)
    }

    /// Whether work within these limits might get nearer to an objective.
    pub fn is_worth_trying(&self, objective: Objective, limits: &Limits) -> bool {
        (!self.puzzle.progress().meets(objective) || self.puzzle.lacks_stuck_boxes())
            && !self.puzzle.is_distrusted()
            && self.outlasted.is_none_or(|before| are_wider(limits, &before))
    }

    /// Every change to the puzzle goes through here, so that none goes unreported. Tells whether
    /// the verdict has changed.
    pub fn change(&mut self, news: &mut News, change: impl FnOnce(&Puzzle)) -> bool {
        let before = self.puzzle.progress();
        change(&self.puzzle);
        let after = self.puzzle.progress();
        if self.is_shown && before.to_string() != after.to_string() {
            self.is_shown = false;
            news.has_changed_a_shown_hint = true;
        }
        let is_new_verdict = before.verdict() != after.verdict();
        news.new_verdicts.extend(is_new_verdict.then_some(self.puzzle.id));
        is_new_verdict
    }
}

pub fn are_wider(limits: &Limits, before: &Limits) -> bool {
    limits.time > before.time || limits.memory > before.memory
}
