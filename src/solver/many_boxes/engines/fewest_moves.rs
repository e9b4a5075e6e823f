//! The exact search when moves count too: BAE*, as in `bidirectional`, with the player's very cell.
//!
//! A step is a shortest walk and then a push or a pull. The two ends meet where the player of one
//! can walk to the cell of the other. The matching bounds the pushes to come, and so the moves. Only
//! positions that are on no solution better than the best known are dropped. PI-corrals are not
//! used, since making a push sooner can cost a longer walk.

use std::sync::Arc;

use super::Engine;
use crate::board::{Push, Score};
use crate::solver::many_boxes::analysis::{Matching, Tables};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::{
    Images, Key, Position, SearchDirection, StateSpace, Walk,
};
use crate::solver::many_boxes::store::{BucketQueue, NodeId, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};
use crate::solver::{Effort, MoveBounds, Ranking};

pub struct FewestMoves<const N: usize> {
    tables: Arc<Tables<N>>,
    fronts: [Front<N>; 2],
}

/// The search from one end.
struct Front<const N: usize> {
    search_direction: SearchDirection,
    ranking: Ranking,
    table: TranspositionTable<N, Node>,
    /// A priority here may be too low. It is put right when its node comes out.
    queue: BucketQueue<Priority, NodeId>,
    /// The matching bounds to the far end and to this one.
    ahead: Matching<N>,
    behind: Matching<N>,
    expanded: usize,
    walks: Vec<Walk>,
    images: Images<N>,
    children: Vec<(Key<N>, Estimate)>,
    /// Where the player can be just before a step, and the score of getting there.
    stands: Vec<(Key<N>, Score)>,
}

/// A node's cost in the two counts, in the order of the ranking.
type Priority = (u32, u32);

#[derive(Clone, Copy)]
struct Node {
    pushes: u32,
    moves: u32,
    is_expanded: bool,
}

impl Node {
    fn new(score: Score) -> Self {
        Self { pushes: score.pushes as u32, moves: score.moves as u32, is_expanded: false }
    }

    fn score(self) -> Score {
        Score { pushes: self.pushes as usize, moves: self.moves as usize }
    }
}

#[derive(Clone, Copy)]
struct Estimate {
    score: Score,
    remaining: usize,
    /// The pushes so far beyond the matching bound on them. Every step of walking is a detour too.
    detour: usize,
}

impl Estimate {
    fn total(self) -> Score {
        self.score + Score::of_pushes(self.remaining)
    }

    fn priority(self, ranking: Ranking) -> Priority {
        let detour = Score {
            pushes: self.detour,
            moves: self.detour + self.score.moves - self.score.pushes,
        };
        let (first, second) = ranking.key(self.total() + detour);
        (first as u32, second as u32)
    }
}

impl<const N: usize> FewestMoves<N> {
    pub fn new(tables: Arc<Tables<N>>, ranking: Ranking) -> Self {
        Self {
            fronts: SearchDirection::BOTH
                .map(|direction| Front::new(&tables.space, direction, ranking)),
            tables,
        }
    }

    /// The mean of the two ends' lowest costs. `None`: an end has run out.
    fn lower_bound(&self) -> Option<(usize, usize)> {
        let (one, other) = self.fronts[0].queue.lowest().zip(self.fronts[1].queue.lowest())?;
        let first = (one.0 + other.0) as usize;
        let second = (one.1 + other.1) as usize;
        Some((first.div_ceil(2), if first.is_multiple_of(2) { second.div_ceil(2) } else { 0 }))
    }

    /// The solution through a node of each end, which have the same boxes.
    fn join(&self, [forward, backward]: [NodeId; 2]) -> (Vec<Push>, Score) {
        let space = &self.tables.space;
        let pushed = self.fronts[0].table.path_to_root(forward).into_iter().rev().skip(1);
        let before_pull = |[after, before]: &[Key<N>; 2]| {
            let player = space.walk_between(SearchDirection::Backward, before, after).step.to;
            space.symmetries.exact_key(&Key { player, ..*before })
        };
        let pulled: Vec<_> =
            self.fronts[1].table.path_to_root(backward).array_windows().map(before_pull).collect();
        // A key may be of any mirror image of its position, so the pushes are found by playing.
        let mut key = space.start;
        let mut pushes = Vec::new();
        let mut score = Score::default();
        for next in pushed.chain(pulled) {
            let walk = space.walk_between(SearchDirection::Forward, &key, &next);
            pushes.push(space.push(SearchDirection::Forward, walk.step));
            (key, score) = (
                space.rules(SearchDirection::Forward).key_after(&key, walk.step),
                score + walk.score,
            );
        }
        (pushes, score)
    }
}

impl<const N: usize> Engine for FewestMoves<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let [forward, backward] = &mut self.fronts;
        let is_forward = forward.waiting() <= backward.waiting();
        let (front, other) = if is_forward { (forward, backward) } else { (backward, forward) };
        let mut floods = 3;
        let mut meeting = None;
        if let Some((id, position, estimate)) = front.pop(&self.tables, bounds.moves_mut()) {
            front.list_children(&self.tables, id, &position, estimate, bounds.moves_mut());
            floods += 8 + 2 * front.children.len() as u64;
            front.add_children(id, other);
            meeting = front
                .meet(other, bounds.moves_mut())
                .map(|met| if is_forward { [id, met] } else { [met, id] });
        }
        let ranking = front.ranking;
        let ticks = front.ahead.ticks() + front.behind.ticks();
        if let Some((pushes, score)) = meeting.map(|nodes| self.join(nodes)) {
            bounds.offer_counted(pushes.into(), score);
        }
        let least = self.lower_bound().unwrap_or((usize::MAX, usize::MAX));
        bounds.moves_mut().raise_up_to_solution(ranking.score(least));
        floods * flood_ticks::<N>() + ticks
    }

    fn effort(&self) -> Effort {
        let effort = |front: &Front<N>| Effort {
            nodes: front.expanded as u64,
            positions: front.table.len(),
            bytes: front.table.bytes() + front.queue.bytes(),
        };
        self.fronts.iter().map(effort).sum()
    }

    fn bytes_to_come(&self) -> usize {
        self.tables.bytes_to_come()
    }
}

