//! Quick fixes, each for one problem.

use super::{Action, records};
use crate::board::{Board, Tile};
use crate::check::{Code, Diagnostic, open_wall};
use crate::design::Proposal;
use crate::ide::Placed;
use crate::ide::stored_games::StoredGame;
use crate::solver::{BoardFacts, Task, first_look};
use crate::syntax::{FormError, FormErrorKind, Referee};

pub(super) fn mends(level: Placed, error: &FormError) -> impl Iterator<Item = Action> {
    level
        .drafter()
        .mends(error)
        .into_iter()
        .map(move |mend| Action::new(level, mend.title, mend.edits))
}

/// The tile that the designer meant, where that is beyond doubt.
pub(super) fn meant_tile(error: &FormError) -> Option<Tile> {
    if let FormErrorKind::UnknownTile { meant, .. } = error.kind { meant } else { None }
}

pub(super) fn mend_all_slips(level: Placed, errors: &[FormError]) -> Option<Action> {
    let slips = errors.iter().filter_map(|error| Some((&error.span, meant_tile(error)?)));
    let count = slips.clone().count();
    if count < 2 {
        return None;
    }
    let edits = level.drafter().replace_all(slips).ok()?;
    Some(Action::new(level, format!("Fix all {count} typing slips in this level"), edits))
}

/// The fixes for a problem of a well-formed level.
pub(super) fn for_content(
    level: Placed,
    board: &Board,
    problem: &Diagnostic,
    repairs: &[Proposal],
) -> Vec<Action> {
    let fix = match problem.code {
        Code::Unsolvable => {
            return repairs.iter().filter_map(|repair| repaired(level, board, repair)).collect();
        }
        Code::OpenWall => closed_gap(level, board),
        Code::PushesMismatch => records::pushes_for(level, problem),
        Code::BadSolution => records::solution_in_place_of(level, problem),
        _ => None,
    };
    fix.into_iter().collect()
}

fn repaired(level: Placed, board: &Board, repair: &Proposal) -> Option<Action> {
    let edits = level.drafter().change_to(&repair.variation.applied_to(board), None).ok()?;
    Some(Action::new(level, repair.to_string(), edits))
}

/// Walls up a gap in the outer wall, unless the player plainly needs it or that might make a record
/// false.
fn closed_gap(level: Placed, board: &Board) -> Option<Action> {
    let facts = level.analysed.checked.facts()?;
    let gap = open_wall::gap(facts).filter(|&gap| board.tile(gap) == Tile::Floor)?;
    let is_dead = |facts| first_look(Task::unexplained(facts)).is_unsolvable();
    let closed = BoardFacts::new(board.with_walls([gap]));
    if is_dead(&closed) && !is_dead(facts) || !keeps_records(level, board, closed.board()) {
        return None;
    }
    let edits = level.drafter().paint(&[(gap, Tile::Wall)]).ok()?;
    Some(Action::new(level, "Close the gap with a wall", edits))
}

/// A new wall shortens no solution, so a recorded count stays true if the best solution still works.
fn keeps_records(level: Placed, board: &Board, walled: &Board) -> bool {
    let has_count = level.parsed().pushes.is_some()
        || level.analysed.record.as_ref().is_some_and(|record| record.pushes.is_some());
    let mut before = Referee::new(board);
    let mut after = Referee::new(walled);
    let mut still_works =
        |moves: &str| after.score_of_game(moves).is_some() || before.score_of_game(moves).is_none();
    StoredGame::all_of(level).all(|game| still_works(&game.text[game.span]))
        && (!has_count || level.best_solution().is_some_and(|(moves, _)| still_works(&moves)))
}
