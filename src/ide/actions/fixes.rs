//! Quick fixes, each for one problem.

use super::{Action, records};
use crate::board::{Board, Square, Tile};
use crate::check::repair::{Allowance, Change, Repair};
use crate::check::{self, Code, Diagnostic};
use crate::ide::Placed;
use crate::solver::{FirstLook, PushCount, Verdict, first_look};
use crate::syntax::{Edit, Fault, FaultKind};

pub(super) fn mends(level: Placed, fault: &Fault) -> impl Iterator<Item = Action> + use<> {
    let mends = level.reading.level.mend(level.text, fault).into_iter();
    mends.map(|mend| Action::new(mend.title, vec![mend.edit]))
}

/// Whether what the designer meant is beyond doubt.
pub(super) fn is_slip(fault: &Fault) -> bool {
    matches!(
        fault.kind,
        FaultKind::UnknownTile { meant: Some(_), .. } | FaultKind::SpacedTiles { .. }
    )
}

pub(super) fn mend_all_slips(level: Placed, faults: &[Fault]) -> Option<Action> {
    let slips = faults.iter().filter(|fault| is_slip(fault));
    let edits: Vec<Edit> =
        slips.filter_map(|slip| mends(level, slip).next()).flat_map(|mend| mend.edits).collect();
    (edits.len() > 1)
        .then(|| Action::new(format!("Fix all {} typing slips in this level", edits.len()), edits))
}

/// The fixes for a problem of a well-formed level.
pub(super) fn for_content(
    level: Placed,
    board: &Board,
    problem: &Diagnostic,
    allowance: &Allowance,
) -> Vec<Action> {
    let fix = match problem.code {
        Code::Unsolvable => {
            let repairs = level.reading.repairs(allowance).into_iter();
            return repairs.filter_map(|repair| repaired(level, board, repair)).collect();
        }
        Code::OpenWall => closed_gap(level, board),
        Code::PushesMismatch => records::pushes(level),
        Code::BadSolution => records::solution_in_place_of(level, problem),
        _ => None,
    };
    fix.into_iter().collect()
}

fn repaired(level: Placed, board: &Board, repair: Repair) -> Option<Action> {
    let (written, mended) = (&level.reading.level, repair.change.applied_to(board));
    let set = |square| written.set_tile(level.text, square, mended.tile(square));
    let (deed, edits) = match repair.change {
        Change::RemoveWall(wall) => {
            (format!("Remove this wall ({})", place(wall)), vec![set(wall)?])
        }
        Change::MoveTarget { from, to } => {
            let [first, second] = [set(from.min(to))?, set(from.max(to))?];
            // Two squares of one run of run-length code cannot be edited apart.
            let edits = if first.span.end <= second.span.start {
                vec![first, second]
            } else {
                written.redraw(level.text, &mended, written.notation)?
            };
            (format!("Move the target to {}", place(to)), edits)
        }
    };
    Some(Action::new(format!("{deed}: {}", PushCount(repair.pushes)), edits))
}

/// Not offered where the player plainly needs the gap.
fn closed_gap(level: Placed, board: &Board) -> Option<Action> {
    let gap = check::gap(board).filter(|&gap| board.tile(gap) == Tile::Floor)?;
    let is_dead = |board| first_look(board) == FirstLook::Decided(Verdict::Unsolvable);
    let mut floor = board.floor().clone();
    floor.remove(gap);
    let closed = Board::new(floor, board.player(), board.boxes().into(), board.targets().into());
    if is_dead(&closed) && !is_dead(board) {
        return None;
    }
    let edit = level.reading.level.set_tile(level.text, gap, Tile::Wall)?;
    Some(Action::new("Close the gap with a wall", vec![edit]))
}

fn place(square: Square) -> String {
    format!("row {}, column {}", square.row + 1, square.column + 1)
}
