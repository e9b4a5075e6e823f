//! One pass of the optimiser: a beam search along a solution, a push at a time.
//!
//! Of the positions after so many pushes it keeps those with the fewest strays, and among them those
//! with the fewest moves and extra pushes. Whenever it gets to a position of the solution
//! more cheaply than the solution did, the two are spliced.

use std::sync::Arc;

use crate::board::{Direction, Push, Score};
use crate::solver::many_boxes::analysis::{Matching, Nearest, Tables, Vicinity};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::{Cell, Key, Position, SearchDirection, Walk};
use crate::solver::many_boxes::store::{BucketQueue, NodeId, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};
use crate::solver::{Effort, MoveBounds, Ranking};

/// Among positions with as many strays, a push is worth so many moves.
const MOVES_A_PUSH: i32 = 30;

/// The strays, and then the cost. Moves alone would favour whatever puts off the long walks.
type Rank = (u8, i32);

pub struct Pass<const N: usize> {
    ranking: Ranking,
    solution: Arc<[Push]>,
    /// The start, and the position after each push of the solution.
    path: Vec<Waypoint>,
    vicinity: Vicinity,
    best: Score,
    may_save_pushes: bool,
    width: usize,
    /// The pushes and the moves that lead to each position.
    table: TranspositionTable<N, (u32, u32)>,
    /// The pushes made in the positions of this layer, and how many more of them may be kept.
    depth: usize,
    room: usize,
    layer: BucketQueue<Rank, Candidate>,
    next_layer: BucketQueue<Rank, Candidate>,
    has_kept_all: bool,
    matching: Matching<N>,
    walks: Vec<Walk>,
    floods: u64,
}

struct Waypoint {
    player: Cell,
    score: Score,
    /// The matching bound.
    remaining: usize,
}

#[derive(Clone, Copy)]
struct Candidate {
    parent: NodeId,
    from: u16,
    direction: Direction,
    moves: u32,
    nearest: Nearest,
}

impl<const N: usize> Pass<N> {
    pub fn new(tables: &Tables<N>, best: &MoveBounds, width: usize) -> Self {
        let space = &tables.space;
        let distances = tables.distances(SearchDirection::Forward);
        let rules = space.rules(SearchDirection::Forward);
        let mut matching = Matching::new(space.start.boxes);
        let played = space.replay(&best.solution);
        let waypoint = |&(key, score): &(Key<N>, Score)| {
            let remaining = matching.solve(distances, &key.position(&space.grid));
            Waypoint { player: key.player, score, remaining: remaining.expect("it has a solution") }
        };
        let path = played.iter().map(waypoint).collect();
        let boxes: Vec<_> = played.iter().map(|(key, _)| key.boxes).collect();
        let mut pass = Self {
            ranking: best.ranking,
            solution: Arc::clone(&best.solution),
            path,
            vicinity: Vicinity::new(space.grid.layout.cells(), &boxes),
            best: best.score,
            may_save_pushes: best.ranking == Ranking::PushesFirst
                && best.least.pushes < best.score.pushes,
            width,
            table: TranspositionTable::new(),
            depth: 0,
            room: 0,
            layer: BucketQueue::new(),
            next_layer: BucketQueue::new(),
            has_kept_all: true,
            matching,
            walks: Vec::new(),
            floods: 0,
        };
        let root = pass.table.add(&space.start, None, (0, 0));
        pass.matching.solve(distances, &rules.starts[0]);
        pass.expand(tables, root, &rules.starts[0], pass.path[0].remaining, Nearest::default());
        pass
    }

    /// The score of the best solution that it has seen.
    pub fn best(&self) -> Score {
        self.best
    }

    pub fn has_gained(&self) -> bool {
        self.best != self.path[self.solution.len()].score
    }

    pub fn is_over(&self) -> bool {
        self.layer.lowest().is_none() && self.next_layer.lowest().is_none()
    }

    /// Whether no layer was too wide for it, so that a wider pass would see no more.
    pub fn has_kept_all(&self) -> bool {
        self.has_kept_all
    }

    pub fn effort(&self) -> Effort {
        let path = self.vicinity.bytes() + size_of_val(&*self.path);
        let bytes = path + self.table.bytes() + self.layer.bytes() + self.next_layer.bytes();
        Effort { nodes: self.table.len() as u64, positions: self.table.len(), bytes }
    }

