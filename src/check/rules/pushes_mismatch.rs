//! `pushes-mismatch`: a `Pushes:` that is no number, or is proved wrong. One that lies within the
//! solver's bounds is `undecided`. The fix updates the count.
//!
//! ```text
//! SB..T
//! Pushes: 2
//! ```

use crate::check::{Code, Diagnostic};
use crate::lock;
use crate::solver::{PushCount, Verdict};
use crate::syntax::RecordedPushes;

/// Where a count is recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeper {
    Field,
    Lock,
}

impl Keeper {
    pub fn name(self) -> &'static str {
        match self {
            Self::Field => "'Pushes:'",
            Self::Lock => lock::FILE_NAME,
        }
    }
}

pub fn check_number(recorded: &RecordedPushes) -> Option<Diagnostic> {
    let message = "'Pushes:' takes a whole number, the fewest pushes that solve the level";
    recorded
        .count
        .is_none()
        .then(|| Diagnostic::new(Code::PushesMismatch, recorded.span.clone(), message))
}

/// `stored_pushes` is the fewest among the stored solutions that replay.
pub fn check_count(
    recorded: &RecordedPushes,
    keeper: Keeper,
    verdict: &Verdict,
    stored_pushes: Option<usize>,
) -> Option<Diagnostic> {
    let count = recorded.count?;
    let best = verdict.solution().map(<[_]>::len).into_iter().chain(stored_pushes).min();
    let proof = match (verdict.lower_bound(), best) {
        (None, _) => "the level is unsolvable".to_owned(),
        (_, Some(best)) if best < count => format!("it can be solved in {}", PushCount(best)),
        (Some(least), _) if least > count => {
            let at_least = if best == Some(least) { "" } else { "at least " };
            format!("it takes {at_least}{}", PushCount(least))
        }
        _ => return None,
    };
    let how = if keeper == Keeper::Lock { " with 'soko solve --write'" } else { "" };
    let name = keeper.name();
    let message =
        format!("{name} says {count}, but {proof}; mend the level or update the count{how}");
    Some(Diagnostic::new(Code::PushesMismatch, recorded.span.clone(), message))
}
