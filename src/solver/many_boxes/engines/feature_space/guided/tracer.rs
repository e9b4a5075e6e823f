//! Traces a game's way through in few macro moves.
//!
//! The prover's own way wanders, since it takes any step that is free. This one takes away the boxes that
//! can go. When none can, it searches breadth first over the macro moves without penalty, for one that
//! frees a box or pays what is due, and asks the prover whether the rest still gets through.

use std::mem::take;

use crate::solver::many_boxes::analysis::{Answer, ConflictProver, Game, Penalty, Tables, Total};
use crate::solver::many_boxes::engines::feature_space::waypoint::Waypoint;
use crate::solver::many_boxes::random::Random;
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Key, MacroMoves, Position};
use crate::solver::many_boxes::store::{NodeId, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

/// A search that meets more positions than this has lost the way.
const MOST_POSITIONS: usize = 4000;
/// One box's moves are listed in a single step, so only the nearest are.
const MOST_DESTINATIONS: usize = 128;
/// A question that takes the prover more steps than this counts as denied.
const MOST_PROVER_STEPS: usize = 20_000;

pub enum Traced<const N: usize> {
    NotYet,
    Lost,
    Whole(Vec<Waypoint<N>>),
}

pub struct Tracer<const N: usize> {
    way: Vec<Waypoint<N>>,
    /// What the whole way costs.
    total: Total,
    /// Where the way has got to, and the penalty that is left to pay from there.
    position: Position<N>,
    budget: Penalty,
    /// The search from there, with the penalty of the move to each position. Empty before it starts.
    seen: TranspositionTable<N, Penalty>,
    /// The next node to expand, and the box of the last one whose moves are to be listed next.
    next: NodeId,
    movers: Bitboard<N>,
    /// The moves that make progress, the best last: whether each frees a box, its length and its node.
    progress: Vec<(bool, u16, NodeId)>,
    prover_steps: usize,
    macro_moves: MacroMoves<N>,
    floods: u64,
}

impl<const N: usize> Tracer<N> {
    /// The position must get through with this budget.
    pub fn new(tables: &Tables<N>, game: Game<N>, position: Position<N>, budget: Penalty) -> Self {
        Self {
            way: vec![Waypoint { position, paid: 0, taken: Vec::new() }],
            total: lone_costs(tables, game, &position) + budget as Total,
            position,
            budget,
            seen: TranspositionTable::new(),
            next: 0,
            movers: Bitboard::EMPTY,
            progress: Vec::new(),
            prover_steps: 0,
            macro_moves: MacroMoves::new(&tables.space.grid),
            floods: 0,
        }
    }

    /// With a `chooser` it takes away one free box at a time.
    pub fn step(
        &mut self,
        tables: &Tables<N>,
        game: Game<N>,
        prover: &mut ConflictProver<N>,
        chooser: Option<&mut Random>,
    ) -> Traced<N> {
        self.floods += 2;
        if self.position.boxes.is_empty() {
            return Traced::Whole(take(&mut self.way));
        } else if self.seen.len() == 0 {
            self.take_free_boxes(tables, game, prover, chooser);
        } else if let Some(cell) = self.movers.first() {
            self.movers = self.movers.without(cell);
            self.list_moves(game, prover, cell);
        } else if let Some(&(_, _, node)) = self.progress.last() {
            match self.gets_through(game, prover, node) {
                Some(true) => self.go_to(tables, game, node),
                Some(false) => _ = self.progress.pop(),
                None => {}
            }
        } else if self.next as usize == self.seen.len() || self.seen.len() > MOST_POSITIONS {
            return Traced::Lost;
        } else {
            self.expand_next(game, prover);
        }
        Traced::NotYet
    }

    /// Takes away boxes that are free to go, or starts a search if there are none.
    fn take_free_boxes(
        &mut self,
        tables: &Tables<N>,
        game: Game<N>,
        prover: &mut ConflictProver<N>,
        chooser: Option<&mut Random>,
    ) {
        let boxes = self.position.boxes;
        let are_home = boxes.is_within(game.rules.targets);
        let mut free =
            if are_home { boxes } else { prover.free_boxes(game, &self.position, boxes) };
        if free.is_empty() {
            self.seen.add(&Key::of(&self.position), None, 0);
            self.next = 0;
            return;
        }
        if let Some(random) = chooser.filter(|_| !are_home && !free.meets(game.exits)) {
            free = random.cell(free).into_iter().collect();
        }
        let leaving = Position { boxes: free, ..self.position };
        let costs = tables.states().states_in(&leaving).map(|state| game.reduced_costs.cost(state));
        let taken = free.into_iter().zip(costs.map(Option::unwrap_or_default)).collect();
        self.position = self.position.keeping(&game.rules.grid, boxes - free);
        self.add_waypoint(tables, game, taken);
    }

    /// A move that pays is progress or nothing, so the search does not go on from it.
    fn expand_next(&mut self, game: Game<N>, prover: &mut ConflictProver<N>) {
        let is_worth_it = match self.next {
            0 => Some(true),
            node if self.seen[node] > 0 => Some(false),
            node => self.gets_through(game, prover, node),
        };
        if is_worth_it == Some(true) {
            let Position { boxes, region } = self.seen.key(self.next).position(&game.rules.grid);
            self.movers = boxes & game.rules.grid.around(region);
        }
        self.next += NodeId::from(is_worth_it.is_some());
    }

    /// Adds the moves of one box of the node that is being expanded.
    fn list_moves(&mut self, game: Game<N>, prover: &mut ConflictProver<N>, from: Cell) {
        let rules = game.rules;
        let parent = self.next - 1;
        let here = self.seen.key(parent).position(&rules.grid);
        let penalty =
            |step| game.reduced_costs.penalty(step).filter(|&penalty| penalty <= self.budget);
        let mut allowance = 0..MOST_DESTINATIONS;
        let allows = |step| penalty(step).is_some() && allowance.next().is_some();
        let ends = self.macro_moves.explore(rules, &here, from, allows);
        let mut paid = vec![0; ends.len()];
        for (at, end) in ends.iter().enumerate().skip(1) {
            let previous = usize::from(end.previous);
            let step = rules.step(ends[previous].cell, end.direction);
            paid[at] = paid[previous] + penalty(step).expect("the step was allowed");
            let boxes = here.boxes.without(from).with(end.cell);
            let child = Key { boxes, player: end.player }.position(&rules.grid);
            self.floods += 2;
            if paid[at] <= self.budget && self.seen.find(&Key::of(&child)).is_none() {
                let node = self.seen.add(&Key::of(&child), Some(parent), paid[at]);
                let frees = boxes.is_within(rules.targets)
                    || !prover.free_boxes(game, &child, boxes).is_empty();
                if frees || paid[at] > 0 {
                    self.progress.push((frees, end.length, node));
                }
            }
        }
        self.progress.sort_unstable_by_key(|&(frees, length, node)| (frees, !length, !node));
    }

    /// One step towards knowing whether the rest of the budget is enough for a node.
    fn gets_through(
        &mut self,
        game: Game<N>,
        prover: &mut ConflictProver<N>,
        node: NodeId,
    ) -> Option<bool> {
        let position = self.seen.key(node).position(&game.rules.grid);
        let answer = prover.advance(game, &position, self.budget - self.seen[node]);
        self.prover_steps += 1;
        if answer.is_none() && self.prover_steps < MOST_PROVER_STEPS {
            return None;
        }
        self.prover_steps = 0;
        prover.drop_question();
        Some(matches!(answer, Some(Answer::WithinBudget)))
    }

    /// Ends the search, and adds the moves that lead to this node to the way.
    fn go_to(&mut self, tables: &Tables<N>, game: Game<N>, node: NodeId) {
        let path: Vec<_> = self.seen.ancestry(node).collect();
        for &node in path.iter().rev().skip(1) {
            self.position = self.seen.key(node).position(&game.rules.grid);
            self.budget -= self.seen[node];
            self.add_waypoint(tables, game, Vec::new());
        }
        self.seen.clear();
        self.progress.clear();
    }

    fn add_waypoint(&mut self, tables: &Tables<N>, game: Game<N>, taken: Vec<(Cell, Total)>) {
        let to_come = lone_costs(tables, game, &self.position) + self.budget as Total;
        self.way.push(Waypoint { position: self.position, paid: self.total - to_come, taken });
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        take(&mut self.floods) * flood_ticks::<N>() + 25 * take(&mut self.macro_moves.work)
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes() + size_of_val(&*self.way)
    }
}

fn lone_costs<const N: usize>(tables: &Tables<N>, game: Game<N>, position: &Position<N>) -> Total {
    game.reduced_costs.lone_costs(tables.states(), position).unwrap_or(0)
}
