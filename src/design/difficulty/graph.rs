//! Every position that play can reach without an obvious deadlock, and the measures of it.

use std::mem;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::floor::Cell;
use super::{Floor, MOST_EFFORT};
use crate::board::Board;
use crate::solver::Interrupt;

/// A graph of so many positions takes a few megabytes.
const MOST_POSITIONS: usize = 40_000;
/// The player who pushes at random gives up after so many pushes that bring the end no nearer.
const PATIENCE: usize = 30;
const LOST: u32 = u32::MAX;

/// The boxes in order, and then the first cell that the player can walk to.
type Position = SmallVec<[Cell; 8]>;

pub enum NoGraph {
    TooLarge,
    Interrupted,
}

struct Node {
    /// The places of its pushes in [`Graph::edges`].
    edges: Range<usize>,
    /// The appeal of all its pushes, those into an obvious deadlock too.
    appeal: u32,
    /// The fewest pushes that finish from here, or [`LOST`].
    pushes_left: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    appeal: u32,
    /// Where the player stands before the push, and after it.
    behind: Cell,
    after: Cell,
}

/// The positions, joined by the pushes between them. The start is the first node.
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The nodes that are neither solved nor lost, the nearest to the end first.
    alive: Vec<u32>,
    positions: Positions,
    floor: Floor,
    player: Cell,
}

