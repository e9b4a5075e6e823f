//! `bad-solution`: a stored solution that is blocked, or ends with a box off target. The fix stores
//! the solver's in its place.
//!
//! ```text
//! SB..T
//! Solution: RR
//! ```

use crate::board::{Blocked, Game};
use crate::check::{Code, Diagnostic, counted};
use crate::syntax::{Note, moves};

/// The pushes of a stored solution, or what is wrong with it.
pub fn replay(text: &str, game: &mut Game, solution: &Note) -> Result<usize, Diagnostic> {
    let bad = |span, problem: String| {
        let message = format!("{problem}; mend the level or record the solution again");
        Diagnostic::new(Code::BadSolution, span, message)
    };
    game.restart();
    let (mut pushes, mut last_move) = (0, solution.value.clone());
    for ((span, direction), number) in moves::directions(text, solution.value.clone()).zip(1u64..) {
        let direction = direction
            .map_err(|cause| Diagnostic::new(Code::BadSolution, span.clone(), cause.to_string()))?;
        let made = game.step(direction).map_err(|blocked| {
            bad(span.clone(), format!("move {number} of the solution {}", collision(blocked)))
        })?;
        (pushes, last_move) = (pushes + usize::from(made.pushes), span);
    }
    if game.loose_boxes() == 0 {
        return Ok(pushes);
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
