//! An A* search over the pushes of a lone box.
//!
//! After a push the player stands where the box was, so a push is a whole position, and a square
//! has only four. Each is made at most once. A push takes the box one square nearer to the goal or
//! one further, so two stacks make the priority queue and the search is linear.

use super::room::Room;
use crate::board::{Direction, Push, Square, SquareSet, Walker};

/// A push to try, if the player can get there from the push before.
#[derive(Clone, Copy)]
struct Candidate {
    push: Push,
    after: Direction,
}

/// Yields the pushes that can ever be made. The first to land on a square ends a shortest route
/// to it, and routes toward the goal come first.
pub struct Search {
    room: Room,
    start: Square,
    goal: Square,
    /// By square and direction, for each push made, the direction of the push before it.
    made_after: Vec<[Option<Direction>; 4]>,
    nearer: Vec<Candidate>,
    further: Vec<Candidate>,
    /// The pushes away from the goal in each route that `nearer` holds.
    detours: usize,
}

impl Default for Search {
    fn default() -> Self {
        let corner = Square::new(0, 0);
        let (room, made_after, nearer, further) = Default::default();
        Self { room, start: corner, goal: corner, made_after, nearer, further, detours: 0 }
    }
}

impl Search {
    /// Starts anew, in the memory that it has.
    pub fn restart(&mut self, floor: &SquareSet, player: Square, start: Square, goal: Square) {
        self.room.rebuild(floor);
        (self.start, self.goal, self.detours) = (start, goal, 0);
        self.made_after.clear();
        self.made_after.resize(self.room.size(), [None; 4]);
        self.nearer.clear();
        self.further.clear();
        // Walking up to the box leaves the player as a push in that direction would.
        let mut walker = Walker::new(floor.clone());
        if let Some(arrival) = walker.walk(player, start).and_then(Iterator::last) {
            self.offer_pushes(start, arrival);
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The pushes in the route that ends with the push last yielded.
    pub fn route_length(&self, last: Push) -> usize {
        self.start.distance(self.goal) + 2 * self.detours - last.to().distance(self.goal)
    }

    /// The route that ends with the push last yielded.
    pub fn route(&self, last: Push) -> Vec<Push> {
        let mut route = vec![last; self.route_length(last)];
        for place in (1..route.len()).rev() {
            let Push { from, direction } = route[place];
            let after = self.made_after[self.room.index(from)][direction as usize];
            let direction = after.expect("every push of a route was made");
            route[place - 1] = Push { from: from.step(direction.opposite()), direction };
        }
        route
    }

    fn offer_pushes(&mut self, from: Square, after: Direction) {
        let made = self.made_after[self.room.index(from)];
        // Straight on is offered last and so tried first, which saves the player a walk.
        for turn in [2, 1, 3, 0] {
            let direction = Direction::ALL[(after as usize + turn) % 4];
            if made[direction as usize].is_none() && self.room.has_space_to_push(from, direction) {
                let nears = from.nears(self.goal, direction);
                let stack = if nears { &mut self.nearer } else { &mut self.further };
                stack.push(Candidate { push: Push { from, direction }, after });
            }
        }
    }
}

impl Iterator for Search {
    type Item = Push;

    fn next(&mut self) -> Option<Push> {
        loop {
            if self.nearer.is_empty() {
                std::mem::swap(&mut self.nearer, &mut self.further);
                self.detours += 1;
            }
            let Candidate { push, after } = self.nearer.pop()?;
            let made = &mut self.made_after[self.room.index(push.from)][push.direction as usize];
            if made.is_none() && self.room.can_turn(push.from, after, push.direction) {
                *made = Some(after);
                self.offer_pushes(push.to(), push.direction);
                return Some(push);
            }
        }
    }
}
