//! A quick search for some solution, after the feature-space search of Shoham and Schaeffer.
//!
//! Positions are sorted into classes by their [`Features`], and the classes take turns, so that a
//! blind alley that looks good cannot use up the time. Within a class, the position that has gone
//! against the advisors least often goes first.

mod moves;
mod plan;

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use self::moves::{ADVISORS, Candidate, Features, Move, Moves};
use self::plan::{Plan, Planner};
use super::{Engine, Ticks};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::insight::{Deadlocks, HOPELESS, Knowledge, Waste};
use crate::solver::many_boxes::puzzle::{Bits, Position, Way};
use crate::solver::many_boxes::store::{Agenda, Key, NodeId, Tree};

/// How many dead ends an advisor may suggest in one position, and a class may pass over in a turn.
const TRIES: usize = 12;

/// What a scout prefers. Each gets through levels that stop the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Short moves.
    Gentle,
    /// Moves towards the targets.
    Eager,
    /// Short solutions. It alone goes on once one is known.
    Thrifty,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Eager, Self::Thrifty];

    /// The order of moves that are otherwise equal.
    fn rank(self, candidate: &Candidate) -> u32 {
        let Candidate { journey, features, remaining } = *candidate;
        let last = if self == Self::Gentle { journey.length.into() } else { remaining };
        u32::from(features.to_fill.min(255)) << 24
            | u32::from(features.regions.min(63)) << 18
            | last
    }
}

pub struct Scout<const N: usize> {
    knowledge: Arc<Knowledge<N>>,
    planner: Planner<N>,
    plan: Option<Plan<N>>,
    survey: Survey<N>,
}

/// The search that follows a plan.
struct Survey<const N: usize> {
    style: Style,
    tree: Tree<N, Note>,
    /// The agendas go by cost and rank.
    classes: BTreeMap<Features, Agenda<(u32, u32), Task>>,
    last_class: Features,
    moves: Moves<N>,
    deadlocks: Deadlocks<N>,
    nodes: u64,
    /// Moves listed and tasks taken up, as a measure of time.
    work: u64,
    branches: u64,
}

#[derive(Clone, Copy)]
struct Note {
    pushes: u32,
    /// Where the box that moved last came from.
    from: u16,
    /// The best features on the way here, so that a step back opens no class of its own.
    class: Features,
}

#[derive(Clone, Copy)]
struct Task {
    node: NodeId,
    /// The move to make from the node. `None`: list those that no advisor chose.
    journey: Option<Move>,
    /// How many moves on the way were not advised.
    liberties: u16,
    /// A lower bound on a solution that goes this way.
    length: u32,
}

impl<const N: usize> Scout<N> {
    pub fn new(knowledge: Arc<Knowledge<N>>, style: Style) -> Self {
        let survey = Survey {
            style,
            tree: Tree::new(),
            classes: BTreeMap::new(),
            last_class: Features::WORST,
            moves: Moves::new(&knowledge),
            deadlocks: Deadlocks::new(),
            nodes: 0,
            work: 0,
            branches: 0,
        };
        let planner = Planner::new(knowledge.puzzle.course(Way::Backward), style != Style::Gentle);
        Self { knowledge, planner, plan: None, survey }
    }
}

impl<const N: usize> Engine for Scout<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Self { knowledge, planner, plan, survey } = self;
        let before = survey.ticks_so_far();
        match plan {
            Some(plan) => survey.take_turn((knowledge, plan), bounds),
            None => *plan = planner.step(knowledge, &mut survey.moves.journeys),
        }
        survey.ticks_so_far() - before + survey.moves.matching.ticks() + 200
    }

    fn share(&self, bounds: &Bounds) -> u64 {
        let Survey { style, tree, classes, .. } = &self.survey;
        match (style, bounds.solution()) {
            _ if classes.is_empty() && tree.len() > 0 => 0,
            (Style::Thrifty, _) => 6,
            (_, None) => 4,
            (_, Some(_)) => 0,
        }
    }

    fn effort(&self) -> Effort {
        let Survey { tree, classes, deadlocks, nodes, .. } = &self.survey;
        let agendas: usize = classes.values().map(Agenda::bytes).sum();
        let bytes = self.planner.bytes() + tree.bytes() + deadlocks.bytes() + agendas;
        Effort { nodes: *nodes, positions: tree.len(), bytes }
    }
}

