//! An A* search for a lone box's best solution when moves count too.
//!
//! A position is the push that led to it, since the player then stands where the box was. The cost
//! of the next push is a shortest walk round the box. Such walks can be long, so unlike the search
//! for the fewest pushes this one is not linear, and runs within a budget.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Articulations;
use crate::board::{Board, Direction, Directions, Push, Score, Square, Walker};
use crate::solver::{Budget, Effort, MoveBounds, Stop};

const UNREACHABLE: u32 = u32::MAX;
/// The squares that walks may look at between looks at the budget.
const TURN: usize = 20_000;

pub struct FewestMoves {
    width: usize,
    target: Square,
    bounds: MoveBounds,
    articulations: Articulations,
    walker: Walker,
    /// For each square, the pushes from there to the target if the player could jump.
    distances: Vec<u32>,
    /// For each square, the pushes from it that have been expanded.
    expanded: Vec<Directions>,
    /// Each of those pushes, with the place in this list of the one before it.
    routes: Vec<(Push, Option<u32>)>,
    queue: BinaryHeap<Reverse<Candidate>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The key of the best score that a solution through this push could have.
    estimate: (usize, usize),
    remaining: u32,
    from: Square,
    /// The direction, as a number that can be ordered.
    turns: u8,
    previous: Option<u32>,
}

impl FewestMoves {
    /// The bytes that [`Self::new`] allocates.
    pub fn first_bytes(board: &Board) -> usize {
        board.area() * (2 * size_of::<u32>() + size_of::<Directions>())
    }

    /// For a board that has one box, off its target.
    pub fn new(board: &Board, bounds: MoveBounds) -> Self {
        let mut search = Self {
            width: board.width(),
            target: board.targets()[0],
            bounds,
            articulations: Articulations::new(board.floor()),
            walker: Walker::new(board.floor().clone()),
            distances: distances_to_target(board),
            expanded: vec![Directions::NONE; board.area()],
            routes: Vec::new(),
            queue: BinaryHeap::new(),
        };
        for direction in Direction::ALL {
            let push = Push { from: board.boxes()[0], direction };
            if board.floor().contains(push.behind()) && board.floor().contains(push.to()) {
                search.offer(board.player(), push, Score::default(), None);
            }
        }
        search
    }

    pub fn bounds(&self) -> &MoveBounds {
        &self.bounds
    }

    pub fn effort(&self) -> Effort {
        let tables = 2 * size_of_val(&*self.distances) + size_of_val(&*self.expanded);
        let positions = self.routes.len() + self.queue.len();
        Effort { nodes: self.routes.len() as u64, positions, bytes: tables + self.list_bytes() }
    }

    fn list_bytes(&self) -> usize {
        self.routes.capacity() * size_of::<(Push, Option<u32>)>()
            + self.queue.capacity() * size_of::<Candidate>()
    }

    /// Searches until the bounds meet or the budget is spent.
    pub fn run(&mut self, budget: &Budget) -> Stop {
        let last_node = self.effort().nodes.saturating_add(budget.nodes.unwrap_or(u64::MAX));
        while !self.bounds.have_met() {
            if budget.is_spent() || self.effort().nodes >= last_node {
                return Stop::Paused;
            }
            // A list that doubles holds three times its size for a moment.
            if self.effort().bytes + 2 * self.list_bytes() > budget.memory {
                return Stop::OutOfMemory;
            }
            let turn_ends = self.walker.effort() + TURN;
            while !self.bounds.have_met() && self.walker.effort() < turn_ends {
                self.step();
            }
        }
        if self.bounds.have_crossed() { Stop::Contradiction } else { Stop::Answered }
    }

    fn step(&mut self) {
        let Reverse(Candidate { estimate, remaining, from, turns, previous }) =
            self.queue.pop().expect("the known solution is found before the queue runs out");
        let estimate = self.bounds.ranking.score(estimate);
        let push = Push { from, direction: Direction::from_turns(turns.into()) };
        self.bounds.raise(estimate);
        if self.is_expanded(push) {
            return;
        }
        let made = &mut self.expanded[from.index(self.width)];
        *made = *made | Directions::only(push.direction);
        self.routes.push((push, previous));
        let place = self.routes.len() as u32 - 1;
        if push.to() == self.target {
            let route = self.route_to(place);
            return self.bounds.offer(route.into(), estimate);
        }
        let so_far = estimate - Score::of_pushes(remaining as usize);
        for direction in
            self.articulations.pushes(push.to(), push.direction, Directions::ALL).iter()
        {
            self.offer(from, Push { from: push.to(), direction }, so_far, Some(place));
        }
    }

    /// Queues a push that has floor on both sides, if the player can walk to it.
    fn offer(&mut self, player: Square, push: Push, so_far: Score, previous: Option<u32>) {
        let remaining = self.distances[push.to().index(self.width)];
        if remaining == UNREACHABLE || self.is_expanded(push) {
            return;
        }
        let Some(walk) = self.walker.steps_round(push.from, player, push.behind()) else { return };
        let estimate = so_far + Score::of_push_after(walk) + Score::of_pushes(remaining as usize);
        let estimate = self.bounds.ranking.key(estimate);
        let turns = push.direction as u8;
        self.queue.push(Reverse(Candidate {
            estimate,
            remaining,
            from: push.from,
            turns,
            previous,
        }));
    }

    fn is_expanded(&self, push: Push) -> bool {
        self.expanded[push.from.index(self.width)] & Directions::only(push.direction)
            != Directions::NONE
    }

    fn route_to(&self, place: u32) -> Vec<Push> {
        let places = std::iter::successors(Some(place), |&place| self.routes[place as usize].1);
        let mut route: Vec<Push> = places.map(|place| self.routes[place as usize].0).collect();
        route.reverse();
        route
    }
}

fn distances_to_target(board: &Board) -> Vec<u32> {
    let floor = board.floor();
    let target = board.targets()[0];
    let mut distances = vec![UNREACHABLE; board.area()];
    distances[board.index(target)] = 0;
    let mut pending = VecDeque::from([target]);
    while let Some(square) = pending.pop_front() {
        for direction in Direction::ALL {
            let from = square.step(direction);
            let has_room = floor.contains(from) && floor.contains(from.step(direction));
            if has_room && distances[board.index(from)] == UNREACHABLE {
                distances[board.index(from)] = distances[board.index(square)] + 1;
                pending.push_back(from);
            }
        }
    }
    distances
}
