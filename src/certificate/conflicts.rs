//! Steps 5 to 7: the penalty that a group of boxes must pay, played forwards or backwards.
//!
//! A play of some boxes is a series of steps, with the other boxes off the board, that leaves each on
//! an end. A conflict claims that every play of its boxes has at least its penalty. It is checked one
//! step deep: after each possible first step, other conflicts must account for the rest. They may cite
//! each other in circles, since the argument is by induction on the length of the play.

use std::collections::BTreeMap;

use super::Square;
use super::error::{Error, Flaw};
use super::format::{Conflict, Reason, Share};
use super::level::{Boxes, Level};
use super::lone_box::{LoneBox, Push};
use super::square_set::SquareSet;

/// The penalty of boxes that have no play. No sum of other penalties comes near it.
pub const NEVER: i64 = i64::MAX;

/// A push, or the pull that undoes it.
struct Step {
    from: Square,
    to: Square,
    player_before: Square,
    player_after: Square,
    penalty: i64,
}

impl Step {
    /// Whether one of these boxes is on a square that the step needs.
    fn is_blocked_by(&self, boxes: &Boxes) -> bool {
        let needed = [self.to, self.player_before, self.player_after];
        needed.iter().any(|square| *square != self.from && boxes.contains(square))
    }

    fn applied_to(&self, boxes: &Boxes) -> Boxes {
        let mut after = boxes.clone();
        after.remove(&self.from);
        after.insert(self.to);
        after
    }
}

/// One direction of play.
pub struct Game<'a> {
    level: &'a Level,
    share: &'a Share,
    is_forward: bool,
    penalties: BTreeMap<(Square, Square), u32>,
    /// For each square, the steps that take a box from it.
    steps: Vec<Vec<Step>>,
    /// For each conflict, where its player can walk among its boxes.
    regions: Vec<SquareSet>,
}

impl<'a> Game<'a> {
    /// The player pushes the boxes to the targets.
    pub fn forward(level: &'a Level, lone_box: &LoneBox, share: &'a Share) -> Result<Self, Error> {
        let mut game = Self::without_steps(level, share, true)?;
        for push in &lone_box.pushes {
            game.add(Step {
                from: push.from,
                to: push.to,
                player_before: push.behind,
                player_after: push.from,
                penalty: game.penalty(push),
            });
        }
        Ok(game)
    }

    /// The player pulls the boxes to their starts.
    pub fn backward(level: &'a Level, lone_box: &LoneBox, share: &'a Share) -> Result<Self, Error> {
        let mut game = Self::without_steps(level, share, false)?;
        for push in &lone_box.pushes {
            game.add(Step {
                from: push.to,
                to: push.from,
                player_before: push.from,
                player_after: push.behind,
                penalty: game.penalty(push),
            });
        }
        Ok(game)
    }

    fn without_steps(level: &'a Level, share: &'a Share, is_forward: bool) -> Result<Self, Error> {
        let penalties = share.penalties.iter().map(|&(from, to, penalty)| ((from, to), penalty));
        let mut game = Self {
            level,
            share,
            is_forward,
            penalties: penalties.collect(),
            steps: (0..level.area()).map(|_| Vec::new()).collect(),
            regions: Vec::new(),
        };
        for (number, conflict) in share.conflicts.iter().enumerate() {
            let mut squares = Boxes::new();
            let mut pieces = conflict.boxes.iter().chain([&conflict.player]);
            if !pieces.all(|&square| level.floor.contains(square) && squares.insert(square)) {
                return Err(game.false_conflict(number, Flaw::Misplaced));
            }
            squares.remove(&conflict.player);
            game.regions.push(level.region(conflict.player, &squares)?);
        }
        Ok(game)
    }

    fn add(&mut self, step: Step) {
        self.steps[step.from].push(step);
    }

    /// What this direction counts for a push.
    pub fn penalty(&self, push: &Push) -> i64 {
        self.penalties.get(&(push.from, push.to)).copied().map_or(0, i64::from)
    }

    /// The penalty that is proved for a position where this direction starts.
    pub fn worth_at_start(&self, boxes: &Boxes, player: Square) -> Result<i64, Error> {
        self.greatest_sum(&self.share.reasons, boxes, player)
    }

    pub fn check_conflicts(&self) -> Result<(), Error> {
        for (number, conflict) in self.share.conflicts.iter().enumerate() {
            if let Some(flaw) = self.flaw_in(conflict, &self.regions[number])? {
                return Err(self.false_conflict(number, flaw));
            }
        }
        Ok(())
    }

