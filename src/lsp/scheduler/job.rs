//! One long search: its claim on time, and its rank among the others.

use std::cmp::Reverse;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::ide::Puzzle;
use crate::solver::{Limits, Objective};

/// The levels of one document get this many times the time limit, between them.
const SHARED_LIMITS: u32 = 3;
const SHORTEST_SLICE: Duration = Duration::from_millis(4);
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// Every search gets a start before any goes on, so no easy level waits for a hard one.
const START: Duration = Duration::from_millis(16);
const FOCUSED_START: Duration = Duration::from_secs(1);
/// For so long the moves of a focused level go ahead of other levels' pushes.
const AWAITED_MOVES: Duration = Duration::from_millis(100);

/// A puzzle's address. Its job's weak pointer keeps that from being reused.
pub type JobId = usize;

/// The time that a job may ask for.
#[derive(Clone)]
pub enum Claim {
    /// Edited, hovered or played at this time.
    Focused(Instant),
    /// One of many levels, which hold a common count of the time that they have spent.
    Shared(Arc<Mutex<Duration>>),
}

impl Claim {
    pub fn focused() -> Self {
        Self::Focused(Instant::now())
    }

    pub fn shared() -> Self {
        Self::Shared(Arc::default())
    }
}

/// The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    can_wait: bool,
    has_had_its_start: bool,
    focused_at: Reverse<Option<Instant>>,
    /// Each round doubles the time of the one before.
    round: u32,
    arrival: u64,
}

pub struct Job {
    pub puzzle: Weak<Puzzle>,
    claim: Claim,
    /// The pushes, and once those are proved the moves.
    pub objective: Objective,
    arrival: u64,
    spent: Duration,
    spent_when_focused: Duration,
    is_deferred: bool,
}

impl Job {
    pub fn new(puzzle: &Arc<Puzzle>, claim: Claim, arrival: u64) -> Self {
        let has_pushes = puzzle.progress().meets(Objective::FewestPushes);
        Self {
            puzzle: Arc::downgrade(puzzle),
            claim,
            objective: if has_pushes { Objective::PUSHES_MOVES } else { Objective::FewestPushes },
            arrival,
            spent: Duration::ZERO,
            spent_when_focused: Duration::ZERO,
            is_deferred: false,
        }
    }

    pub fn is_focused(&self) -> bool {
        matches!(self.claim, Claim::Focused(_))
    }

    pub fn focus(&mut self, at: Instant) {
        (self.claim, self.spent_when_focused) = (Claim::Focused(at), self.spent);
    }

    /// Moves that nobody is waiting for come after all pushes.
    pub fn can_wait(&self) -> bool {
        let is_awaited = self.is_focused() && self.spent < self.spent_when_focused + AWAITED_MOVES;
        self.objective == Objective::PUSHES_MOVES && !is_awaited
    }

    pub fn rank(&self) -> Rank {
        let (start, focused_at) = match self.claim {
            Claim::Focused(at) => (FOCUSED_START, Some(at)),
            Claim::Shared(_) => (START, None),
        };
        Rank {
            can_wait: self.can_wait(),
            has_had_its_start: self.spent >= start || self.is_deferred && !self.is_focused(),
            focused_at: Reverse(focused_at),
            round: (self.spent.as_micros() / SHORTEST_SLICE.as_micros())
                .checked_ilog2()
                .map_or(0, |log| log + 1),
            arrival: self.arrival,
        }
    }

    /// How long its next slice may take. Zero when its time is spent.
    pub fn next_slice(&self, limits: &Limits) -> Duration {
        let own = limits.time.saturating_sub(self.spent);
        let allowed = match &self.claim {
            Claim::Focused(_) => own,
            Claim::Shared(spent) => {
                own.min((limits.time * SHARED_LIMITS).saturating_sub(*spent.lock()))
            }
        };
        self.spent.clamp(SHORTEST_SLICE, LONGEST_SLICE).min(allowed)
    }

    pub fn has_run(&self) -> bool {
        !self.spent.is_zero()
    }

    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
        if let Claim::Shared(spent) = &self.claim {
            *spent.lock() += time;
        }
    }

    /// Gives up what is left of its start, and so waits for the focused searches.
    pub fn defer(&mut self) {
        self.is_deferred = true;
    }

    /// Ends the work on a puzzle whose objective is met, or stays open.
    pub fn rest(self, limits: &Limits) {
        if let Some(puzzle) = self.puzzle.upgrade() {
            if self.is_focused() || self.spent >= limits.time {
                puzzle.note_outlasted(*limits);
            }
            puzzle.rest();
        }
    }
}
