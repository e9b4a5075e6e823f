//! What came of recording a pack: how many levels were recorded, and why the others were not.

use std::collections::BTreeMap;
use std::fmt;

use crate::board::counted;
use crate::solver::Verdict;
use crate::syntax::{Pack, PackRecords, ParsedLevel, WriteError};

/// Why a level lacks its count, its solution or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrecorded {
    #[error("the level has an error of form")]
    Malformed,
    #[error("there is no solution")]
    Unsolvable,
    #[error(
        "no solution has been found in the time so far; try again later, or use 'soko solve --write'"
    )]
    Unsolved,
    #[error("the fewest pushes are not proved yet")]
    Unproved,
    #[error("the walks take too long to work out here; use 'soko solve --write'")]
    TooLong,
    #[error(transparent)]
    Refused(WriteError),
}

impl Unrecorded {
    pub fn by_verdict(verdict: &Verdict, level: &ParsedLevel) -> Option<Self> {
        match verdict.solution() {
            None if verdict.is_unsolvable() => Some(Self::Unsolvable),
            None => Some(Self::Unsolved),
            Some(_) => {
                (verdict.push_count().is_none() && level.pushes.is_none()).then_some(Self::Unproved)
            }
        }
    }

    fn what_is_lacking(self) -> &'static str {
        match self {
            Self::Unproved | Self::Refused(WriteError::CountIsText) => "no count is",
            Self::TooLong => "no solution is",
            _ => "nothing is",
        }
    }
}

/// The levels that lack a record for one cause. It displays as a clause that says so.
pub struct Shortfall {
    pub cause: Unrecorded,
    /// The index of the first of these levels.
    first: usize,
    count: usize,
}

/// The outcome of recording a pack. It displays as a few sentences.
#[derive(Default)]
pub struct RecordReport {
    levels: usize,
    pub recorded: usize,
    /// The levels that had all that there is to record.
    up_to_date: usize,
    pub shortfalls: Vec<Shortfall>,
}

impl RecordReport {
    /// The report of so many levels that were all recorded.
    pub fn of_count(recorded: usize) -> Self {
        Self { levels: recorded, recorded, ..Self::default() }
    }

    /// `unrecorded` has the index of each level that lacks a count or a solution, with the cause.
    pub fn new(pack: &Pack, written: &PackRecords, unrecorded: Vec<(usize, Unrecorded)>) -> Self {
        let refused =
            written.left_out.iter().map(|&(index, error)| (index, Unrecorded::Refused(error)));
        let causes: BTreeMap<usize, Unrecorded> = unrecorded.into_iter().chain(refused).collect();
        let mut shortfalls: Vec<Shortfall> = Vec::new();
        for (&index, &cause) in &causes {
            let is_alike = |other: &&mut Shortfall| match (other.cause, cause) {
                (
                    Unrecorded::Refused(WriteError::Misread(_)),
                    Unrecorded::Refused(WriteError::Misread(_)),
                ) => true,
                (other, _) => other == cause,
            };
            match shortfalls.iter_mut().find(is_alike) {
                Some(shortfall) => shortfall.count += 1,
                None => shortfalls.push(Shortfall { cause, first: index, count: 1 }),
            }
        }
        let levels = pack.sections().len();
        let wholly_recorded =
            written.changed.iter().filter(|index| !causes.contains_key(index)).count();
        Self {
            levels,
            recorded: written.changed.len(),
            up_to_date: levels - wholly_recorded - causes.len(),
            shortfalls,
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} recorded for level {}", self.cause.what_is_lacking(), self.first + 1)?;
        if self.count > 1 {
            write!(f, " and {} more", self.count - 1)?;
        }
        write!(f, ", since {}", self.cause)
    }
}

impl fmt::Display for RecordReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Recorded {} of {}.", self.recorded, counted(self.levels, "level", "levels"))?;
        if self.up_to_date > 0 {
            write!(f, " {} up to date.", counted(self.up_to_date, "was", "were"))?;
        }
        self.shortfalls.iter().try_for_each(|shortfall| {
            let clause = shortfall.to_string();
            write!(f, " {}{}.", clause[..1].to_uppercase(), &clause[1..])
        })
    }
}
