//! One piece of work in the queue: its claim on time, and its rank among the others.

use std::cell::Cell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::goal::{Goal, Study};
use crate::ide::Puzzle;
use crate::solver::Limits;
use crate::workspace::durations::{
    FOCUSED_HEAD_START, HEAD_START, LONGEST_SLICE, PATIENCE, SHORTEST_SLICE,
};

/// The levels of one document get this many times the time limit, between them.
const SHARED_LIMITS: u32 = 3;

/// Jobs are numbered in the order of their arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobId(pub u64);

/// The time that a job may ask for.
#[derive(Clone)]
pub enum Claim {
    /// The user attends to it. Of two such claims, the later has the higher number.
    Focused(u64),
    /// It is one of many levels, which hold a common count of the time that they have spent.
    Shared(Rc<Cell<Duration>>),
}

impl Claim {
    pub fn time_left(&self, limits: &Limits) -> Duration {
        match self {
            Self::Focused(_) => Duration::MAX,
            Self::Shared(spent) => (limits.time * SHARED_LIMITS).saturating_sub(spent.get()),
        }
    }
}

/// A job's place in the line. The least rank goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    can_wait: bool,
    has_had_its_start: bool,
    focus: Reverse<Option<u64>>,
    /// Each round doubles the time of the one before.
    round: u32,
    pub id: JobId,
}

pub struct Job {
    pub id: JobId,
    pub puzzle: Arc<Puzzle>,
    pub goal: Goal,
    pub claim: Claim,
    pub spent: Duration,
    spent_when_focused: Duration,
    /// An estimate and the first looks of trials are bounded by their effort, and go on whatever the time limit.
    pub is_bounded_by_effort: bool,
    /// It has given up what is left of its head start, and so waits for the focused searches.
    pub is_deferred: bool,
}

impl Job {
    pub fn new(id: JobId, puzzle: Arc<Puzzle>, goal: Goal, claim: Claim) -> Self {
        Self {
            id,
            puzzle,
            is_bounded_by_effort: goal.has_findings(),
            goal,
            claim,
            spent: Duration::ZERO,
            spent_when_focused: Duration::ZERO,
            is_deferred: false,
        }
    }

    pub fn is_focused(&self) -> bool {
        matches!(self.claim, Claim::Focused(_))
    }

    /// A shared claim adds nothing to one that the job has already.
    pub fn add_claim(&mut self, claim: Claim) {
        if let Claim::Focused(_) = claim {
            self.claim = claim;
            self.spent_when_focused = self.spent;
        }
    }

    /// Moves come after all else, but for as long as a request might wait for them. So does an
    /// estimate that nobody has asked for yet.
    pub fn can_wait(&self) -> bool {
        match self.goal {
            Goal::Moves => !self.is_focused() || self.spent >= self.spent_when_focused + PATIENCE,
            Goal::Study(Study::Difficulty) => !self.is_focused(),
            _ => false,
        }
    }

    pub fn rank(&self) -> Rank {
        let (has_had_its_start, focus) = match self.claim {
            Claim::Focused(number) => {
                (self.spent >= FOCUSED_HEAD_START && !self.goal.has_findings(), Some(number))
            }
            Claim::Shared(_) => (self.spent >= HEAD_START || self.is_deferred, None),
        };
        let slices = self.spent.as_micros() / SHORTEST_SLICE.as_micros();
        Rank {
            can_wait: self.can_wait(),
            has_had_its_start,
            focus: Reverse(focus),
            round: slices.checked_ilog2().map_or(0, |log| log + 1),
            id: self.id,
        }
    }

    /// How long its next slice may take. That is zero when its time is spent.
    pub fn next_slice(&self, limits: &Limits) -> Duration {
        let slice = self.spent.clamp(SHORTEST_SLICE, LONGEST_SLICE);
        if self.is_bounded_by_effort {
            return slice;
        }
        let left_for_goal = self.goal.most_time(limits).saturating_sub(self.spent);
        slice.min(left_for_goal).min(self.claim.time_left(limits))
    }

    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
        if let Claim::Shared(spent) = &self.claim {
            spent.set(spent.get() + time);
        }
    }
}
