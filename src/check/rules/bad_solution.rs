//! `bad-solution`: a stored solution that is blocked, or ends with a box off target. The fix replaces
//! it with the solver's.
//!
//! ```text
//! SB..T
//! Solution: RR
//! ```

use crate::board::{Blocked, Game, Push, Score, counted};
use crate::check::{Code, Diagnostic};
use crate::syntax::{Span, moves};

const ADVICE: &str =
    "mend it or the level, or use the 'Replace' fix or 'soko solve --write --replace'";

/// The score of a stored solution, or what is wrong with it. Each push is handed over as it is made.
pub fn replay(
    text: &str,
    game: &mut Game,
    solution: &Span,
    mut take: impl FnMut(Push),
) -> Result<Score, Diagnostic> {
    let bad = |span, cause: String| {
        Diagnostic::new(Code::BadSolution, span, format!("{cause}; {ADVICE}"))
    };
    game.restart();
    let mut score = Score::default();
    let mut last_move = solution.clone();
    for ((span, direction), number) in moves::directions(text, solution.clone()).zip(1u64..) {
        let direction = direction.map_err(|cause| bad(span.clone(), cause.to_string()))?;
        let made = game.step(direction).map_err(|blocked| {
            bad(span.clone(), format!("move {number} of the solution {}", collision(blocked)))
        })?;
        if made.pushes {
            take(Push { from: game.player(), direction });
        }
        score = score + Score { pushes: made.pushes.into(), moves: 1 };
        last_move = span;
    }
    if game.loose_boxes() == 0 {
        return Ok(score);
    }
    let loose = counted(game.loose_boxes(), "box", "boxes");
    Err(bad(last_move, format!("the solution ends with {loose} off target")))
}

fn collision(blocked: Blocked) -> &'static str {
    match blocked {
        Blocked::PlayerByWall => "walks into a wall",
        Blocked::BoxByWall => "pushes a box into a wall",
        Blocked::BoxByBox => "pushes a box into another box",
    }
}