    /// What it has cost since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        std::mem::take(&mut self.floods) * flood_ticks::<N>() + self.matching.ticks()
    }

    pub fn step(&mut self, tables: &Tables<N>, bounds: &mut Bounds) {
        self.floods += 1;
        let Some(Candidate { parent, from, direction, moves, nearest }) = self.pop() else {
            return;
        };
        let space = &tables.space;
        let distances = tables.distances(SearchDirection::Forward);
        let rules = space.rules(SearchDirection::Forward);
        let step = rules.step(from.into(), direction);
        let before = self.table.key(parent);
        let key = rules.key_after(&before, step);
        let score = Score { pushes: self.depth, moves: moves as usize };
        let is_better = |id| self.ranking.prefers(score, self.score_of(id));
        let known = self.table.find(&key);
        if !known.is_none_or(is_better) || tables.deadlocks.is_fatal(rules, before.boxes, step) {
            return;
        }
        let position = key.position(&space.grid);
        let Some(remaining) = self.matching.solve(distances, &position) else { return };
        if self.ranking.prefers(self.best, score + Score::of_pushes(remaining)) {
            return;
        }
        self.room -= 1;
        let id = self.table.put(known, &key, parent, (self.depth as u32, moves));
        let place = if remaining == 0 { self.solution.len() } else { nearest.place as usize };
        if remaining == 0 || nearest.strays == 0 && key.player == self.path[place].player {
            self.splice(tables, id, place, bounds);
        }
        self.expand(tables, id, &position, remaining, nearest);
    }

    fn pop(&mut self) -> Option<Candidate> {
        if self.room == 0 || self.layer.lowest().is_none() {
            self.has_kept_all &= self.layer.lowest().is_none();
            self.layer.clear();
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            (self.depth, self.room) = (self.depth + 1, self.width);
        }
        self.layer.pop().map(|(_, candidate)| candidate)
    }

    fn score_of(&self, id: NodeId) -> Score {
        let (pushes, moves) = self.table[id];
        Score { pushes: pushes as usize, moves: moves as usize }
    }

    /// Offers the way to a node and then the solution from this place on, if that is better.
    fn splice(&mut self, tables: &Tables<N>, id: NodeId, place: usize, bounds: &mut Bounds) {
        let rest = self.path[self.solution.len()].score - self.path[place].score;
        if self.ranking.prefers(self.score_of(id) + rest, self.best) {
            let mut pushes = tables.space.pushes_between(&self.table.path_to_root(id));
            pushes.extend(&self.solution[place..]);
            self.floods += 5 * pushes.len() as u64;
            // A node on the way may have been reached more cheaply since it was expanded.
            self.best = tables.space.replay(&pushes)[pushes.len()].1;
            bounds.offer_counted(pushes.into(), self.best);
        }
    }

    /// The moves so far, and the pushes that the matching expects beyond those of the solution.
    fn cost(&self, score: Score, remaining: usize, nearest: Nearest) -> i32 {
        let waypoint = &self.path[nearest.place as usize];
        let extra =
            (score.pushes + remaining) as i32 - (waypoint.score.pushes + waypoint.remaining) as i32;
        score.moves as i32 + MOVES_A_PUSH * if self.may_save_pushes { extra } else { extra.max(0) }
    }

    /// The matching must be that of the position.
    fn expand(
        &mut self,
        tables: &Tables<N>,
        id: NodeId,
        position: &Position<N>,
        remaining: usize,
        nearest: Nearest,
    ) {
        let distances = tables.distances(SearchDirection::Forward);
        let rules = tables.space.rules(SearchDirection::Forward);
        let key = self.table.key(id);
        let so_far = self.score_of(id);
        rules.list_walks(position, key.player, &mut self.walks);
        let strays = self.vicinity.strays(key.boxes, nearest.place);
        self.floods += 6 + self.walks.len() as u64 / 2;
        for &Walk { step, score } in &self.walks {
            let state = distances.state(step.to, step.from);
            let Some(change) = self.matching.least_change(distances, step.from, state) else {
                continue;
            };
            let score = so_far + score;
            let remaining = remaining.saturating_add_signed(change);
            if self.ranking.prefers(self.best, score + Score::of_pushes(remaining)) {
                continue;
            }
            let nearest = self.vicinity.nearest_after(&strays, step);
            let rank = (nearest.strays, self.cost(score, remaining, nearest));
            let candidate = Candidate {
                parent: id,
                from: step.from as u16,
                direction: step.direction,
                moves: score.moves as u32,
                nearest,
            };
            self.next_layer.push(rank, candidate);
        }
    }
}
