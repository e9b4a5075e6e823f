//! Fills in the player's walks between pushes.

use super::{Board, Direction, Directions, Move, Push, Score, Square, SquareSet};

impl Board {
    /// The LURD moves that make these pushes in turn, each after a shortest walk.
    ///
    /// Walks can be quadratic in the board, so this gives up, with `None`, once it has looked at
    /// about `effort` squares.
    ///
    /// # Panics
    /// If the player cannot get to a push.
    pub fn moves_within(&self, pushes: &[Push], effort: usize) -> Option<String> {
        let mut walker = Walker::among_boxes(self);
        let mut player = self.player;
        let mut moves = String::with_capacity(2 * pushes.len() + 32);
        for &push in pushes {
            if player != push.behind() {
                let walk = walker.walk(player, push.behind()).expect("a push within reach");
                moves.extend(walk.map(|direction| Move { direction, pushes: false }.letter()));
                if walker.effort > effort {
                    return None;
                }
            }
            moves.push(Move { direction: push.direction, pushes: true }.letter());
            walker.make(push);
            player = push.from;
        }
        Some(moves)
    }

    /// The moves that [`Self::moves_within`] gives, with no limit on the effort.
    pub fn moves(&self, pushes: &[Push]) -> String {
        self.moves_within(pushes, usize::MAX).expect("the effort is unlimited")
    }

    /// The LURD moves of a shortest walk to a square, if there is one.
    pub fn walk_to(&self, square: Square) -> Option<String> {
        let mut walker = Walker::among_boxes(self);
        if !walker.free.contains(square) {
            return None;
        }
        let walk = walker.walk(self.player, square)?;
        Some(walk.map(|direction| Move { direction, pushes: false }.letter()).collect())
    }

    /// Whether these pushes can be made in turn, and leave every box on a target.
    pub fn is_solved_by(&self, pushes: &[Push]) -> bool {
        self.score_of_solution(pushes, usize::MAX).is_some()
    }

    /// The score of these pushes, if they solve the board and their walks take no more than this
    /// effort.
    pub fn score_of_solution(&self, pushes: &[Push], effort: usize) -> Option<Score> {
        let mut walker = Walker::among_boxes(self);
        let mut player = self.player;
        let mut score = Score::default();
        for &push in pushes {
            let has_box = self.floor.contains(push.from) && !walker.free.contains(push.from);
            let has_room = walker.free.contains(push.to()) && walker.free.contains(push.behind());
            if !has_box || !has_room || walker.effort > effort {
                return None;
            }
            score = score + Score::of_push_after(walker.walk(player, push.behind())?.count());
            walker.make(push);
            player = push.from;
        }
        self.targets.iter().all(|&target| !walker.free.contains(target)).then_some(score)
    }
}

/// Finds shortest walks, in time that grows with the walk's surroundings and not with the board.
///
/// It is an A* search from the walk's end to its start, in rounds. A round follows every step that
/// comes nearer, depth first. The steps that lead away from its squares then start the next round.
pub struct Walker {
    /// The squares to walk on. A search takes out those it visits, and then puts them back.
    free: SquareSet,
    visited: Vec<WalkStep>,
    /// The places in `visited` that this round has still to go on from.
    pending: Vec<u32>,
    effort: usize,
}

/// A square, and the way on from it to the end of the walk.
#[derive(Clone, Copy)]
struct WalkStep {
    square: Square,
    direction: Direction,
    /// The place in `visited` of the step after this one. The walk's end is at 0.
    next: u32,
}

impl Walker {
    pub fn new(free: SquareSet) -> Self {
        Self { free, visited: Vec::with_capacity(64), pending: Vec::with_capacity(64), effort: 0 }
    }

    /// The number of squares that all the walks so far have looked at.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// The length of a shortest walk between two free squares that keeps off a third.
    pub fn steps_round(&mut self, obstacle: Square, from: Square, to: Square) -> Option<usize> {
        self.free.remove(obstacle);
        let steps = self.walk(from, to).map(Iterator::count);
        self.free.insert(obstacle);
        steps
    }

