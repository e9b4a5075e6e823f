//! The thread for quick work, which never queues behind a long search.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::contained;
use super::job::Claim;
use super::searches::Searches;
use crate::ide::Puzzle;
use crate::solver::{Known, Objective, Task, first_look};

/// How long a large submission goes on before a newer one may overtake it.
const TURN: Duration = Duration::from_millis(2);

pub struct Submission {
    pub puzzles: VecDeque<Weak<Puzzle>>,
    pub objective: Objective,
    pub claim: Claim,
}

/// Works on the newest submission first.
pub fn work(arrivals: &Receiver<Submission>, searches: &Arc<Searches>) {
    let mut submissions = Vec::new();
    while let Some(mut submission) = submissions.pop().or_else(|| arrivals.recv().ok()) {
        let turn_ends = Instant::now() + TURN;
        while Instant::now() < turn_ends
            && let Some(puzzle) = submission.puzzles.pop_front()
        {
            if let Some(puzzle) = puzzle.upgrade() {
                look_at(&puzzle, &submission, searches);
            }
        }
        submissions.extend((!submission.puzzles.is_empty()).then_some(submission));
        submissions.extend(arrivals.try_iter());
    }
}

fn look_at(
    puzzle: &Arc<Puzzle>,
    Submission { objective, claim, .. }: &Submission,
    searches: &Arc<Searches>,
) {
    let look = || {
        let known = match puzzle.progress().known {
            Some(known) => Known::clone(&known),
            None => first_look(Task::new(&puzzle.facts)).into(),
        };
        // Other boards may have been solved since this one was last looked at.
        searches.knowledge.recall(&puzzle.facts, known, *objective)
    };
    let Some(known) = contained(look) else { return puzzle.rest() };
    searches.tell(puzzle, known);
    if !puzzle.progress().meets(*objective) {
        searches.add(puzzle, claim.clone());
    }
}
