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
mod progress;
#[cfg(test)]
mod tests;
mod verdict_store;

pub use actions::{Action, RECORD_ALL, Scope, actions, can_record_any, record_all};
pub use analysis::{Analysis, Placed};
pub use colours::{Colour, ColourRun, tokens};
pub use hints::{Hint, hints};
pub use hover::hover;
pub use outline::{Symbol, symbols};
pub use picture::Pictures;
pub use progress::Progress;
pub use verdict_store::{Listener, Puzzle, PuzzleEvent, Puzzles};
