//! Every length of time that the server goes by, with its reason.

use std::time::Duration;

/// The time since the host started. A workspace has no clock, and is told this with each event.
pub type Moment = Duration;

const fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count)
}

// How long an answer waits for the solver.

/// A move in play waits less than a frame, so an easy verdict comes with it and a hard one delays
/// no game.
pub const PLAY_PATIENCE: Duration = milliseconds(10);
/// An easy verdict comes with its keystroke or its brush stroke, so that a mark does not flicker.
pub const EDIT_PATIENCE: Duration = milliseconds(20);
/// A hint, a hover or a menu still feels instant after this, and an easy level never shows `solving…`.
pub const PATIENCE: Duration = milliseconds(100);
/// Recording a document, trimming and hardening are asked for by name, so their user expects a wait.
pub const COMMAND_PATIENCE: Duration = milliseconds(2000);

// How long the editor waits for news.

/// Verdicts that come within this time are published together.
pub const VERDICT_GATHERING: Duration = milliseconds(40);
/// Hints that change within this time share one refresh, since the editor then asks for them all.
pub const REFRESH_GATHERING: Duration = milliseconds(100);
/// After so long without a key, a board that lacks something is no longer being typed.
pub const TYPING_PAUSE: Duration = milliseconds(1000);

// How the solver's time is shared out.

/// A shorter slice would be mostly the cost of starting it.
pub const SHORTEST_SLICE: Duration = milliseconds(4);
/// After a slice, jobs of equal claim change places and what was found is shown.
pub const LONGEST_SLICE: Duration = milliseconds(100);
/// Every level of a pack gets this much before any goes on, so no easy one waits for a hard one.
pub const HEAD_START: Duration = milliseconds(16);
/// A level that the user attends to gets this much before an older one goes on. Most that get solved need less.
pub const FOCUSED_HEAD_START: Duration = milliseconds(1000);
/// Keys that follow each other within this time start no estimate of difficulty, which the next would void.
pub const BEFORE_ESTIMATES: Duration = milliseconds(200);
/// The light bulb waits for the trials behind a level's repairs.
pub const REPAIR_TIME: Duration = milliseconds(500);

// What only a host needs.

/// Shorter work is not worth a progress bar.
pub const BEFORE_PROGRESS_BAR: Duration = milliseconds(500);
/// A count that changed more often could not be read.
pub const BETWEEN_PROGRESS_REPORTS: Duration = milliseconds(250);
/// By then the tasks that an event has started have let go of their memory.
pub const BEFORE_RETURNING_MEMORY: Duration = milliseconds(500);
/// No event tells every system of another process's death, and an orphan does no harm for this long.
pub const BETWEEN_LOOKS_AT_THE_EDITOR: Duration = milliseconds(1000);
/// The last replies get this long to leave before the process ends.
pub const FAREWELL: Duration = milliseconds(300);
