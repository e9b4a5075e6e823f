//! What a level says about itself: its title, its `Pushes:` and its stored solutions.

use super::{Code, Diagnostic, counted};
use crate::board::{Blocked, Game};
use crate::solver::{PushCount, Verdict};
use crate::syntax::{Note, ParsedLevel, Role, moves};

pub(super) fn unclear_title(level: &ParsedLevel) -> Option<Diagnostic> {
    let title = level.title.as_ref().filter(|title| title.is_unclear)?;
    let message = "the titles from here on could as well belong to the boards above them as to those \
                   below; let each `Title:` touch its own board and no other, and name the pack with \
                   `Collection:`";
    Some(Diagnostic::new(Code::UnclearTitle, title.span.clone(), message))
}

pub(super) fn unread_solutions(level: &ParsedLevel) -> impl Iterator<Item = Diagnostic> {
    let message = "this solution is not checked, since it is not moves; write it with l, u, r and d, \
                   or give the note another key";
    let unread = level.notes(Role::UnreadSolution);
    unread.map(move |note| Diagnostic::new(Code::UnreadSolution, note.value.clone(), message))
}

pub(super) fn unreadable_pushes(level: &ParsedLevel) -> Option<Diagnostic> {
    let recorded = level.pushes.as_ref().filter(|recorded| recorded.count.is_none())?;
    let message = "`Pushes:` takes a whole number, the fewest pushes that solve the level";
    Some(Diagnostic::new(Code::PushesMismatch, recorded.span.clone(), message))
}

pub(super) fn wrong_pushes(
    level: &ParsedLevel,
    verdict: &Verdict,
    stored_pushes: Option<usize>,
) -> Option<Diagnostic> {
    let recorded = level.pushes.as_ref()?;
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
    let message =
        format!("`Pushes:` says {count}, but {proof}; mend the level or update the count");
    Some(Diagnostic::new(Code::PushesMismatch, recorded.span.clone(), message))
}

/// The pushes of a stored solution, or what is wrong with it.
pub(super) fn replay(text: &str, game: &mut Game, solution: &Note) -> Result<usize, Diagnostic> {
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
