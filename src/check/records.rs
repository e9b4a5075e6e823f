//! What a level says about itself: its `Pushes:` and its stored solutions.

use super::{Code, Diagnostic, counted};
use crate::board::{Blocked, Board, Game};
use crate::solver::{PushCount, Verdict};
use crate::syntax::{Level, StoredSolution};

pub(super) fn unreadable_pushes(level: &Level) -> Option<Diagnostic> {
    let recorded = level.pushes.as_ref().filter(|recorded| recorded.count.is_none())?;
    let message = "`Pushes:` takes a whole number, the fewest pushes that solve the level";
    Some(Diagnostic::new(Code::PushesMismatch, recorded.span.clone(), message))
}

pub(super) fn wrong_pushes(level: &Level, verdict: &Verdict) -> Option<Diagnostic> {
    let recorded = level.pushes.as_ref()?;
    let count = recorded.count?;
    let best = verdict.solution().map(<[_]>::len);
    let proof = match (verdict.lower_bound(), best) {
        (None, _) => "the level is unsolvable".to_owned(),
        (_, Some(best)) if best < count => format!("it can be solved in {}", PushCount(best)),
        (Some(least), _) if least > count => {
            let at_least = if best == Some(least) { "" } else { "at least " };
            format!("it takes {at_least}{}", PushCount(least))
        }
        _ => return None,
    };
    let message =
        format!("`Pushes:` says {count}, but {proof}; mend the level or update the count");
    Some(Diagnostic::new(Code::PushesMismatch, recorded.span.clone(), message))
}

pub(super) fn bad_solution(
    text: &str,
    board: &Board,
    solution: &StoredSolution,
) -> Option<Diagnostic> {
    let report = |span, problem: String| {
        let message = format!("{problem}; mend the level or record the solution again");
        Some(Diagnostic::new(Code::BadSolution, span, message))
    };
    let mut game = Game::new(board);
    let mut last_move = solution.span.clone();
    for ((span, direction), number) in solution.moves(text).zip(1u64..) {
        let step = match direction {
            Ok(direction) => game.step(direction),
            Err(unreadable) => {
                return Some(Diagnostic::new(Code::BadSolution, span, unreadable.to_string()));
            }
        };
        if let Err(blocked) = step {
            return report(span, format!("move {number} of the solution {}", collision(blocked)));
        }
        last_move = span;
    }
    if game.is_solved() {
        return None;
    }
    let end = game.position();
    let astray = end.boxes().iter().filter(|&&square| !end.has_target(square)).count();
    report(
        last_move,
        format!("the solution ends with {} off target", counted(astray, "box", "boxes")),
    )
}

fn collision(blocked: Blocked) -> &'static str {
    match blocked {
        Blocked::PlayerByWall => "walks into a wall",
        Blocked::BoxByWall => "pushes a box into a wall",
        Blocked::BoxByBox => "pushes a box into another box",
    }
}
