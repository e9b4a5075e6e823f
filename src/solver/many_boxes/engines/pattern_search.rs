//! Finds every deadlock [pattern](Patterns) of one size, by playing the level with only so many boxes.
//!
//! Taking boxes away leaves a solution whole. So any few boxes of a position on a solution can come from
//! as many starts, and go on to as many targets. Three sweeps find the positions for which both hold.
//! The first pulls from the targets. The second pushes from the starts within what the first has found,
//! and the third pulls within that. A step that would leave those makes a pattern.

use std::mem::{replace, take};
use std::sync::Arc;

use super::Engine;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{LARGEST_PATTERN, Patterns, Tables};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::{
    Bitboard, Key, Position, SearchDirection, StateSpace, Step,
};
use crate::solver::many_boxes::store::{NodeId, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

const SWEEPS: [SearchDirection; 3] =
    [SearchDirection::Backward, SearchDirection::Forward, SearchDirection::Backward];

type Subsets<const N: usize> = Box<dyn Iterator<Item = Bitboard<N>> + Send>;

pub struct PatternSearch<const N: usize> {
    tables: Arc<Tables<N>>,
    size: usize,
    /// The smaller patterns, and those of this size so far.
    patterns: Patterns<N>,
    sweeps_done: usize,
    sweep: Sweep<N>,
    /// What the last sweep has found.
    allowed: Option<TranspositionTable<N, ()>>,
    steps: Vec<Step>,
    expanded: u64,
}

/// A breadth-first search, whose table is also its queue.
struct Sweep<const N: usize> {
    search_direction: SearchDirection,
    /// The sets of boxes that it has yet to start from.
    starts: Subsets<N>,
    /// Where the player may start.
    players: Bitboard<N>,
    table: TranspositionTable<N, ()>,
    next: NodeId,
}

impl<const N: usize> Sweep<N> {
    fn new(space: &StateSpace<N>, search_direction: SearchDirection, size: usize) -> Self {
        let reverse = space.rules(search_direction.opposite());
        Self {
            search_direction,
            starts: subsets(reverse.targets, size),
            // The exact searches take a position for any of its mirror images.
            players: space.symmetries.spread(reverse.finish),
            table: TranspositionTable::new(),
            next: 0,
        }
    }
}

impl<const N: usize> PatternSearch<N> {
    /// Starts on the patterns of one box more than the tables have.
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        let size = tables.deadlocks.pattern_size() + 1;
        let none = || Patterns::new(tables.space.grid.layout.cells());
        Self {
            size,
            patterns: tables.deadlocks.patterns().cloned().unwrap_or_else(none),
            sweeps_done: 0,
            sweep: Sweep::new(&tables.space, SWEEPS[0], size),
            allowed: None,
            steps: Vec::new(),
            expanded: 0,
            tables,
        }
    }

    /// About how long the next such search would take. `None`: there are no more to be made.
    pub fn cost(tables: &Tables<N>) -> Option<Ticks> {
        let size = tables.deadlocks.pattern_size() + 1;
        let rules = tables.space.rules(SearchDirection::Forward);
        let ticks = rules.placements(size) * (6 * size as u64 * flood_ticks::<N>()) as f64;
        (size <= LARGEST_PATTERN && size < rules.targets.len()).then_some(ticks as Ticks)
    }

    fn start_from(&mut self, boxes: Bitboard<N>) {
        let grid = &*self.tables.space.grid;
        for region in grid.parts(grid.floor - boxes).filter(|part| part.meets(self.sweep.players)) {
            let key = Key::of(&Position { boxes, region });
            if self.allowed.as_ref().is_none_or(|allowed| allowed.find(&key).is_some()) {
                self.sweep.table.add(&key, None, ());
            }
        }
    }

    fn expand_next(&mut self) {
        let Sweep { search_direction, ref mut table, ref mut next, .. } = self.sweep;
        let space = &self.tables.space;
        let rules = space.rules(search_direction);
        let position = table.key(*next).position(&space.grid);
        *next += 1;
        rules.list_steps(&position, position.boxes, &mut self.steps);
        for &step in &self.steps {
            let child = rules.after(&position, step);
            let key = Key::of(&child);
            let player = rules.player_after(step);
            if table.find(&key).is_some()
                || rules.is_freeze_deadlock(child.boxes, step.to)
                || self.patterns.is_made(rules, child.boxes, step.to, player)
            {
                continue;
            }
            if self.allowed.as_ref().is_none_or(|allowed| allowed.find(&key).is_some()) {
                table.add(&key, None, ());
            } else {
                self.patterns.add(space.rules(search_direction.opposite()), &child);
            }
        }
    }

    fn end_sweep(&mut self) {
        self.sweeps_done += 1;
        match SWEEPS.get(self.sweeps_done) {
            Some(&search_direction) => {
                let next = Sweep::new(&self.tables.space, search_direction, self.size);
                self.allowed = Some(replace(&mut self.sweep, next).table);
            }
            None => self.tables.deadlocks.add_patterns(take(&mut self.patterns)),
        }
    }
}

impl<const N: usize> Engine for PatternSearch<N> {
    fn step(&mut self, _: &mut Bounds) -> Ticks {
        self.steps.clear();
        if let Some(boxes) = self.sweep.starts.next() {
            self.start_from(boxes);
        } else if (self.sweep.next as usize) < self.sweep.table.len() {
            self.expanded += 1;
            self.expand_next();
        } else {
            self.end_sweep();
        }
        (2 + self.steps.len() as u64) * flood_ticks::<N>() / 2
    }

    fn is_exhausted(&self) -> bool {
        self.sweeps_done == SWEEPS.len()
    }

    fn effort(&self) -> Effort {
        let tables = || self.allowed.iter().chain([&self.sweep.table]);
        Effort {
            nodes: self.expanded,
            positions: tables().map(TranspositionTable::len).sum(),
            bytes: tables().map(TranspositionTable::bytes).sum::<usize>() + self.patterns.bytes(),
        }
    }
}

/// Every set of so many of these cells.
fn subsets<const N: usize>(cells: Bitboard<N>, size: usize) -> Subsets<N> {
    if size == 0 {
        return Box::new(std::iter::once(Bitboard::EMPTY));
    }
    let mut later = cells;
    Box::new(cells.into_iter().flat_map(move |first| {
        later = later.without(first);
        subsets(later, size - 1).map(move |rest| rest.with(first))
    }))
}
