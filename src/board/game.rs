//! The rules of play.

use super::{Board, Direction, Square, SquareSet};

/// One step of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub direction: Direction,
    pub pushes: bool,
}

impl Move {
    /// The LURD letter: lower case walks, upper case pushes.
    pub const fn letter(self) -> char {
        let letters = if self.pushes { b"LURD" } else { b"lurd" };
        letters[self.direction as usize] as char
    }
}

/// The box on a square moves one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Square,
    pub direction: Direction,
}

impl Push {
    /// The four pushes of the box on a square, legal or not.
    #[inline]
    pub fn all_from(from: Square) -> [Self; 4] {
        Direction::ALL.map(|direction| Self { from, direction })
    }

    pub const fn to(self) -> Square {
        self.from.step(self.direction)
    }

    /// Where the player stands to make the push.
    pub const fn behind(self) -> Square {
        self.from.step(self.direction.opposite())
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    PlayerByWall,
    BoxByWall,
    BoxByBox,
}

/// A board being played.
pub struct Game<'a> {
    start: &'a Board,
    player: Square,
    boxes: SquareSet,
    loose_at_start: usize,
    loose: usize,
    /// The squares that a box has left or entered, as a list and as a set.
    trail: Vec<Square>,
    is_on_trail: SquareSet,
}

impl<'a> Game<'a> {
    pub fn new(start: &'a Board) -> Self {
        let loose = start.loose_boxes().count();
        Self {
            start,
            player: start.player,
            boxes: start.box_set(),
            loose_at_start: loose,
            loose,
            trail: Vec::new(),
            is_on_trail: start.no_squares(),
        }
    }

    /// Goes back to the start. That takes no longer than the moves did, however large the board.
    pub fn restart(&mut self) {
        self.player = self.start.player;
        self.loose = self.loose_at_start;
        for square in self.trail.drain(..) {
            self.is_on_trail.remove(square);
            self.boxes.remove(square);
            if self.start.has_box(square) {
                self.boxes.insert(square);
            }
        }
    }

    /// Walks or pushes. A blocked move changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<Move, Blocked> {
        let next = self.player.step(direction);
        if !self.start.floor.contains(next) {
            return Err(Blocked::PlayerByWall);
        }
        let pushes = self.boxes.contains(next);
        if pushes {
            let beyond = next.step(direction);
            if !self.start.floor.contains(beyond) {
                return Err(Blocked::BoxByWall);
            }
            if !self.boxes.insert(beyond) {
                return Err(Blocked::BoxByBox);
            }
            self.boxes.remove(next);
            self.loose += usize::from(self.start.has_target(next));
            self.loose -= usize::from(self.start.has_target(beyond));
            let is_new = |&square: &Square| self.is_on_trail.insert(square);
            self.trail.extend([next, beyond].into_iter().filter(is_new));
        }
        self.player = next;
        Ok(Move { direction, pushes })
    }

    pub fn player(&self) -> Square {
        self.player
    }

    /// How many boxes are off target.
    pub fn loose_boxes(&self) -> usize {
        self.loose
    }

    /// The position reached, as a board of its own.
    pub fn position(&self) -> Board {
        Board { player: self.player, boxes: self.boxes.iter().collect(), ..self.start.clone() }
    }
}

impl Board {
    /// The squares that the player or a moved box stands on in these moves, up to one that is blocked.
    pub fn trodden_by(&self, moves: impl IntoIterator<Item = Direction>) -> SquareSet {
        let mut game = Game::new(self);
        let mut trodden = self.no_squares();
        for direction in moves {
            let Ok(made) = game.step(direction) else { break };
            trodden.insert(game.player());
            if made.pushes {
                trodden.insert(game.player().step(direction));
            }
        }
        trodden
    }

    /// The squares that the player or a moved box stands on in these pushes, with a shortest walk
    /// before each.
    pub fn trodden_in(&self, pushes: &[Push]) -> SquareSet {
        self.trodden_by(self.moves(pushes).chars().filter_map(Direction::from_letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::board;

    #[test]
    fn a_blocked_move_names_its_cause_and_changes_nothing() {
        let start = board("#BTT BSBB ..TT");
        let mut game = Game::new(&start);
        assert_eq!(game.step(Direction::Left), Err(Blocked::BoxByWall));
        assert_eq!(game.step(Direction::Right), Err(Blocked::BoxByBox));
        assert_eq!(game.position(), start);
        assert_eq!(game.step(Direction::Down).map(Move::letter), Ok('d'));
        assert_eq!(game.step(Direction::Down), Err(Blocked::PlayerByWall));
    }

    #[test]
    fn pushing_every_box_home_solves_the_game() {
        let start = board("SBT");
        let mut game = Game::new(&start);
        assert_eq!(game.loose_boxes(), 1);
        assert_eq!(game.step(Direction::Right).map(Move::letter), Ok('R'));
        assert_eq!(game.loose_boxes(), 0);
        assert_eq!(game.position(), board(".S*"));
        game.restart();
        assert_eq!((game.position(), game.loose_boxes()), (start.clone(), 1));
    }
}
