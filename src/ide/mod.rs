//! What an editor shows, as plain data: hints, hovers, outline, actions, colours and play.

mod actions;
mod analysed_level;
mod analysis;
mod colours;
mod hints;
mod hover;
mod outline;
mod picture;
pub mod play;
#[cfg(test)]
mod tests;
mod verdict_store;

pub use actions::{Action, Scope, actions};
pub use analysis::{Analysis, Placed};
pub use colours::{Colour, ColourRun, tokens};
pub use hints::{Hint, hints};
pub use hover::hover;
pub use outline::{Symbol, symbols};
pub use picture::Pictures;
pub use verdict_store::{Listener, Progress, Puzzle, PuzzleEvent, Puzzles};

/// A bound on the work of filling in walks for display: a few tens of milliseconds.
const WALK_EFFORT: usize = 8_000_000;
