//! Says how good a room is for the aim, and keeps the best level of all the rooms that it has seen.

use super::attempt::Attempt;
use super::frame::Frame;
use super::pulls::{Pulls, Start};
use super::room::Room;
use super::variety::Tracks;
use super::{Aim, Level};

/// The words of bitboard in one search. More positions are seldom worth their time, unless the room
/// is the only one.
const MOST_WORDS: usize = 100_000;
const MOST_WORDS_OF_A_GIVEN_ROOM: usize = 2_000_000;
/// Of two rooms with equal merit, that with fewer positions leaves more time for changes.
const COST_OF_POSITIONS: f64 = 0.07;
/// The share of its merit that a room keeps for each row or column that it leaves blank.
const MERIT_WITH_A_BLANK_LINE: f64 = 0.8;
/// Targets along the outer wall make the longest levels, and would otherwise be in nearly all.
const MERIT_ALONG_ONE_SIDE: f64 = 0.9;
/// A start whose insight is within this share of the wanted one is worth a full estimate.
const INSIGHT_TOLERANCE: f32 = 0.15;
/// How much each full estimate corrects the insight that is wanted.
const CORRECTION: f32 = 0.2;
/// What a full estimate costs for each position of the room.
const WORK_OF_AN_ESTIMATE: u64 = 4;

pub struct Judge<'a, const N: usize> {
    attempt: &'a Attempt<'a>,
    frame: &'a Frame<N>,
    pulls: Pulls<N>,
    recent: Tracks<N>,
    /// The insight of a level that has the difficulty aimed at. It is about half of its bits.
    wanted_insight: f32,
    /// The positions that it has looked at.
    pub work: u64,
    pub best: Option<Level>,
}

impl<'a, const N: usize> Judge<'a, N> {
    pub fn new(attempt: &'a Attempt, frame: &'a Frame<N>) -> Self {
        let is_given = attempt.order.has_given_targets();
        let most_words = if is_given { MOST_WORDS_OF_A_GIVEN_ROOM } else { MOST_WORDS };
        Self {
            attempt,
            frame,
            pulls: Pulls::new(most_words, attempt.memory),
            recent: Tracks::of(attempt.recent, frame),
            wanted_insight: match attempt.aim {
                Aim::Difficulty(difficulty) => difficulty.bits() as f32 / 2.0,
                _ => 0.0,
            },
            work: 0,
            best: None,
        }
    }

    /// The logarithm of a room's merit, less that of its cost.
    pub fn fitness(&mut self, room: Room<N>) -> f64 {
        let Attempt { order, aim, .. } = *self.attempt;
        let Room { floor, targets } = room;
        self.pulls.search(self.frame, room, aim.most_pushes());
        self.work += self.pulls.len() as u64;
        let mut start = self.pulls.best_start(targets, |at| aim.strength(at, self.wanted_insight));
        let track = self.pulls.track_from(start);
        let blank_lines = self.frame.blank_lines(self.frame.without_nooks(floor, track));
        start.merit *=
            self.recent.novelty(track) * MERIT_WITH_A_BLANK_LINE.powi(blank_lines as i32);
        if targets.len() > 1 && self.frame.is_along_one_side(targets) {
            start.merit *= MERIT_ALONG_ONE_SIDE;
        }
        if targets.len() == order.boxes && self.may_be_best(start, blank_lines) {
            self.try_level(room, start);
        }
        if order.has_given_targets() {
            self.pulls.pass_over(start);
        }
        // The added merit keeps a room that has little from being frozen in place.
        (start.merit + 3.0).ln() - COST_OF_POSITIONS * (self.pulls.len() as f64).ln_1p()
    }

    /// Whether a start is worth making a level of, which costs more than finding it did.
    fn may_be_best(&self, start: Start, blank_lines: usize) -> bool {
        let aim = self.attempt.aim;
        let Some(best) = &self.best else { return start.traits.pushes > 0 };
        let looks_better = blank_lines < best.blank_lines
            || blank_lines == best.blank_lines && start.merit > best.merit;
        let gap_of_best = aim.gap(aim.measure(best));
        start.traits.pushes > 0
            && if let Aim::Difficulty(_) = aim {
                let error = (start.traits.insight + 1.0) / (self.wanted_insight + 1.0) - 1.0;
                looks_better || gap_of_best > 0 && error.abs() < INSIGHT_TOLERANCE
            } else {
                let gap = aim.gap(start.traits.pushes);
                gap < gap_of_best || gap == gap_of_best && looks_better
            }
    }

    fn try_level(&mut self, room: Room<N>, start: Start) {
        let Attempt { order, aim, is_new, .. } = *self.attempt;
        let way = Vec::from_iter(self.pulls.way_from(start));
        let mut level = Level::new(order, self.frame, room, &way, start.merit);
        if let Aim::Difficulty(wanted) = aim {
            let bits = level.estimate().bits() as f32;
            let share_of_insight = (start.traits.insight + 1.0) / (bits + 2.0);
            let fitting = share_of_insight * wanted.bits() as f32;
            self.wanted_insight += CORRECTION * (fitting - self.wanted_insight);
            self.work += WORK_OF_AN_ESTIMATE * self.pulls.len() as u64;
        }
        let is_best = self.best.as_ref().is_none_or(|best| aim.rank(&level) > aim.rank(best));
        if is_best && is_new(&level.board) {
            self.best = Some(level);
        }
    }
}