type Guide<'a, const N: usize> = (&'a Knowledge<N>, &'a Plan<N>);

impl<const N: usize> Survey<N> {
    /// Does the first task of the next class that comes to anything.
    fn take_turn(&mut self, guide: Guide<N>, bounds: &mut Bounds) {
        if self.tree.len() == 0 {
            let start = guide.0.puzzle.course(Way::Forward).starts[0];
            let note = Note { pushes: 0, from: 0, class: Features::WORST };
            let node = self.tree.add(&Key::of(&start), None, note);
            let task = Task { node, journey: None, liberties: 0, length: bounds.lower() as u32 };
            self.follow_advice(guide, &start, task);
            return;
        }
        let later = self.classes.range((Excluded(self.last_class), Unbounded)).next();
        let Some((&class, _)) = later.or(self.classes.first_key_value()) else { return };
        self.last_class = class;
        for _ in 0..TRIES {
            let Some(((_, rank), task)) = self.classes.get_mut(&class).and_then(Agenda::pop) else {
                self.classes.remove(&class);
                return;
            };
            self.work += 10;
            if task.length as usize >= bounds.upper() {
                continue;
            }
            let Some(journey) = task.journey else {
                self.offer_every_move(guide, task, bounds);
                continue;
            };
            if let Some((position, node)) = self.make_move(guide.0, task, journey, rank) {
                if position.boxes == guide.0.puzzle.course(Way::Forward).goals {
                    self.report(guide.0, node, bounds);
                } else {
                    self.follow_advice(guide, &position, Task { node, ..task });
                }
                return;
            }
        }
    }

    /// Adds the position after a move to the tree, unless it is old, dead or has to wait.
    fn make_move(
        &mut self,
        knowledge: &Knowledge<N>,
        task: Task,
        journey: Move,
        rank: u32,
    ) -> Option<(Position<N>, NodeId)> {
        let position = self.position_after(knowledge, self.tree.key(task.node).boxes, journey)?;
        let (key, parent) = (Key::of(&position), self.tree[task.node]);
        let pushes = parent.pushes + u32::from(journey.length);
        let known = self.tree.find(&key);
        if known.is_some_and(|id| self.style != Style::Thrifty || self.tree[id].pushes <= pushes) {
            return None;
        }
        if self.style == Style::Thrifty {
            let length = self.least_length(knowledge, &position, pushes, task.length)?;
            if length > task.length {
                self.file(Task { length, ..task }, rank);
                return None;
            }
        }
        let node =
            self.tree.put(known, &key, task.node, Note { pushes, from: journey.from, ..parent });
        let course = knowledge.puzzle.course(Way::Forward);
        (!self.deadlocks.is_dead(course, &position, journey.to.into())).then_some((position, node))
    }

    /// `None`: the move freezes a box off the targets.
    fn position_after(
        &self,
        knowledge: &Knowledge<N>,
        boxes: Bits<N>,
        journey: Move,
    ) -> Option<Position<N>> {
        let course = knowledge.puzzle.course(Way::Forward);
        let key = Key { boxes: journey.applied_to(boxes), player: journey.player.into() };
        (!course.is_frozen_dead(key.boxes, journey.to.into())).then(|| key.position(&course.grid))
    }

    /// What the known tangles say of a solution through a position. `None`: there is none.
    fn least_length(
        &mut self,
        knowledge: &Knowledge<N>,
        position: &Position<N>,
        pushes: u32,
        hoped: u32,
    ) -> Option<u32> {
        let fixed = i64::from(pushes)
            + knowledge.tolls()?.fixed_part(knowledge.distances(Way::Forward), position)?;
        let budget = Waste::try_from(i64::from(hoped) - fixed).unwrap_or(0);
        let waste = knowledge.tangles.lock().within(position, budget, &mut self.branches).waste;
        (waste != HOPELESS).then(|| u32::try_from(fixed + i64::from(waste)).unwrap_or(0))
    }

