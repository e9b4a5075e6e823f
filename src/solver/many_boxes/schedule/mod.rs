//! Which engine runs when, and for what share of the time.
//!
//! `cargo bench --features bench --bench leave_one_out` shows what each row is worth.

mod shares;

pub use self::shares::Situation;
use super::engines::{EngineKind, Strategy};
use super::ticks::Ticks;

/// Among engines whose turns are equally due, the earlier row goes first.
pub const SCHEDULE: [Row; 15] = {
    use EngineKind::*;
    use Start::*;
    use Strategy::*;
    [
        row(Mender, AtOnce, shares::mender),
        row(Bidirectional, AtOnce, shares::bidirectional),
        row(PatternSearch, WhenPatternsPay, shares::pattern_search),
        row(FeatureSpace(Forward), AfterOpening, shares::forward_feature_space),
        row(FeatureSpace(Backward), AfterOpening, shares::backward_feature_space),
        row(FeatureSpace(FewestPushes), AfterOpening, shares::feature_space_for_fewest_pushes),
        row(Retargeting, AfterOpening, shares::retargeting),
        row(SplitSearch, AfterOpening, shares::split_search),
        row(Guided, AfterOpening, shares::guided),
        row(Optimiser, WithSolution, shares::optimiser),
        row(Stretch, WithSolution, shares::stretch),
        row(FewestMoves, WhenMovesAreNext, shares::fewest_moves),
        row(LargeBoardGreedy, AtOnce, shares::alone),
        row(Excerpt, After(LargeBoardGreedy), shares::alone),
        row(LargeBoardAStar, After(Excerpt), shares::alone),
    ]
};

/// Patterns are sought once the work so far is so many times their cost. Each size cuts the
/// searches by about a third, so sooner it would cost more than it saves.
pub const WORK_BEFORE_PATTERNS: Ticks = 3;

#[derive(Clone, Copy)]
pub struct Row {
    pub kind: EngineKind,
    pub start: Start,
    /// Its share of the time, relative to the others. With 0 it retires.
    pub share: fn(&Situation) -> u64,
}

const fn row(kind: EngineKind, start: Start, share: fn(&Situation) -> u64) -> Row {
    Row { kind, start, share }
}

#[derive(Clone, Copy)]
pub enum Start {
    AtOnce,
    /// It starts after a millisecond or two. Most boards are proved by then, and never set up this engine.
    AfterOpening,
    /// It starts again and again, for one more box each time, once that costs little beside the work so far.
    WhenPatternsPay,
    /// It starts once that engine has retired.
    After(EngineKind),
    /// It starts after the opening, once a solution is known.
    WithSolution,
    /// If moves are asked for, it starts once a solution is known, and the pushes are proved if they come first.
    WhenMovesAreNext,
}
