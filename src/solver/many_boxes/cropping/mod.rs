//! Cuts a large board down to the part that matters, so that its size alone decides nothing.

mod detours;
mod excerpt;
mod outskirts;
mod usable_squares;

#[cfg(test)]
pub use detours::Detours;
pub use excerpt::Excerpt;
pub use outskirts::without_dead_ends;