    /// Files each advisor's best live move from a new node, and a task for the rest.
    fn follow_advice(&mut self, guide: Guide<N>, position: &Position<N>, task: Task) -> Option<()> {
        let here = features(guide, position);
        let is_advised = |after| ADVISORS.iter().any(|likes| likes(here, after));
        self.moves.list(guide, (position, here), is_advised)?;
        self.nodes += 1;
        self.work += 30 + 2 * self.moves.candidates.len() as u64;
        self.tree[task.node].class = self.tree[task.node].class.min(here);
        let (style, course) = (self.style, guide.0.puzzle.course(Way::Forward));
        let order = |candidate: &Candidate| {
            let length = u32::from(candidate.journey.length) + candidate.remaining;
            (if style == Style::Thrifty { length } else { 0 }, style.rank(candidate))
        };
        for likes in ADVISORS {
            for _ in 0..TRIES {
                let liked = self
                    .moves
                    .candidates
                    .iter()
                    .enumerate()
                    .filter(|(_, c)| likes(here, c.features));
                let Some((index, &best)) = liked.min_by_key(|(_, c)| order(c)) else { break };
                self.work += 10;
                let after = self.position_after(guide.0, position.boxes, best.journey);
                if after.is_some_and(|after| {
                    !self.deadlocks.is_dead(course, &after, best.journey.to.into())
                }) {
                    self.offer(task, &best);
                    break;
                }
                self.moves.candidates.swap_remove(index);
            }
        }
        self.file(Task { journey: None, liberties: task.liberties.saturating_add(1), ..task }, 0);
        Some(())
    }

    fn offer_every_move(&mut self, guide: Guide<N>, task: Task, bounds: &Bounds) -> Option<()> {
        let position = self.tree.key(task.node).position(&guide.0.puzzle.grid);
        self.moves.list(guide, (&position, features(guide, &position)), |_| true)?;
        self.work += 30 + 3 * self.moves.candidates.len() as u64;
        let pushes = self.tree[task.node].pushes;
        while let Some(candidate) = self.moves.candidates.pop() {
            if ((pushes + u32::from(candidate.journey.length) + candidate.remaining) as usize)
                < bounds.upper()
            {
                self.offer(task, &candidate);
            }
        }
        Some(())
    }

    fn offer(&mut self, parent: Task, candidate: &Candidate) {
        let pushes = self.tree[parent.node].pushes + u32::from(candidate.journey.length);
        let length = parent.length.max(pushes + candidate.remaining);
        self.file(
            Task { journey: Some(candidate.journey), length, ..parent },
            self.style.rank(candidate),
        );
    }

    fn file(&mut self, task: Task, rank: u32) {
        let length = if self.style == Style::Thrifty { task.length } else { 0 };
        let cost = length + 2 * u32::from(task.liberties);
        let class = self.classes.entry(self.tree[task.node].class).or_insert_with(Agenda::new);
        class.push((cost, rank), task);
    }

    fn report(&mut self, knowledge: &Knowledge<N>, mut node: NodeId, bounds: &mut Bounds) {
        let (course, mut steps) = (knowledge.puzzle.course(Way::Forward), Vec::new());
        while let Some(parent) = self.tree.parent(node) {
            let [before, after] = [parent, node].map(|id| self.tree.key(id).position(&course.grid));
            let from = self.tree[node].from.into();
            steps.extend(self.moves.journeys.steps_back(course, (&before, &after), from));
            node = parent;
        }
        bounds
            .offer(steps.iter().rev().map(|&step| knowledge.puzzle.push(step)).collect::<Vec<_>>());
    }

    fn ticks_so_far(&self) -> Ticks {
        let floods = self.work / 4 + self.deadlocks.work;
        floods * (40 + 20 * N as u64) + 35 * self.moves.journeys.work + 6 * self.branches
    }
}

fn features<const N: usize>((knowledge, plan): Guide<N>, position: &Position<N>) -> Features {
    let grid = &knowledge.puzzle.grid;
    Features::of(plan, position.boxes, 1 + grid.parts(position.closed(grid)).count() as u16)
}
