//! The exact search for a few boxes on a board that is too large for bitboards: a plain A*.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Engine;
use crate::board::{Board, Push, Square};
use crate::solver::Effort;
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::store::{BucketQueue, ChunkedVec, NodeId};
use crate::solver::many_boxes::ticks::Ticks;
use crate::solver::one_box::{Articulations, Reach};

/// Its matching takes time that doubles with each box.
const MOST_BOXES: usize = 8;
/// Measuring the distances over more squares would hold up a cancellation.
const MOST_SQUARES: usize = 1 << 17;
const UNREACHABLE: u32 = u32::MAX;

/// The boxes in reading order. The places that a level has no box for come last.
type Boxes = [Square; MOST_BOXES];

pub struct LargeBoardAStar {
    board: Arc<Board>,
    /// For each target measured so far, a lone box's pushes to it from every square.
    distances: Vec<Vec<u32>>,
    nodes: ChunkedVec<Node>,
    /// By a lower bound on the whole solution, and then on the rest of it.
    queue: BucketQueue<(u32, u32), NodeId>,
    /// The fewest pushes to each expanded position: its boxes and the player's first square.
    depths: BTreeMap<(Boxes, Square), u32>,
}

#[derive(Clone, Copy)]
struct Node {
    boxes: Boxes,
    depth: u32,
    last: Option<(NodeId, Push)>,
}

impl LargeBoardAStar {
    pub fn takes(board: &Board) -> bool {
        board.boxes().len() <= MOST_BOXES && board.area() <= MOST_SQUARES
    }

    pub fn new(board: Arc<Board>) -> Self {
        let mut boxes = Boxes::default();
        let mut nodes = ChunkedVec::new();
        let mut queue = BucketQueue::new();
        boxes[..board.boxes().len()].copy_from_slice(board.boxes());
        queue.push((0, 0), nodes.push(Node { boxes, depth: 0, last: None }));
        Self { board, distances: Vec::new(), nodes, queue, depths: BTreeMap::new() }
    }

    fn measure(&self, target: Square) -> Vec<u32> {
        let floor = self.board.floor();
        let mut distances = vec![UNREACHABLE; self.board.area()];
        let note = |square, distance| distances[self.board.index(square)] = distance as u32;
        Reach::backward(&mut Articulations::new(floor), floor, &[target], note);
        distances
    }

    /// The least total distance with a target for each box. `None`: some box is left without.
    fn matching(&self, boxes: &[Square]) -> Option<u32> {
        // For each set of targets, the least cost of giving them to that many of the first boxes.
        let mut least = [0; 1 << MOST_BOXES];
        for set in 1..1usize << boxes.len() {
            let square = self.board.index(boxes[set.count_ones() as usize - 1]);
            let targets = (0..boxes.len()).filter(|target| set >> target & 1 != 0);
            let cost = |target: usize| {
                self.distances[target][square].saturating_add(least[set ^ 1 << target])
            };
            least[set] = targets.map(cost).min()?;
        }
        Some(least[(1 << boxes.len()) - 1]).filter(|&total| total != UNREACHABLE)
    }

    fn expand(&mut self, id: NodeId, bounds: &mut Bounds) {
        let Node { boxes, depth, last } = self.nodes[id];
        let count = self.board.boxes().len();
        if boxes[..count] == *self.board.targets() {
            return bounds.offer(self.pushes_to(id));
        }
        let free = self.board.floor().without(&boxes[..count]);
        let region = free.connected_to([last.map_or(self.board.player(), |(_, push)| push.from)]);
        let player = region.iter().next().expect("the player stands somewhere");
        let known = self.depths.entry((boxes, player)).or_insert(u32::MAX);
        if *known <= depth {
            return;
        }
        *known = depth;
        for (place, &from) in boxes[..count].iter().enumerate() {
            for push in Push::all_from(from) {
                if !region.contains(push.behind()) || !free.contains(push.to()) {
                    continue;
                }
                let mut child = Node { boxes, depth: depth + 1, last: Some((id, push)) };
                child.boxes[place] = push.to();
                child.boxes[..count].sort_unstable();
                if let Some(remaining) = self.matching(&child.boxes[..count]) {
                    self.queue.push((child.depth + remaining, remaining), self.nodes.push(child));
                }
            }
        }
    }

    fn pushes_to(&self, id: NodeId) -> Vec<Push> {
        let links = std::iter::successors(self.nodes[id].last, |&(id, _)| self.nodes[id].last);
        let mut pushes: Vec<_> = links.map(|(_, push)| push).collect();
        pushes.reverse();
        pushes
    }
}

impl Engine for LargeBoardAStar {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        if let Some(&target) = self.board.targets().get(self.distances.len()) {
            self.distances.push(self.measure(target));
            return 50 * self.board.area() as u64;
        }
        let first = self.queue.pop();
        bounds.raise(first.map_or(INFINITE, |((length, _), _)| length as usize));
        if let Some((_, id)) = first {
            self.expand(id, bounds);
        }
        let count = self.board.boxes().len();
        (500 + self.board.area() / 2 + (4 * count * count) * (1 << count)) as u64
    }

    fn effort(&self) -> Effort {
        let distances = self.distances.len() * self.board.area() * size_of::<u32>();
        // The nodes of a B-tree are at least about half full.
        let depths = self.depths.len() * 2 * size_of::<(Boxes, Square, u32)>();
        let bytes = distances + depths + self.nodes.bytes() + self.queue.bytes();
        Effort { nodes: self.depths.len() as u64, positions: self.nodes.len(), bytes }
    }

    /// Each target needs a table of distances, and the memory to measure it.
    fn bytes_to_come(&self) -> usize {
        let is_measuring = self.distances.len() < self.board.targets().len();
        if is_measuring { 3 * self.board.area() * size_of::<u32>() } else { 0 }
    }
}
