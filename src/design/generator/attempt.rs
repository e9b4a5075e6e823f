//! What one attempt at a level is given.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{Aim, Level, Order};
use crate::board::Board;

/// How long an attempt runs.
#[derive(Clone, Copy)]
pub enum Length {
    /// It looks at so many positions, which makes it repeatable.
    Work(u64),
    /// It runs from this instant for so long.
    Time(Instant, Duration),
}

pub struct Attempt<'a> {
    pub order: &'a Order,
    pub aim: Aim,
    pub length: Length,
    pub memory: usize,
    /// The latest levels of the pack, from which the new one should differ.
    pub recent: &'a VecDeque<Level>,
    pub is_new: &'a dyn Fn(&Board) -> bool,
    /// Tells whether the attempt is to end before it has had its length.
    pub is_over: &'a dyn Fn() -> bool,
}