impl<const N: usize> Front<N> {
    fn new(space: &StateSpace<N>, search_direction: SearchDirection, ranking: Ranking) -> Self {
        let mut table = TranspositionTable::new();
        let mut queue = BucketQueue::new();
        let solved = space.rules(SearchDirection::Forward).targets;
        let beside_boxes = (space.grid.around(solved) & space.grid.floor) - solved;
        let starts = match search_direction {
            SearchDirection::Forward => vec![space.start],
            SearchDirection::Backward => {
                beside_boxes.into_iter().map(|player| Key { boxes: solved, player }).collect()
            }
        };
        for key in starts.iter().map(|start| space.symmetries.exact_key(start)) {
            if table.find(&key).is_none() {
                queue.push((0, 0), table.add(&key, None, Node::new(Score::default())));
            }
        }
        Self {
            search_direction,
            ranking,
            table,
            queue,
            ahead: Matching::new(solved),
            behind: Matching::new(solved),
            expanded: 0,
            walks: Vec::new(),
            images: Vec::new(),
            children: Vec::new(),
            stands: Vec::new(),
        }
    }

    fn waiting(&self) -> usize {
        self.table.len().saturating_sub(self.expanded)
    }

    /// Takes the first node off the queue, and returns it unless it is expanded already, cannot beat
    /// the best solution, or has to be queued again at its true priority.
    fn pop(
        &mut self,
        tables: &Tables<N>,
        best: &MoveBounds,
    ) -> Option<(NodeId, Position<N>, Estimate)> {
        let (promised, id) = self.queue.pop()?;
        if self.table[id].is_expanded {
            return None;
        }
        let position = self.table.key(id).position(&tables.space.grid);
        let score = self.table[id].score();
        let remaining = self.ahead.solve(tables.distances(self.search_direction), &position)?;
        if !best.is_beaten_by(score + Score::of_pushes(remaining)) {
            return None;
        }
        let direct =
            self.behind.solve(tables.distances(self.search_direction.opposite()), &position)?;
        let estimate = Estimate { score, remaining, detour: score.pushes - direct };
        if estimate.priority(self.ranking) > promised {
            self.queue.push(estimate.priority(self.ranking), id);
            return None;
        }
        self.table[id].is_expanded = true;
        self.expanded += 1;
        Some((id, position, estimate))
    }

    /// Estimates each child from the matchings of the position, without solving its own.
    fn list_children(
        &mut self,
        tables: &Tables<N>,
        id: NodeId,
        position: &Position<N>,
        parent: Estimate,
        best: &MoveBounds,
    ) {
        let rules = tables.space.rules(self.search_direction);
        let symmetries = &tables.space.symmetries;
        let ahead = tables.distances(self.search_direction);
        let behind = tables.distances(self.search_direction.opposite());
        let key = self.table.key(id);
        rules.list_walks(position, key.player, &mut self.walks);
        symmetries.list_images(key.boxes, &mut self.images);
        self.children.clear();
        self.stands.clear();
        self.stands.push((key, parent.score));
        for &Walk { step, score } in &self.walks {
            let state = ahead.state(step.to, rules.player_after(step));
            let Some(change) = self.ahead.least_change(ahead, step.from, state) else { continue };
            let gain = self.behind.most_change(behind, step.from, state);
            let estimate = Estimate {
                score: parent.score + score,
                remaining: parent.remaining.saturating_add_signed(change),
                detour: parent.detour + usize::try_from(1 - gain).unwrap_or(0),
            };
            if best.is_beaten_by(estimate.total())
                && !tables.deadlocks.is_fatal(rules, key.boxes, step)
            {
                let stand = Key { player: rules.player_before(step), ..key };
                self.stands.push((
                    symmetries.exact_key_from(&self.images, &stand),
                    estimate.score - Score::of_pushes(1),
                ));
                let child =
                    symmetries.exact_key_after(&self.images, step, &rules.key_after(&key, step));
                self.children.push((child, estimate));
            }
        }
    }

    /// Queues the children that are new or now cheaper.
    fn add_children(&mut self, parent: NodeId, other: &Self) {
        self.children.iter().for_each(|(key, _)| self.table.prefetch(key));
        self.stands.iter().for_each(|(key, _)| other.table.prefetch(key));
        for (key, estimate) in &self.children {
            let known = self.table.find(key);
            if known.is_none_or(|id| self.ranking.prefers(estimate.score, self.table[id].score())) {
                let id = self.table.put(known, key, parent, Node::new(estimate.score));
                self.queue.push(estimate.priority(self.ranking), id);
            }
        }
    }

    /// The node of the other end that gives the best solution, if that beats the one known.
    fn meet(&self, other: &Self, best: &MoveBounds) -> Option<NodeId> {
        let through = |(key, score): &(Key<N>, Score)| {
            other.table.find(key).map(|met| (met, *score + other.table[met].score()))
        };
        let better =
            self.stands.iter().filter_map(through).filter(|&(_, score)| best.is_beaten_by(score));
        better.min_by_key(|&(_, score)| self.ranking.key(score)).map(|(met, _)| met)
    }
}
