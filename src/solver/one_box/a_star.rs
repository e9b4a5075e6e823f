//! An A* search over the pushes of a lone box.
//!
//! After a push the player stands where the box was, so a push is a whole position, and a square
//! has only four. Each is made at most once, so the search is linear.
//!
//! A push takes the box one square nearer to the target or one further, so no priority queue is
//! needed. A round follows every push that comes nearer, depth first. The pushes that lead away
//! from where it has been then start the next round.

use super::articulations::Articulations;
use crate::board::{Direction, Directions, Push, Square, SquareSet};

/// The box on a square, and the player behind it as after a push in this direction.
#[derive(Clone, Copy)]
struct Arrival {
    square: Square,
    direction: Direction,
}

/// The pushes made from a square.
#[derive(Clone, Copy, Default)]
struct Made {
    directions: Directions,
    /// Two bits for each: the direction of the push before it.
    after: u8,
}

/// Yields each square that the box can get to, up to once from each side. The first time is by a
/// shortest route, and routes toward the target come first.
#[derive(Default)]
pub struct AStar {
    articulations: Articulations,
    start: Square,
    target: Square,
    made: Vec<Made>,
    /// The arrivals that this round has still to go on from.
    pending: Vec<Arrival>,
    /// Those that it has gone on from, the last yielded at the end.
    round: Vec<Arrival>,
    /// The pushes away from the target in each route of this round.
    detours: usize,
}

impl AStar {
    /// Starts anew, and reuses its memory.
    pub fn restart(&mut self, floor: &SquareSet, player: Square, start: Square, target: Square) {
        self.articulations.rebuild(floor);
        (self.start, self.target, self.detours) = (start, target, 0);
        self.made.clear();
        self.made.resize(self.articulations.size(), Made::default());
        self.pending.clear();
        self.round.clear();
        let behind = |push: Direction| start.step(push.opposite());
        // The search finds the other sides from any one. The nearest tends to give less walking.
        let nearest_on = |squares: &SquareSet| {
            let ready = Direction::ALL.into_iter().filter(|&push| squares.contains(behind(push)));
            ready.min_by_key(|&push| behind(push).distance(player))
        };
        let walked = floor.without(&[start]).flood_until([player], nearest_on(floor).map(behind));
        let ready = nearest_on(&walked);
        self.pending.extend(ready.map(|direction| Arrival { square: start, direction }));
    }

    pub fn articulations(&self) -> &Articulations {
        &self.articulations
    }

    /// False once the search has ended.
    pub fn goes_on(&self) -> bool {
        !self.round.is_empty()
    }

    /// The pushes in the route to the square last yielded.
    pub fn route_length(&self, square: Square) -> usize {
        self.start.distance(self.target) + 2 * self.detours - square.distance(self.target)
    }

    /// The route to the square last yielded.
    pub fn route(&self) -> Vec<Push> {
        let Some(&Arrival { mut square, mut direction }) = self.round.last() else {
            return Vec::new();
        };
        let length = self.route_length(square);
        let step_back = |_| {
            let push = Push { from: square.step(direction.opposite()), direction };
            let after =
                self.made[self.articulations.index(push.from)].after >> (2 * direction as u8);
            (square, direction) = (push.from, Direction::from_turns(after.into()));
            push
        };
        let mut route: Vec<Push> = (0..length).map(step_back).collect();
        route.reverse();
        route
    }

    /// Makes those of the wanted pushes that are possible and new.
    #[inline(always)]
    fn go_on(&mut self, Arrival { square, direction: last }: Arrival, wanted: Directions) {
        let made = &mut self.made[self.articulations.index(square)];
        let pushes = self.articulations.pushes(square, last, wanted & !made.directions);
        made.directions = made.directions | pushes;
        // Straight on comes last and so is followed first, which saves the player a walk.
        for direction in pushes.ending_with(last) {
            made.after |= (last as u8) << (2 * direction as u8);
            self.pending.push(Arrival { square: square.step(direction), direction });
        }
    }

    fn start_next_round(&mut self) {
        self.detours += 1;
        for place in 0..self.round.len() {
            let arrival = self.round[place];
            self.go_on(arrival, !arrival.square.toward(self.target));
        }
        self.round.clear();
    }
}

impl Iterator for AStar {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.pending.is_empty() {
            self.start_next_round();
        }
        let arrival = self.pending.pop()?;
        self.round.push(arrival);
        self.go_on(arrival, arrival.square.toward(self.target));
        Some(arrival.square)
    }
}
