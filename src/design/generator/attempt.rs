//! What one attempt at a level is given.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{Aim, Level, Order};
use crate::board::Board;

/// How long an attempt runs.
#[derive(Clone, Copy)]
pub enum Length {
    /// So many positions, which makes the attempt repeatable.
    Work(u64),
    /// From an instant, for so long.
    Time(Instant, Duration),
}

pub struct Attempt<'a> {
    pub order: &'a Order,
    pub aim: Aim,
    pub length: Length,
    pub memory: usize,
    /// Levels to be unlike.
    pub recent: &'a VecDeque<Level>,
    pub is_new: &'a dyn Fn(&Board) -> bool,
    /// Ends it before its length.
    pub is_over: &'a dyn Fn() -> bool,
}
