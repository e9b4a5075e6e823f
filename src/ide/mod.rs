//! What an editor shows, as plain data: hints, hovers, outline, actions, colours, play and drawing.

mod actions;
mod analysed_level;
mod analysis;
mod colours;
mod diagnostics;
pub mod drawing;
mod hints;
mod hover;
mod locate;
mod markup;
mod outline;
pub mod play;
mod progress;
mod puzzle;
pub mod route;
mod selection;
mod solutions;
mod stored_games;
#[cfg(test)]
mod tests;
pub mod what_if;

pub use actions::{
    Action, Aid, Draft, LockOffer, RECORD_ALL, RecordPlace, Recording, Scope, actions, lock_offer,
    place_for_records, record_all,
};
pub use analysis::{Analysis, NewLevel, Placed};
pub use colours::{Colour, ColourRun, colour_runs};
pub use diagnostics::is_typing_a_board;
pub use hints::{Hint, hints};
pub use hover::hover;
pub use markup::Markup;
pub use outline::{Symbol, symbols};
pub use progress::Progress;
pub use puzzle::{Puzzle, PuzzleId, Puzzles};
pub use selection::Selection;
pub use solutions::solutions;
