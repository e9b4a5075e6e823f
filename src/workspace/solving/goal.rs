//! What a job searches for.

use std::sync::Arc;
use std::time::Duration;

use crate::design::Trials;
use crate::ide::{Aid, Placed, Puzzle, Selection};
use crate::solver::{Limits, MIB, Objective, ProofStore};
use crate::workspace::durations::REPAIR_TIME;
use crate::workspace::{Range, Snapshot};

/// A trial that needs more than this would not end in its time either.
const REPAIR_MEMORY: usize = 16 * MIB;
const AID_MEMORY: usize = 256 * MIB;

#[derive(Clone)]
pub enum Goal {
    Pushes,
    /// The boxes at fault in an unsolvable level.
    StuckBoxes,
    Moves,
    Study(Study),
    Aid(AidOrder),
}

/// What is worked out only on request, and then kept with the puzzle until its verdict changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Study {
    Repairs,
    WhatIf,
    Difficulty,
}

impl Goal {
    /// The first thing that a search could still find out about a puzzle.
    pub fn next_for(puzzle: &Puzzle) -> Option<Self> {
        let known = puzzle.trusted()?;
        if !known.meets(Objective::FewestPushes) {
            Some(Self::Pushes)
        } else if puzzle.lacks_stuck_boxes() {
            Some(Self::StuckBoxes)
        } else {
            (!known.meets(Objective::PUSHES_MOVES)).then_some(Self::Moves)
        }
    }

    /// Whether it ends in findings for a request, and leaves the puzzle's verdict as it is.
    pub fn has_findings(&self) -> bool {
        matches!(self, Self::Study(_) | Self::Aid(_))
    }

    /// A level's pushes, stuck boxes and moves are one job, and share one time limit.
    pub fn most_time(&self, limits: &Limits) -> Duration {
        match self {
            Self::Study(Study::Repairs) => limits.time.min(REPAIR_TIME),
            Self::Study(_) | Self::Aid(_) => limits.time / 2,
            _ => limits.time,
        }
    }

    pub fn most_memory(&self, limits: &Limits) -> usize {
        match self {
            Self::Study(Study::Repairs | Study::Difficulty) => limits.memory.min(REPAIR_MEMORY),
            Self::Study(Study::WhatIf) | Self::Aid(_) => limits.memory.min(AID_MEMORY),
            _ => limits.memory,
        }
    }
}

/// An aid, and a level that it can work on.
#[derive(Clone)]
pub struct AidOrder {
    pub puzzle: Arc<Puzzle>,
    aid: Aid,
    snapshot: Arc<Snapshot>,
    level: usize,
    selection: Selection,
}

impl AidOrder {
    /// Fails with a message for the user.
    pub fn new(
        aid: Aid,
        snapshot: &Arc<Snapshot>,
        level: Option<Placed>,
        range: Range,
    ) -> Result<Self, String> {
        let level = level.ok_or("there is no level here")?;
        let puzzle = Arc::clone(Aid::proved_puzzle(level)?);
        let overshoot = snapshot.buffer.overshoot(range.end);
        let selection = Selection { span: snapshot.buffer.span(range), overshoot };
        Ok(Self { puzzle, aid, snapshot: Arc::clone(snapshot), level: level.number, selection })
    }

    pub fn trials(&self, proofs: &ProofStore) -> Option<Trials> {
        self.aid.trials(self.snapshot.analysis.level(self.level), &self.selection, proofs)
    }
}