    /// Checks one conflict by step 6, and by step 7 if it has a barrier.
    fn flaw_in(&self, conflict: &Conflict, region: &SquareSet) -> Result<Option<Flaw>, Error> {
        let boxes: Boxes = conflict.boxes.iter().copied().collect();
        let movers: Boxes =
            conflict.barrier.as_ref().unwrap_or(&conflict.boxes).iter().copied().collect();
        if movers.is_subset(self.ends()) {
            return Ok(Some(Flaw::NothingToMove));
        }
        if conflict.barrier.is_some()
            && !self.is_barrier(&movers, &boxes, conflict.player, region)?
        {
            return Ok(Some(Flaw::NoCorral));
        }
        let claimed = conflict.penalty.map_or(NEVER, i64::from);
        for step in movers.iter().flat_map(|&square| &self.steps[square]) {
            if !region.contains(step.player_before) || step.is_blocked_by(&boxes) {
                continue;
            }
            let after = step.applied_to(&boxes);
            let rest = self.greatest_sum(&conflict.reasons, &after, step.player_after)?;
            if step.penalty.saturating_add(rest) < claimed && !self.is_frozen(&after)? {
                return Ok(Some(Flaw::NoReason(step.from, step.to)));
            }
        }
        Ok(None)
    }

    /// Step 7: whether the first push of a barrier box, in any play, could be made at once instead.
    ///
    /// ```text
    /// .B.T...    The lower box can only be pushed into the floor that it shuts off, and nothing
    /// .S.####    that the upper box does can change that.
    /// ..B..T#
    /// ```
    fn is_barrier(
        &self,
        barrier: &Boxes,
        boxes: &Boxes,
        player: Square,
        region: &SquareSet,
    ) -> Result<bool, Error> {
        if !self.is_forward || !barrier.is_subset(boxes) {
            return Ok(false);
        }
        // A box that is not outside cannot move before the barrier does, so a push onto it is never first.
        let outside = self.level.region(player, barrier)?;
        for step in barrier.iter().flat_map(|&square| &self.steps[square]) {
            let may_be_first = outside.contains(step.player_before) && !step.is_blocked_by(barrier);
            let goes_inwards_now =
                region.contains(step.player_before) && !outside.contains(step.to);
            if may_be_first && !goes_inwards_now && !self.is_frozen(&step.applied_to(barrier))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Step 5: the greatest sum among the reasons that apply to a position.
    fn greatest_sum(
        &self,
        reasons: &[Reason],
        boxes: &Boxes,
        player: Square,
    ) -> Result<i64, Error> {
        self.level.check_time()?;
        let mut greatest = 0;
        for reason in reasons {
            self.level.check_time()?;
            greatest = greatest.max(self.sum(reason, boxes, player).unwrap_or(0));
        }
        Ok(greatest)
    }

    /// The sum of a reason's penalties, unless one of its conflicts does not apply or two of them
    /// share a box.
    fn sum(&self, reason: &Reason, boxes: &Boxes, player: Square) -> Option<i64> {
        let mut used = Boxes::new();
        let mut sum = 0;
        for &number in reason {
            let conflict = self.share.conflicts.get(number)?;
            let applies = self.regions[number].contains(player)
                && conflict
                    .boxes
                    .iter()
                    .all(|square| boxes.contains(square) && used.insert(*square));
            if !applies {
                return None;
            }
            sum = conflict.penalty.map_or(NEVER, i64::from).saturating_add(sum);
        }
        Some(sum)
    }

    /// Step 5: whether some of the boxes block each other's every step, with one of them off the ends.
    fn is_frozen(&self, boxes: &Boxes) -> Result<bool, Error> {
        let mut group = boxes.clone();
        loop {
            self.level.check_time()?;
            let is_stuck =
                |square: &Square| self.steps[*square].iter().all(|step| step.is_blocked_by(&group));
            let stuck: Boxes = group.iter().copied().filter(is_stuck).collect();
            if stuck == group {
                return Ok(!stuck.is_subset(self.ends()));
            }
            group = stuck;
        }
    }

    /// Where a play leaves its boxes.
    fn ends(&self) -> &Boxes {
        if self.is_forward { &self.level.targets } else { &self.level.boxes }
    }

    fn false_conflict(&self, number: usize, flaw: Flaw) -> Error {
        let direction = if self.is_forward { "forward" } else { "backward" };
        Error::FalseConflict { direction, number, flaw }
    }
}
