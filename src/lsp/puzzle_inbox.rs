//! Where the events of some puzzles arrive, so that only those who care about them are woken.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::timeout_at;

use crate::ide::{Listener, Progress, Puzzle, PuzzleEvent};

/// Marked changed by each event after it was made, and closed with its inbox.
pub type Events = watch::Receiver<()>;

/// Each open document has one for its levels, and each played position or changed board of a hover another.
#[derive(Default)]
pub struct Inbox {
    verdicts: watch::Sender<()>,
    progress: watch::Sender<()>,
}

impl Listener for Inbox {
    fn hear(&self, event: PuzzleEvent) {
        if event == PuzzleEvent::VerdictChanged {
            self.verdicts.send_replace(());
        }
        self.progress.send_replace(());
    }
}

impl Inbox {
    pub fn subscribe_to<'a>(self: &Arc<Self>, puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>) {
        puzzles.into_iter().for_each(|puzzle| puzzle.subscribe(Arc::downgrade(self) as _));
    }

    /// The events that can change a diagnostic.
    pub fn verdict_events(&self) -> Events {
        self.verdicts.subscribe()
    }

    /// The events that can change a hint, which are all.
    pub fn progress_events(&self) -> Events {
        self.progress.subscribe()
    }

    /// Waits until a puzzle has got so far. The inbox must have subscribed to it.
    pub async fn until(&self, puzzle: &Puzzle, is_reached: impl Fn(&Progress) -> bool) {
        self.progress_events().wait_for(|()| is_reached(&puzzle.progress())).await.ok();
    }

    /// Waits a moment at most for all work on these puzzles to end, that on their moves too.
    pub async fn until_at_rest<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        patience: Duration,
    ) {
        let deadline = Instant::now() + patience;
        for puzzle in puzzles {
            if timeout_at(deadline.into(), self.until(puzzle, Progress::is_at_rest)).await.is_err()
            {
                break;
            }
        }
    }

    /// Waits for the pushes of those puzzles that were asked for within `patience`, until that is over.
    pub async fn settle<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        patience: Duration,
    ) {
        let now = Instant::now();
        for puzzle in puzzles {
            let deadline = puzzle.asked_at + patience;
            if deadline > now && puzzle.progress().is_solving() {
                timeout_at(deadline.into(), self.until(puzzle, |now| !now.is_solving())).await.ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::board;
    use crate::ide::Puzzles;
    use crate::solver::Verdict;

    #[test]
    fn an_inbox_hears_only_what_changes_in_its_own_puzzles() {
        let [own, other] =
            ["TBSBT", "TBSB.T"].map(|picture| Puzzles::default().get(&board(picture)));
        let inbox = Arc::new(Inbox::default());
        inbox.subscribe_to([&own]);
        let heard = |change: &dyn Fn()| {
            let events = [inbox.verdict_events(), inbox.progress_events()];
            change();
            events.map(|events| events.has_changed().unwrap())
        };
        let bound = |lower_bound| Verdict::Undecided { lower_bound }.into();
        assert_eq!(heard(&|| other.learn(bound(2))), [false, false]);
        assert_eq!(heard(&|| own.learn(bound(2))), [true, true]);
        assert_eq!(heard(&|| own.learn(bound(1))), [false, false]);
        assert_eq!(heard(&|| own.rest()), [false, true]);
    }
}
