//! Boards of up to 64 squares, and a solver that tries everything. The fuzz target uses it too.

use std::collections::{BTreeSet, VecDeque};
use std::iter;

use crate::certificate::format::Certificate;

/// A set of squares, with one bit for each.
pub type Set = u64;

pub fn squares(set: Set) -> impl Iterator<Item = usize> {
    let rests = iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub fn set_of(squares: impl IntoIterator<Item = usize>) -> Set {
    squares.into_iter().fold(0, |set, square| set | 1 << square)
}

pub fn has(set: Set, square: usize) -> bool {
    set >> square & 1 == 1
}

#[derive(Clone, Copy)]
pub struct Board {
    pub width: usize,
    pub area: usize,
    pub floor: Set,
    pub boxes: Set,
    pub targets: Set,
    pub player: usize,
}

impl Board {
    pub fn parse(rows: &[String]) -> Self {
        let tiles = rows.concat();
        let with = |wanted| {
            set_of(
                tiles.match_indices(|tile| str::contains(wanted, tile)).map(|(square, _)| square),
            )
        };
        Self {
            width: rows[0].len(),
            area: tiles.len(),
            floor: with(".SBT*+"),
            boxes: with("B*"),
            targets: with("T*+"),
            player: with("S+").trailing_zeros() as usize,
        }
    }

    pub fn rows(&self) -> Vec<String> {
        let tile = |square| match (has(self.boxes, square), has(self.targets, square)) {
            _ if !has(self.floor, square) => '#',
            (true, true) => '*',
            (true, false) => 'B',
            (false, true) if square == self.player => '+',
            (false, true) => 'T',
            (false, false) if square == self.player => 'S',
            (false, false) => '.',
        };
        let row = |first| (first..first + self.width).map(tile).collect();
        (0..self.area).step_by(self.width).map(row).collect()
    }

    /// The floor to the left, above, to the right or below. `way ^ 2` is the opposite way.
    pub fn next(&self, square: usize, way: usize) -> Option<usize> {
        let column = square % self.width;
        let (is_inside, next) = match way {
            0 => (column > 0, square.wrapping_sub(1)),
            1 => (square >= self.width, square.wrapping_sub(self.width)),
            2 => (column + 1 < self.width, square + 1),
            _ => (square + self.width < self.area, square + self.width),
        };
        (is_inside && has(self.floor, next)).then_some(next)
    }

    pub fn neighbours(&self, square: usize) -> impl Iterator<Item = usize> {
        (0..4).filter_map(move |way| self.next(square, way))
    }

    pub fn region(&self, player: usize, boxes: Set) -> Set {
        let mut reached: Set = 0;
        let mut pending: Set = 1 << player;
        while let Some(square) = squares(pending).next() {
            reached |= 1 << square;
            pending = (pending | set_of(self.neighbours(square))) & !boxes & !reached;
        }
        reached
    }

    /// Every push of a lone box, as the squares behind it, under it and ahead of it.
    pub fn pushes(&self) -> Vec<[usize; 3]> {
        let push = |from, way| Some([self.next(from, way ^ 2)?, from, self.next(from, way)?]);
        squares(self.floor).flat_map(|from| (0..4).filter_map(move |way| push(from, way))).collect()
    }

    /// Of the solutions with at least so many pushes, one with the fewest.
    pub fn solve(&self, at_least: usize) -> Option<String> {
        let pushes = self.pushes();
        let mut seen = BTreeSet::new();
        let mut pending = VecDeque::from([(self.boxes, self.player, Vec::new())]);
        while let Some((boxes, player, made)) = pending.pop_front() {
            if boxes == self.targets && made.len() >= at_least {
                return Some(self.spell(&made));
            }
            let region = self.region(player, boxes);
            if !seen.insert((boxes, region, made.len().min(at_least))) {
                continue;
            }
            for push @ &[behind, from, to] in &pushes {
                if has(region, behind) && has(boxes, from) && !has(boxes, to) {
                    let made = [&made[..], &[*push]].concat();
                    pending.push_back((boxes ^ set_of([from, to]), from, made));
                }
            }
        }
        None
    }

    fn spell(&self, pushes: &[[usize; 3]]) -> String {
        let letter = |from, to| {
            ['l', 'u', 'r', 'd'][(0..4).position(|way| self.next(from, way) == Some(to)).unwrap()]
        };
        let mut boxes = self.boxes;
        let mut player = self.player;
        let mut moves = String::new();
        for &[behind, from, to] in pushes {
            // The player never steps on a square twice, so the walk ends.
            let mut shut = boxes;
            while player != behind {
                shut |= 1 << player;
                let onwards = self.region(behind, shut);
                let next = self.neighbours(player).find(|&next| has(onwards, next)).unwrap();
                moves.push(letter(player, next));
                player = next;
            }
            moves.push(letter(from, to).to_ascii_uppercase());
            boxes ^= set_of([from, to]);
            player = from;
        }
        moves
    }
}

pub fn pushes_in(solution: &str) -> u32 {
    solution.matches(char::is_uppercase).count() as u32
}

/// Panics if the count is not the fewest. A board that is too large to search is let through.
pub fn confirm(accepted: &Certificate) {
    if accepted.board.concat().len() > 64 {
        return;
    }
    let board = Board::parse(&accepted.board);
    if board.boxes.count_ones() <= 4 {
        let fewest = board.solve(0).as_deref().map(pushes_in);
        assert_eq!(fewest, Some(accepted.pushes), "a false claim is accepted: {accepted:?}");
    }
}
