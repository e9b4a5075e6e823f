//! The potential: a number for each state of a box, which is about what its way to a target costs.

use super::level::{Boxes, Level};
use super::lone_box::{LoneBox, Push};
use super::{Error, Square};

pub struct Potential<'a> {
    level: &'a Level,
    lone_box: &'a LoneBox,
    values: Vec<Option<i32>>,
}

impl<'a> Potential<'a> {
    pub fn new(level: &'a Level, lone_box: &'a LoneBox, entries: &[(Square, Square, i32)]) -> Self {
        let mut values = vec![None; lone_box.state_count()];
        for &(square, player, value) in entries {
            if let Some(state) = lone_box.state_beside(level, square, player) {
                values[state] = Some(value);
            }
        }
        Self { level, lone_box, values }
    }

    fn of_state(&self, square: Square, state: usize) -> Result<i64, Error> {
        self.values[state].map(i64::from).ok_or(Error::NoPotential(square))
    }

    /// How much a push lowers the potential.
    pub fn fall(&self, push: &Push) -> Result<i64, Error> {
        Ok(self.of_state(push.from, push.before)? - self.of_state(push.to, push.after)?)
    }

    /// The sum of the boxes' potentials, or `None` if no solution passes through this position.
    pub fn of_position(&self, boxes: &Boxes, player: Square) -> Result<Option<i64>, Error> {
        let mut sum = 0;
        for &square in boxes {
            match self.lone_box.live_state(self.level, square, player)? {
                Some(state) => sum += self.of_state(square, state)?,
                None => return Ok(None),
            }
        }
        Ok(Some(sum))
    }
}