impl Graph {
    pub fn of(board: &Board, interrupt: &Interrupt) -> Result<Self, NoGraph> {
        let mut floor = Floor::new(board);
        let mut start: Position = board.boxes().iter().map(|&square| floor.cell(square)).collect();
        floor.set_boxes(&start, true);
        let player = floor.cell(board.player());
        let region = floor.flood(player);
        floor.set_boxes(&start, false);
        start.push(region);
        let mut positions = Positions::default();
        positions.number_of(start);
        let mut graph = Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            alive: Vec::new(),
            positions,
            floor,
            player,
        };
        while let Some(position) = graph.positions.in_order.get(graph.nodes.len()).cloned() {
            if interrupt.is_set() {
                return Err(NoGraph::Interrupted);
            }
            graph.expand(&position)?;
        }
        graph.count_pushes_left();
        Ok(graph)
    }

    /// The bits that it takes to choose a best push every time, along the likeliest best solution.
    pub fn insight(&self) -> f64 {
        let mut bits = vec![0.0; self.nodes.len()];
        for &index in &self.alive {
            let node = &self.nodes[index as usize];
            let best = self.edges_of(node).filter(|edge| self.is_progress(node, edge));
            let appeal: u32 = best.clone().map(|edge| edge.appeal).sum();
            let later = best.map(|edge| bits[edge.to as usize]).fold(f64::INFINITY, f64::min);
            bits[index as usize] = later + (f64::from(node.appeal) / f64::from(appeal)).log2();
        }
        bits[0]
    }

    /// The bits of the chance that random pushes finish the level within the player's patience.
    pub fn luck(&self) -> f64 {
        let is_solved = |node: &Node| f64::from(node.pushes_left == 0);
        let mut chances: Vec<f64> = self.nodes.iter().map(is_solved).collect();
        let mut with_less_patience = vec![0.0; self.nodes.len()];
        for _ in 0..=PATIENCE {
            for &index in &self.alive {
                let node = &self.nodes[index as usize];
                let chance_after = |edge: &Edge| {
                    let is_progress = self.is_progress(node, edge);
                    (if is_progress { &chances } else { &with_less_patience })[edge.to as usize]
                };
                let total: f64 = self.edges_of(node).map(chance_after).sum();
                chances[index as usize] = total / node.edges.len() as f64;
            }
            with_less_patience.clone_from(&chances);
        }
        -chances[0].log2()
    }

    /// The fewest steps without a push in any best solution.
    pub fn walking(&mut self) -> u32 {
        let mut arrivals = FxHashMap::from_iter([((0, self.player), 0)]);
        for _ in 0..self.nodes[0].pushes_left {
            for ((index, player), steps) in mem::take(&mut arrivals) {
                let position = &self.positions.in_order[index as usize];
                let boxes = &position[..position.len() - 1];
                self.floor.set_boxes(boxes, true);
                self.floor.flood(player);
                self.floor.set_boxes(boxes, false);
                let node = &self.nodes[index as usize];
                for edge in self.edges_of(node).filter(|edge| self.is_progress(node, edge)) {
                    let fewest = arrivals.entry((edge.to, edge.after)).or_insert(u32::MAX);
                    *fewest = (steps + self.floor.steps_to(edge.behind)).min(*fewest);
                }
            }
        }
        arrivals.into_values().min().unwrap_or(0)
    }

    /// Adds the node of a position, and numbers the positions that its pushes lead to.
    fn expand(&mut self, position: &Position) -> Result<(), NoGraph> {
        let Self { floor, positions, .. } = self;
        let (&player, boxes) = position.split_last().expect("it has the player");
        let is_solved = boxes.iter().all(|&cell| floor.is_target(cell));
        floor.set_boxes(boxes, true);
        let choices = if is_solved { Vec::new() } else { floor.choices(boxes, player) };
        let first_edge = self.edges.len();
        for choice in &choices {
            floor.move_box(choice.from, choice.to);
            if !floor.is_obvious_deadlock(choice.to) {
                let mut next = Position::from_slice(boxes);
                next[choice.index] = choice.to;
                next.sort_unstable();
                next.push(floor.flood(choice.from));
                floor.effort += boxes.len();
                self.edges.push(Edge {
                    to: positions.number_of(next),
                    appeal: choice.appeal,
                    behind: 2 * choice.from - choice.to,
                    after: choice.from,
                });
            }
            floor.move_box(choice.to, choice.from);
            if positions.in_order.len() > MOST_POSITIONS || floor.effort > MOST_EFFORT {
                return Err(NoGraph::TooLarge);
            }
        }
        floor.set_boxes(boxes, false);
        self.nodes.push(Node {
            edges: first_edge..self.edges.len(),
            appeal: choices.iter().map(|choice| choice.appeal).sum(),
            pushes_left: if is_solved { 0 } else { LOST },
        });
        Ok(())
    }

    /// Searches backwards from the solved positions.
    fn count_pushes_left(&mut self) {
        let mut sources = vec![SmallVec::<[u32; 4]>::new(); self.nodes.len()];
        for (index, node) in (0..).zip(&self.nodes) {
            self.edges_of(node).for_each(|edge| sources[edge.to as usize].push(index));
        }
        let solved = (0..).zip(&self.nodes).filter(|(_, node)| node.pushes_left == 0);
        let mut order: Vec<u32> = solved.map(|(index, _)| index).collect();
        let solved_count = order.len();
        let mut done = 0;
        while let Some(&index) = order.get(done) {
            let pushes_left = self.nodes[index as usize].pushes_left + 1;
            for &source in &sources[index as usize] {
                if self.nodes[source as usize].pushes_left == LOST {
                    self.nodes[source as usize].pushes_left = pushes_left;
                    order.push(source);
                }
            }
            done += 1;
        }
        self.alive = order.split_off(solved_count);
    }

    fn edges_of(&self, node: &Node) -> impl Iterator<Item = &Edge> + Clone {
        self.edges[node.edges.clone()].iter()
    }

    fn is_progress(&self, from: &Node, edge: &Edge) -> bool {
        self.nodes[edge.to as usize].pushes_left < from.pushes_left
    }
}

/// Numbers the positions as they are met.
#[derive(Default)]
struct Positions {
    in_order: Vec<Position>,
    numbers: FxHashMap<Position, u32>,
}

impl Positions {
    fn number_of(&mut self, position: Position) -> u32 {
        *self.numbers.entry(position).or_insert_with_key(|position| {
            self.in_order.push(position.clone());
            self.in_order.len() as u32 - 1
        })
    }
}
