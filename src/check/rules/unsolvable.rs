//! `unsolvable`: the solver has proved that there is no solution. The mark goes on the tile at fault.
//!
//! `solver/start_deadlock.rs` draws each deadlock, `solver/stuck_boxes.rs` finds the boxes at fault
//! where there is none, and `design/repair.rs` finds the fixes.

use std::borrow::Cow;

use crate::board::{Board, Square};
use crate::check::{Code, Diagnostic};
use crate::solver::{BoardFacts, Deadlock, Reason, Verdict};
use crate::syntax::Grid;

/// More marks than this explain nothing.
const MOST_RELATED: usize = 200;

pub fn check(grid: &Grid, facts: &BoardFacts, verdict: &Verdict) -> Option<Diagnostic> {
    let Explanation { tile, message, related } = Explanation::of(facts, verdict)?;
    let span = tile.map_or_else(|| grid.first_row(), |tile| grid.span_of(tile));
    let mut diagnostic = Diagnostic::new(Code::Unsolvable, span, message);
    for (tile, part) in related {
        diagnostic = diagnostic.related(grid.span_of(tile), part);
    }
    Some(diagnostic)
}

pub struct Explanation {
    tile: Option<Square>,
    pub message: Cow<'static, str>,
    related: Vec<(Square, &'static str)>,
}

impl Explanation {
    /// Explains an unsolvable verdict, and gives `None` for any other.
    pub fn of(facts: &BoardFacts, verdict: &Verdict) -> Option<Self> {
        let Verdict::Unsolvable(reason) = verdict else { return None };
        let board = facts.board();
        let deadlock = match reason {
            Reason::StuckBoxes(boxes) => return Some(about_stuck_boxes(boxes, board)),
            Reason::Deadlock(deadlock) => Some(deadlock),
            Reason::Exhausted => None,
        };
        Some(match facts.lone_box_and_target() {
            Some((the_box, target)) => about_one_box(deadlock, the_box, target, board.player()),
            None => about_many_boxes(deadlock, board),
        })
    }

    /// The tile at fault, and the boxes that are marked with it.
    pub fn at_fault(&self, board: &Board) -> Vec<Square> {
        let related =
            self.related.iter().map(|&(tile, _)| tile).filter(|&tile| board.has_box(tile));
        self.tile.into_iter().chain(related).collect()
    }
}

fn about_stuck_boxes(boxes: &[Square], board: &Board) -> Explanation {
    let tile = boxes.iter().copied().find(|&square| !board.has_target(square));
    let others = boxes.iter().filter(|&&other| Some(other) != tile);
    let message = match boxes.len() {
        1 => "no solution: this box cannot be pushed to a target, even on its own; \
              move it or the player, or remove a wall"
            .into(),
        count => format!(
            "no solution: these {count} boxes cannot all be pushed to targets, even on their own; \
             move one of them or give them more room"
        )
        .into(),
    };
    Explanation { tile, message, related: others.map(|&other| (other, "stuck with it")).collect() }
}

/// With one box the mark is always on the box, so that it stays put while the level is mended.
fn about_one_box(
    deadlock: Option<&Deadlock>,
    the_box: Square,
    target: Square,
    player: Square,
) -> Explanation {
    let the_target = (target, "the target");
    let the_player = (player, "the player");
    let (message, related) = match deadlock {
        Some(Deadlock::StrandedBox(_)) => (STRANDED_BOX, vec![the_player]),
        Some(Deadlock::StrandedTarget(_)) => (
            "no solution: the target is shut off from this box and the player; open a way to it or move it",
            vec![the_target],
        ),
        Some(
            Deadlock::DeadSquare(_) | Deadlock::Frozen { .. } | Deadlock::UnreachableTarget(_),
        ) => (
            "no solution: no series of pushes takes a box from this square to the target; \
             move one of them or remove a wall",
            vec![the_target],
        ),
        Some(Deadlock::CannotGetBehind(_)) | None => {
            (CANNOT_GET_BEHIND, vec![the_player, the_target])
        }
    };
    Explanation { tile: Some(the_box), message: message.into(), related }
}

fn about_many_boxes(deadlock: Option<&Deadlock>, board: &Board) -> Explanation {
    let the_player = vec![(board.player(), "the player")];
    let (tile, message, related) = match deadlock {
        Some(Deadlock::StrandedBox(tile)) => (tile, STRANDED_BOX, the_player),
        Some(Deadlock::StrandedTarget(tile)) => (
            tile,
            "no solution: the player can never get to this target; open a way to it or move it",
            the_player,
        ),
        Some(Deadlock::DeadSquare(tile)) => (
            tile,
            "no solution: no series of pushes takes a box from this square to any target; \
             move the box or remove a wall",
            Vec::new(),
        ),
        Some(Deadlock::Frozen { culprit, others }) => (
            culprit,
            "no solution: this box is off target, and it and its neighbours freeze each other; \
             move one of them",
            others.iter().take(MOST_RELATED).map(|&other| (other, "frozen with it")).collect(),
        ),
        Some(Deadlock::UnreachableTarget(tile)) => (
            tile,
            "no solution: no box can be pushed to this target; move it or remove a wall",
            Vec::new(),
        ),
        Some(Deadlock::CannotGetBehind(tile)) => (tile, CANNOT_GET_BEHIND, the_player),
        None => return Explanation { tile: None, message: EXHAUSTED.into(), related: Vec::new() },
    };
    Explanation { tile: Some(*tile), message: message.into(), related }
}

const STRANDED_BOX: &str =
    "no solution: the player can never get to this box; open a way to it or move it";
const CANNOT_GET_BEHIND: &str = "no solution: the player cannot get behind this box to push it to a target; \
                                 open a way round it or move the player";
const EXHAUSTED: &str = "no solution: an exhaustive search proves it, and has not been narrowed down to a few boxes; \
                         give the boxes more room";
