//! The thread that finds the boxes at fault, after the verdict has gone out.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::contained;
use crate::ide::Puzzle;
use crate::solver::{Verdict, explain};

type Request = (Weak<Puzzle>, Duration);

pub struct Explanations(Sender<Request>);

impl Explanations {
    pub fn start() -> Self {
        let (sender, arrivals) = mpsc::channel();
        thread::spawn(move || work(&arrivals));
        Self(sender)
    }

    /// Queues a puzzle, if it waits for that.
    pub fn add(&self, puzzle: &Arc<Puzzle>, time_limit: Duration) {
        if puzzle.progress().is_explaining {
            self.0.send((Arc::downgrade(puzzle), time_limit)).ok();
        }
    }
}

/// The newest first.
fn work(arrivals: &Receiver<Request>) {
    let mut waiting = Vec::new();
    while let Some((puzzle, time_limit)) = waiting.pop().or_else(|| arrivals.recv().ok()) {
        explain_unless_abandoned(&puzzle, time_limit);
        waiting.extend(arrivals.try_iter());
    }
}

fn explain_unless_abandoned(puzzle: &Weak<Puzzle>, time_limit: Duration) -> Option<()> {
    let held = puzzle.upgrade()?;
    let Verdict::Unsolvable(reason) = held.progress().verdict()?.clone() else { return None };
    let (facts, abandoned) = (Arc::clone(&held.facts), held.abandoned.clone());
    drop(held);
    let explained = contained(|| explain(&facts, reason.clone(), time_limit, abandoned));
    puzzle.upgrade()?.explain(explained.unwrap_or(reason));
    Some(())
}