    fn among_boxes(board: &Board) -> Self {
        Self::new(board.floor.without(&board.boxes))
    }

    fn make(&mut self, push: Push) {
        self.free.insert(push.from);
        self.free.remove(push.to());
    }

    /// The steps of a shortest walk between two free squares, if there is one.
    fn walk(&mut self, from: Square, to: Square) -> Option<impl Iterator<Item = Direction>> {
        let first = self.search(from, to);
        self.effort += self.visited.len();
        self.free.extend(self.visited.iter().map(|step| step.square));
        let mut place = first?;
        let visited = &self.visited;
        Some(std::iter::from_fn(move || {
            if place == 0 {
                return None;
            }
            let step = visited[place as usize];
            place = step.next;
            Some(step.direction)
        }))
    }

    /// The place in `visited` of the walk's first step.
    fn search(&mut self, from: Square, to: Square) -> Option<u32> {
        self.visited.clear();
        self.pending.clear();
        self.visit(WalkStep { square: to, direction: Direction::Left, next: 0 });
        let mut round_start = 0;
        while !self.pending.is_empty() {
            while let Some(place) = self.pending.pop() {
                let square = self.visited[place as usize].square;
                if square == from {
                    return Some(place);
                }
                self.go_on(place, square.toward(from));
            }
            let round_end = self.visited.len() as u32;
            for place in round_start..round_end {
                self.go_on(place, !self.visited[place as usize].square.toward(from));
            }
            round_start = round_end;
        }
        None
    }

    #[inline(always)]
    fn go_on(&mut self, next: u32, directions: Directions) {
        let origin = self.visited[next as usize].square;
        for direction in directions.iter() {
            let square = origin.step(direction);
            if self.free.contains(square) {
                self.visit(WalkStep { square, direction: direction.opposite(), next });
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, step: WalkStep) {
        self.free.remove(step.square);
        self.pending.push(self.visited.len() as u32);
        self.visited.push(step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::{board, scattered};

    #[test]
    fn a_walk_is_as_short_as_a_flood_says() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let start = scattered(rng, 9, 7, 0.3, 1);
            let mut walker = Walker::new(start.floor.clone());
            let mut flood = vec![(start.player, 0)];
            let mut done = 0;
            while let Some(&(square, steps)) = flood.get(done) {
                for next in square.neighbours() {
                    if start.floor.contains(next) && flood.iter().all(|&(seen, _)| seen != next) {
                        flood.push((next, steps + 1));
                    }
                }
                done += 1;
            }
            for end in start.floor.iter() {
                let walked = walker.walk(start.player, end).map(|walk| {
                    walk.fold((start.player, 0), |(square, steps), direction| {
                        assert!(start.floor.contains(square.step(direction)));
                        (square.step(direction), steps + 1)
                    })
                });
                assert_eq!(walked, flood.iter().copied().find(|&(square, _)| square == end));
            }
        }
    }

    #[test]
    fn only_legal_pushes_that_fill_the_targets_solve_a_board() {
        let right = |column| Push { from: Square::new(0, column), direction: Direction::Right };
        assert!(board("SB.T").is_solved_by(&[right(1), right(2)]));
        assert!(!board("SB.T").is_solved_by(&[right(1)]), "unfinished");
        assert!(!board("SB.T").is_solved_by(&[right(2)]), "no box there");
        assert!(!board("SB#T").is_solved_by(&[right(1), right(2)]), "through a wall");
        assert!(!board(".BTS").is_solved_by(&[right(1)]), "from the far side");
    }

    #[test]
    fn moves_go_round_the_box_unless_the_effort_runs_out() {
        let start = board("TBS. #.#. ....");
        let push = |row, column, direction| Push { from: Square::new(row, column), direction };
        assert_eq!(start.moves(&[push(0, 1, Direction::Left)]), "L");
        let start = board(".T.. #BS. #.#. ....");
        let pushes = [push(1, 1, Direction::Up)];
        assert_eq!(start.moves(&pushes), "rddlluU");
        assert_eq!(start.moves_within(&pushes, 3), None);
    }
}
