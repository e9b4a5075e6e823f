//! The rewrites that search for seconds, and so are worked out only when asked for by name.

use std::sync::Arc;

use super::Action;
use crate::board::{Board, Push, SquareSet};
use crate::check::counted;
use crate::design::{self, Proposal};
use crate::ide::Placed;
use crate::solver::{Allowance, Archive, BoardFacts, MIB, PushCount, Verdict};
use crate::syntax::{Refusal, Role, moves};

const MEMORY: usize = 256 * MIB;
/// The walks of a solution can be quadratic in the board.
const MOST_SQUARES: usize = 250_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aid {
    Trim,
    Harder,
}

impl Aid {
    pub const ALL: [Self; 2] = [Self::Trim, Self::Harder];

    pub fn title(self) -> &'static str {
        match self {
            Self::Trim => "Trim the spare floor",
            Self::Harder => "Make the level harder",
        }
    }

    /// Its actions, the best first, or the message that says why there are none.
    pub fn offers(self, level: Placed, allowance: &Allowance) -> Result<Vec<Action>, String> {
        let facts =
            level.analysed.checked.facts().ok_or("the level has an error; mend it first")?;
        if facts.board().area() > MOST_SQUARES {
            return Err(format!("the board has more than {MOST_SQUARES} squares"));
        }
        let known = level.analysed.known().unwrap_or_default();
        let solution = match &known.verdict {
            Verdict::Optimal(solution) => solution,
            Verdict::Unsolvable(_) => return Err("the level is unsolvable; repair it first".into()),
            bounds => return Err(format!("the push count is not proved yet ({bounds})")),
        };
        // In a large pack the level may have been forgotten, and every trial starts from it.
        allowance.proofs.remember(facts, Arc::clone(&known));
        let allowance = allowance.at_most(allowance.limits.time / 2, MEMORY);
        match self {
            Self::Trim => trim(level, facts.board(), solution, &allowance),
            Self::Harder => harder(level, facts, solution, &allowance),
        }
    }
}

fn trim(
    level: Placed,
    board: &Board,
    solution: &[Push],
    allowance: &Allowance,
) -> Result<Vec<Action>, String> {
    let trimmed = design::trim(board, solution, &floor_of_stored_games(level, board), allowance);
    let doubt = doubt(trimmed.undecided, "square", "squares");
    let walls = board.floor().count() - trimmed.board.floor().count();
    if walls == 0 {
        return Err(format!("no floor is spare{doubt}"));
    }
    let edits = level.writer().change_to(&trimmed.board, None);
    let edits = edits.map_err(|refusal| format!("the level is not trimmed, since {refusal}"))?;
    let (walls, pushes) =
        (counted(walls, "spare square", "spare squares"), PushCount(solution.len()));
    Ok(vec![Action::new(format!("Wall in {walls}: still {pushes}{doubt}"), edits)])
}

/// Stored solutions and saved games must go on working.
fn floor_of_stored_games(level: Placed, board: &Board) -> SquareSet {
    let (written, mut floor) = (level.parsed(), board.no_squares());
    for note in written.notes(Role::Solution).chain(written.notes(Role::SavedGame)) {
        let steps = moves::directions(level.text, note.value.clone());
        floor.extend(board.trodden_by(steps.map_while(|(_, step)| step.ok())).iter());
    }
    floor
}

fn harder(
    level: Placed,
    facts: &BoardFacts,
    solution: &[Push],
    allowance: &Allowance,
) -> Result<Vec<Action>, String> {
    let found = design::harder(facts, solution, allowance);
    let action = |proposal: &Proposal| {
        let changed = proposal.change.applied_to(facts.board());
        let edits = level.writer().change_to(&changed, Some(proposal.solution.len()))?;
        // The hint of the changed level then has its count at once.
        let proved = Verdict::Optimal(proposal.solution.clone());
        allowance.proofs.remember(&BoardFacts::new(changed), Arc::new(proved.into()));
        Ok::<_, Refusal>(Action::new(proposal.to_string(), edits))
    };
    let attempts: Vec<_> = found.proposals.iter().map(action).collect();
    match &attempts[..] {
        [] => {
            let doubt = doubt(found.undecided, "edit", "edits");
            Err(format!("no small edit was found that raises the push count{doubt}"))
        }
        [Err(refusal), others @ ..] if others.iter().all(Result::is_err) => {
            Err(format!("the edits that were found cannot be written, since {refusal}"))
        }
        _ => Ok(attempts.into_iter().flatten().collect()),
    }
}

fn doubt(undecided: usize, one: &str, many: &str) -> String {
    match undecided {
        0 => String::new(),
        _ => format!(" ({} undecided within the time limit)", counted(undecided, one, many)),
    }
}
