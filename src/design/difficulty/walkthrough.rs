//! The estimate for a level with too many positions to list: it follows one solution.
//!
//! Nothing tells which other pushes are as good as the solution's. So another counts as good if the
//! solution makes it later, and has no use for the square that it fills until then.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::floor::{Cell, Choice};
use super::{Floor, STEPS_A_BIT};
use crate::board::{Board, Direction, Push};
use crate::solver::WALK_EFFORT;

/// Insight and luck together, for each bit that is counted here. It is the median over small levels.
const SCALE: f64 = 1.2;

/// A push of the solution, as one of its box's.
#[derive(Clone, Copy)]
struct Step {
    to: Cell,
    /// The number of the first push from which its square is not needed again.
    earliest: usize,
}

/// If the pushes would take more `effort` than this, only some are judged, evenly spread.
pub fn bits(board: &Board, solution: &[Push], effort: usize) -> f64 {
    // Walks that are too long to fill in are left out of account.
    let moves = board.moves_within(solution, WALK_EFFORT).unwrap_or_default();
    let mut floor = Floor::new(board);
    let mut boxes: Vec<Cell> = board.boxes().iter().map(|&square| floor.cell(square)).collect();
    let mut box_at: FxHashMap<Cell, usize> = boxes.iter().copied().zip(0..).collect();
    let mut movers = Vec::new();
    let mut steps_to_come = vec![VecDeque::new(); boxes.len()];
    for (push, step) in solution.iter().zip(steps(board, &floor, solution, &moves)) {
        let mover = box_at.remove(&floor.cell(push.from)).expect("a box is there");
        box_at.insert(step.to, mover);
        steps_to_come[mover].push_back(step);
        movers.push(mover);
    }

    floor.set_boxes(&boxes, true);
    let spacing = (solution.len() * board.floor().count()).div_ceil(effort).max(1);
    let mut player = floor.cell(board.player());
    let mut bits = Vec::new();
    for (number, mover) in movers.into_iter().enumerate() {
        if number % spacing == 0 {
            let is_good = |&&Choice { index, to, .. }: &&Choice| {
                let is_due = |step: &Step| index == mover || step.earliest <= number;
                steps_to_come[index].front().is_some_and(|step| step.to == to && is_due(step))
            };
            let choices = floor.choices(&boxes, player);
            let good: u32 = choices.iter().filter(is_good).map(|choice| choice.appeal).sum();
            let all: u32 = choices.iter().map(|choice| choice.appeal).sum();
            bits.push((f64::from(all) / f64::from(good)).log2());
        }
        player = boxes[mover];
        boxes[mover] = steps_to_come[mover].pop_front().expect("it has this push to make").to;
        floor.move_box(player, boxes[mover]);
    }
    let mean = bits.iter().sum::<f64>() / bits.len().max(1) as f64;
    let walking = moves.len().saturating_sub(solution.len()) as f64 / STEPS_A_BIT;
    SCALE * mean * solution.len() as f64 + walking
}

fn steps(board: &Board, floor: &Floor, solution: &[Push], moves: &str) -> Vec<Step> {
    let mut walks = moves.split(char::is_uppercase);
    let mut needed_until = FxHashMap::default();
    let mut player = board.player();
    let step = |(number, push): (usize, &Push)| {
        for direction in walks.next().unwrap_or_default().chars().filter_map(Direction::from_letter)
        {
            player = player.step(direction);
            needed_until.insert(player, number + 1);
        }
        let earliest = needed_until.get(&push.to()).copied().unwrap_or(0);
        needed_until.extend([push.behind(), push.from, push.to()].map(|at| (at, number + 1)));
        player = push.from;
        Step { to: floor.cell(push.to()), earliest }
    };
    solution.iter().enumerate().map(step).collect()
}
