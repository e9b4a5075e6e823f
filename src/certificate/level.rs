//! The board and the rules of the game.

use std::collections::{BTreeSet, VecDeque};
use std::time::Instant;

use super::square_set::SquareSet;
use super::{Error, MOST_SQUARES, Square};

pub type Boxes = BTreeSet<Square>;

/// The numbers 0 to 3 stand for left, up, right and down.
pub type Direction = usize;
pub const DIRECTIONS: [Direction; 4] = [0, 1, 2, 3];

pub fn opposite(direction: Direction) -> Direction {
    (direction + 2) % 4
}

pub struct Level {
    width: usize,
    height: usize,
    pub floor: SquareSet,
    pub player: Square,
    pub boxes: Boxes,
    pub targets: Boxes,
    deadline: Option<Instant>,
}

impl Level {
    pub fn parse(rows: &[String], deadline: Option<Instant>) -> Result<Self, Error> {
        let width = rows.first().map_or(0, String::len);
        let height = rows.len();
        if rows.iter().any(|row| row.len() != width) {
            return Err(Error::BadBoard("has rows of different lengths"));
        }
        if width * height > MOST_SQUARES {
            return Err(Error::BoardTooLarge);
        }
        let tiles = rows.concat().into_bytes();
        if !tiles.iter().all(|tile| b"#.SBT*+".contains(tile)) {
            return Err(Error::BadBoard("has a tile that is not of S/B/T"));
        }
        let squares_with = |wanted: &[u8]| -> Boxes {
            (0..tiles.len()).filter(|&square| wanted.contains(&tiles[square])).collect()
        };
        let [player] = Vec::from_iter(squares_with(b"S+"))[..] else {
            return Err(Error::BadBoard("does not have exactly one player"));
        };
        let boxes = squares_with(b"B*");
        let targets = squares_with(b"T*+");
        if boxes.len() != targets.len() {
            return Err(Error::BadBoard("does not have as many boxes as targets"));
        }
        let mut floor = SquareSet::new(tiles.len());
        for square in squares_with(b".SBT*+") {
            floor.insert(square);
        }
        Ok(Self { width, height, floor, player, boxes, targets, deadline })
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// Fails past the deadline. All work that is more than linear in the file calls it.
    pub fn check_time(&self) -> Result<(), Error> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::OutOfTime),
            _ => Ok(()),
        }
    }

    /// The next square, if it is floor. The edge of the board blocks like a wall.
    pub fn next(&self, square: Square, direction: Direction) -> Option<Square> {
        let next = match direction {
            0 => (!square.is_multiple_of(self.width)).then(|| square - 1),
            1 => square.checked_sub(self.width),
            2 => (square % self.width + 1 < self.width).then(|| square + 1),
            _ => square.checked_add(self.width),
        };
        next.filter(|&next| self.floor.contains(next))
    }

    /// The pushes of a solution in LURD.
    pub fn replay(&self, solution: &str) -> Result<u32, Error> {
        let mut player = self.player;
        let mut boxes = self.boxes.clone();
        let mut pushes = 0;
        for (index, letter) in solution.chars().enumerate() {
            self.check_time()?;
            let illegal = || Error::IllegalMove(index + 1);
            let direction = "lurd".find(letter.to_ascii_lowercase()).ok_or_else(illegal)?;
            player = self.next(player, direction).ok_or_else(illegal)?;
            let is_push = boxes.remove(&player);
            if is_push != letter.is_ascii_uppercase() {
                return Err(illegal());
            }
            if is_push {
                let beyond = self.next(player, direction).ok_or_else(illegal)?;
                if !boxes.insert(beyond) {
                    return Err(illegal());
                }
                pushes += 1;
            }
        }
        if boxes == self.targets { Ok(pushes) } else { Err(Error::Unfinished) }
    }

    /// Where a player on this square of the floor can walk among these boxes.
    pub fn region(&self, player: Square, boxes: &Boxes) -> Result<SquareSet, Error> {
        self.walk_until(player, boxes, |_| false)
    }

    /// Explores the player's region, nearest squares first, until those reached are enough.
    pub fn walk_until(
        &self,
        player: Square,
        boxes: &Boxes,
        is_enough: impl Fn(&SquareSet) -> bool,
    ) -> Result<SquareSet, Error> {
        self.check_time()?;
        let mut reached = SquareSet::new(self.area());
        reached.insert(player);
        let mut pending = VecDeque::from([player]);
        while !is_enough(&reached)
            && let Some(square) = pending.pop_front()
        {
            for next in DIRECTIONS.iter().filter_map(|&direction| self.next(square, direction)) {
                if !boxes.contains(&next) && reached.insert(next) {
                    pending.push_back(next);
                }
            }
        }
        Ok(reached)
    }

    /// Step 2: the same level, with walls on all that the player and the boxes can never get to.
    ///
    /// ```text
    /// SB.T#*.    Only the four squares on the left stay floor.
    /// ```
    pub fn without_fixed_boxes(self) -> Result<Self, Error> {
        let mut fixed = self.boxes.clone();
        loop {
            let floor = self.region(self.player, &fixed)?;
            let may_move = |square: Square, direction: Direction| {
                let behind = self.next(square, opposite(direction));
                let ahead = self.next(square, direction);
                behind.is_some_and(|behind| floor.contains(behind))
                    && ahead.is_some_and(|ahead| !fixed.contains(&ahead))
            };
            let stays =
                |square: &Square| !DIRECTIONS.iter().any(|&direction| may_move(*square, direction));
            let still_fixed: Boxes = fixed.iter().copied().filter(stays).collect();
            if still_fixed == fixed {
                let inside = |mut squares: Boxes| {
                    squares.retain(|&square| floor.contains(square));
                    squares
                };
                let boxes = inside(self.boxes);
                let targets = inside(self.targets);
                return Ok(Self { floor, boxes, targets, ..self });
            }
            fixed = still_fixed;
        }
    }

    /// One square of each region that the player could be in, with every box on a target.
    pub fn final_regions(&self) -> Result<Vec<Square>, Error> {
        let is_free =
            |square: &Square| self.floor.contains(*square) && !self.targets.contains(square);
        let mut unseen: Vec<Square> = (0..self.area()).filter(is_free).collect();
        let mut players = Vec::new();
        while let Some(&player) = unseen.first() {
            let region = self.region(player, &self.targets)?;
            unseen.retain(|&square| !region.contains(square));
            players.push(player);
        }
        Ok(players)
    }
}
