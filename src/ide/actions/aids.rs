//! The rewrites that search for seconds, and so are worked out only when asked for by name.

use std::sync::Arc;

use super::Action;
use crate::board::{Board, SquareSet, counted};
use crate::design::{self, Findings, Proposal, Trials};
use crate::ide::stored_games::StoredGame;
use crate::ide::{Placed, Puzzle, Selection, drawing};
use crate::solver::{Archive, Known, ProofStore, PushCount, Verdict};
use crate::syntax::{WriteError, moves};

/// The walks of a solution can be quadratic in the board.
const MOST_SQUARES: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The puzzle of a level that aids can work on, or the message that says why they cannot.
    pub fn proved_puzzle(level: Placed<'_>) -> Result<&Arc<Puzzle>, String> {
        proved(level).map(|(puzzle, _)| puzzle)
    }

    /// The trials whose findings it offers. `None` unless the level has a [`Self::proved_puzzle`].
    pub fn trials(
        self,
        level: Placed,
        selection: &Selection,
        proofs: &ProofStore,
    ) -> Option<Trials> {
        let (puzzle, known) = proved(level).ok()?;
        let facts = &puzzle.facts;
        // In a large pack the level may have been forgotten, and every trial starts from it.
        proofs.remember(facts, Arc::clone(&known));
        let board = facts.board();
        let solution = known.verdict.solution()?;
        let within = selection.squares(level, board);
        Some(match self {
            Self::Trim => {
                let mut kept = floor_of_stored_games(level, board);
                kept.extend(board.floor().iter().filter(|&square| !within.contains(square)));
                design::trim(board, solution, &kept)
            }
            Self::Harder => design::harder(facts, solution, &within),
        })
    }

    /// Its actions, the best first, or the message that says why there are none.
    pub fn offers(self, level: Placed, findings: &Findings) -> Result<Vec<Action>, String> {
        let (puzzle, known) = proved(level)?;
        let pushes = PushCount(known.verdict.push_count().unwrap_or_default());
        match self {
            Self::Trim => trim(level, puzzle.board(), pushes, findings),
            Self::Harder => harder(level, puzzle.board(), findings),
        }
    }
}

fn proved(level: Placed<'_>) -> Result<(&Arc<Puzzle>, Arc<Known>), String> {
    let puzzle = level.analysed.puzzle.as_ref().ok_or("the level has an error; mend it first")?;
    if puzzle.board().area() > MOST_SQUARES {
        return Err(format!("the board has more than {MOST_SQUARES} squares"));
    }
    let known = level.analysed.known().unwrap_or_default();
    match &known.verdict {
        Verdict::Optimal(_) => Ok((puzzle, known)),
        Verdict::Unsolvable(_) => Err("the level is unsolvable; repair it first".into()),
        bounds => Err(format!("the push count is not proved yet ({bounds})")),
    }
}

fn trim(
    level: Placed,
    board: &Board,
    pushes: PushCount,
    findings: &Findings,
) -> Result<Vec<Action>, String> {
    let trimmed = findings.trimmed.as_ref().unwrap_or(board);
    let doubt = doubt(findings.undecided, "square", "squares");
    let walls = board.floor().count() - trimmed.floor().count();
    if walls == 0 {
        return Err(format!("no floor is spare{doubt}"));
    }
    let edits = level.drafter().change_to(trimmed, None);
    let edits = edits.map_err(|error| format!("the level is not trimmed, since {error}"))?;
    let walls = counted(walls, "spare square", "spare squares");
    let action = Action::new(level, format!("Wall in {walls}: still {pushes}{doubt}"), edits);
    Ok(vec![Action { preview: drawing::preview(level, board, trimmed), ..action }])
}

/// The floor that trimming keeps, so that stored solutions and saved games go on working.
fn floor_of_stored_games(level: Placed, board: &Board) -> SquareSet {
    let mut floor = board.no_squares();
    for game in StoredGame::all_of(level) {
        let steps = moves::directions(game.text, game.span);
        floor.extend(board.trodden_by(steps.map_while(|(_, step)| step.ok())).iter());
    }
    floor
}

fn harder(level: Placed, board: &Board, findings: &Findings) -> Result<Vec<Action>, String> {
    let action = |proposal: &Proposal| {
        let changed = proposal.variation.applied_to(board);
        let edits = level.drafter().change_to(&changed, Some(proposal.solution.len()))?;
        let preview = drawing::preview(level, board, &changed);
        Ok::<_, WriteError>(Action { preview, ..Action::new(level, proposal.to_string(), edits) })
    };
    let attempts: Vec<_> = findings.proposals.iter().map(action).collect();
    match &attempts[..] {
        [] => {
            let doubt = doubt(findings.undecided, "edit", "edits");
            Err(format!("no small edit was found that raises the push count{doubt}"))
        }
        [Err(error), others @ ..] if others.iter().all(Result::is_err) => {
            Err(format!("the edits that were found cannot be written, since {error}"))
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
