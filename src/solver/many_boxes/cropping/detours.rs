//! How many pushes it costs at least to take any box over a square.
//!
//! Each target gets a price, which is less the further it is from the nearest box. Each box then
//! has a cost: its least sum of distance and price. As in a matching, the costs less the prices are
//! a lower bound, and a square's detour is the least by which a way over it exceeds its box's cost.
//!
//! ```text
//! 42224    Each square has its detour, for a lone box in an open hall that is two pushes from its
//! 2B0T2    target.
//! 42224
//! ```

use std::collections::VecDeque;

use super::usable_squares::usable_squares;
use crate::board::{Board, Direction, Square, SquareSet};
use crate::solver::many_boxes::state_space::SearchDirection::{self, Backward, Forward};

const FAR: i32 = i32::MAX / 2;

pub struct Detours {
    /// A solution with a box on some square has at least these pushes, plus that square's detour.
    pub shortest: usize,
    /// Every square that a box can use, with its detour.
    pub squares: Vec<(Square, usize)>,
}

impl Detours {
    /// The most bytes that it takes for each square of the board, while it is worked out.
    pub const BYTES_A_SQUARE: usize = 3 * size_of::<i32>() + size_of::<(Square, usize)>();

    /// `None`: some box or target has no partner.
    pub fn new(board: &Board) -> Option<Self> {
        let usable = &usable_squares(board);
        let negated = |squares: &[Square], costs: &[i32]| -> Option<Vec<(i32, Square)>> {
            let seed = |&square| {
                Some((-costs[board.index(square)], square)).filter(|entry| entry.0 > -FAR)
            };
            squares.iter().map(seed).collect()
        };
        let sweep =
            |seeds: &[(i32, Square)], direction| least_costs(board, usable, seeds, direction);
        let boxes: Vec<_> = board.boxes().iter().map(|&square| (0, square)).collect();
        let prices = negated(board.targets(), &sweep(&boxes, Forward))?;
        let onward = sweep(&prices, Backward);
        let credits = negated(board.boxes(), &onward)?;
        let so_far = sweep(&credits, Forward);
        let detour = |square| {
            let so_far = so_far[board.index(square)];
            let onward = onward[board.index(square)];
            (so_far < FAR && onward < FAR).then(|| (square, (so_far + onward) as usize))
        };
        let shortest =
            prices.iter().chain(&credits).map(|&(value, _)| -i64::from(value)).sum::<i64>();
        Some(Self {
            shortest: shortest as usize,
            squares: usable.iter().filter_map(detour).collect(),
        })
    }
}

/// For each square, the least of a seed's cost plus a lone box's steps from it, if the player could jump.
fn least_costs(
    board: &Board,
    usable: &SquareSet,
    seeds: &[(i32, Square)],
    search_direction: SearchDirection,
) -> Vec<i32> {
    let mut costs = vec![FAR; board.area()];
    let mut queue = VecDeque::new();
    let mut seeds = seeds.to_vec();
    seeds.sort_unstable_by(|a, b| b.cmp(a));
    // Both lists are in order, so the cheaper of their heads is the cheapest of all.
    while let Some((cost, square)) = seeds
        .pop_if(|seed| queue.front().is_none_or(|next: &(i32, _)| seed.0 <= next.0))
        .or_else(|| queue.pop_front())
    {
        if costs[board.index(square)] < FAR {
            continue;
        }
        costs[board.index(square)] = cost;
        for direction in Direction::ALL {
            let next = square.step(direction);
            let player = match search_direction {
                Forward => square.step(direction.opposite()),
                Backward => next.step(direction),
            };
            if usable.contains(next) && board.floor().contains(player) {
                queue.push_back((cost + 1, next));
            }
        }
    }
    costs
}
