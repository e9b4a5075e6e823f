//! The search that follows a plan, after the feature-space search of Shoham and Schaeffer.
//!
//! Positions are sorted into classes by their [`Features`], and the classes take turns, so that a
//! blind alley that looks good cannot use up the time. Within a class, the position that has gone
//! against the advisors least often goes first. Breaking new ground makes up for one such liberty.

use std::mem::take;

use super::moves::{ADVISORS, Candidate, Features, Move, Moves};
use super::{Guide, Style};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::engines::{Ticks, flood_ticks};
use crate::solver::many_boxes::insight::{Deadlocks, HOPELESS, Waste};
use crate::solver::many_boxes::puzzle::{Course, Position, Way};
use crate::solver::many_boxes::store::{Footprints, Key, NodeId, Rota, Tree};

/// How many dead ends an advisor may suggest in one position, and a class may pass over in a turn.
const TRIES: usize = 12;

pub struct Survey<const N: usize> {
    style: Style,
    tree: Tree<N, Note>,
    /// By cost and rank.
    tasks: Rota<Features, (u32, u32), Task>,
    /// How many of the course's starts are still to be entered.
    starts_left: usize,
    /// Where the player and the boxes have been, by the cells to fill and the steps that remain.
    footprints: [Footprints<N, (u16, usize)>; 2],
    pub moves: Moves<N>,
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

impl<const N: usize> Survey<N> {
    pub fn new(course: &Course<N>, style: Style) -> Self {
        Self {
            style,
            tree: Tree::new(),
            tasks: Rota::new(),
            starts_left: course.starts.len(),
            footprints: [Footprints::new(), Footprints::new()],
            moves: Moves::new(course),
            deadlocks: Deadlocks::new(),
            nodes: 0,
            work: 0,
            branches: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.starts_left == 0 && self.tasks.is_empty()
    }

    pub fn effort(&self) -> Effort {
        let footprints: usize = self.footprints.iter().map(Footprints::bytes).sum();
        let bytes = self.tree.bytes() + self.tasks.bytes() + self.deadlocks.bytes() + footprints;
        Effort { nodes: self.nodes, positions: self.tree.len(), bytes }
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        let floods = take(&mut self.work) / 4 + take(&mut self.deadlocks.work);
        let moves = 35 * take(&mut self.moves.journeys.work) + self.moves.matching.ticks();
        200 + floods * flood_ticks::<N>() + moves + 6 * take(&mut self.branches)
    }

    /// Does the first task of the next class that comes to anything.
    pub fn take_turn(&mut self, guide: Guide<N>, bounds: &mut Bounds) {
        if let Some(left) = self.starts_left.checked_sub(1) {
            self.starts_left = left;
            return self.enter(guide, &guide.course.starts[left], bounds);
        }
        self.tasks.rotate();
        for _ in 0..TRIES {
            let Some(((_, rank), task)) = self.tasks.pop() else { return };
            self.work += 10;
            if task.length as usize >= bounds.upper() {
                continue;
            }
            let Some(journey) = task.journey else {
                self.offer_every_move(guide, task, bounds);
                continue;
            };
            if let Some((position, node)) = self.make_move(guide, task, journey, rank) {
                if guide.course.is_finished(&position) {
                    self.report(guide, node, bounds);
                } else {
                    self.follow_advice(guide, &position, Task { node, ..task });
                }
                return;
            }
        }
    }

    fn enter(&mut self, guide: Guide<N>, start: &Position<N>, bounds: &Bounds) {
        let note = Note { pushes: 0, from: 0, class: Features::WORST };
        let node = self.tree.add(&Key::of(start), None, note);
        let task = Task { node, journey: None, liberties: 0, length: bounds.lower() as u32 };
        self.follow_advice(guide, start, task);
    }

    /// Adds the position after a move to the tree, unless it is old, dead or has to wait.
    fn make_move(
        &mut self,
        guide: Guide<N>,
        task: Task,
        journey: Move,
        rank: u32,
    ) -> Option<(Position<N>, NodeId)> {
        let position = journey.made(guide.course, self.tree.key(task.node).boxes)?;
        let (key, parent) = (Key::of(&position), self.tree[task.node]);
        let pushes = parent.pushes + u32::from(journey.length);
        let known = self.tree.find(&key);
        if known.is_some_and(|id| self.style != Style::Thrifty || self.tree[id].pushes <= pushes) {
            return None;
        }
        if self.style == Style::Thrifty {
            let length = self.least_length(guide, &position, pushes, task.length)?;
            if length > task.length {
                self.file(Task { length, ..task }, rank);
                return None;
            }
        }
        let node =
            self.tree.put(known, &key, task.node, Note { pushes, from: journey.from, ..parent });
        let is_dead = self.deadlocks.is_dead(guide.course, &position, journey.to.into());
        (!is_dead).then_some((position, node))
    }

    /// What the known tangles say of a solution through a position. `None`: there is none.
    fn least_length(
        &mut self,
        Guide { knowledge, distances, .. }: Guide<N>,
        position: &Position<N>,
        pushes: u32,
        hoped: u32,
    ) -> Option<u32> {
        let fixed = i64::from(pushes) + knowledge.tolls()?.fixed_part(distances, position)?;
        let budget = Waste::try_from(i64::from(hoped) - fixed).unwrap_or(0);
        let waste = knowledge.tangles.lock().within(position, budget, &mut self.branches).waste;
        (waste != HOPELESS).then(|| u32::try_from(fixed + i64::from(waste)).unwrap_or(0))
    }

    /// Files each advisor's best live move from a new node, and a task for the rest.
    fn follow_advice(&mut self, guide: Guide<N>, position: &Position<N>, mut task: Task) {
        let here = features(guide, position);
        let is_advised = |after| ADVISORS.iter().any(|likes| likes(here, after));
        let Some(remaining) = self.moves.list(guide, (position, here), is_advised) else { return };
        self.nodes += 1;
        self.work += 30 + 2 * self.moves.candidates.len() as u64;
        self.tree[task.node].class = self.tree[task.node].class.min(here);
        if self.breaks_new_ground(position, (here.to_fill, remaining)) {
            task.liberties = task.liberties.saturating_sub(1);
        }
        for likes in ADVISORS {
            if let Some(best) = self.best_live_move(guide, position, |after| likes(here, after)) {
                self.offer(task, &best);
            }
        }
        self.file(Task { journey: None, liberties: task.liberties.saturating_add(1), ..task }, 0);
    }

    fn breaks_new_ground(&mut self, position: &Position<N>, class: (u16, usize)) -> bool {
        let [player, boxes] = &mut self.footprints;
        match self.style {
            Style::Thrifty => false,
            Style::Gentle | Style::Contrary => player.cover(class, position.region),
            Style::Eager => {
                player.cover(class, position.region) | boxes.cover(class, position.boxes)
            }
        }
    }

    fn best_live_move(
        &mut self,
        guide: Guide<N>,
        position: &Position<N>,
        likes: impl Fn(Features) -> bool,
    ) -> Option<Candidate> {
        let style = self.style;
        let order = |candidate: &Candidate| {
            let length = u32::from(candidate.journey.length) + candidate.remaining;
            (if style == Style::Thrifty { length } else { 0 }, style.rank(candidate))
        };
        for _ in 0..TRIES {
            let candidates = self.moves.candidates.iter().enumerate();
            let liked = candidates.filter(|(_, candidate)| likes(candidate.features));
            let (index, &best) = liked.min_by_key(|(_, candidate)| order(candidate))?;
            self.work += 10;
            if let Some(after) = best.journey.made(guide.course, position.boxes)
                && !self.deadlocks.is_dead(guide.course, &after, best.journey.to.into())
            {
                return Some(best);
            }
            self.moves.candidates.swap_remove(index);
        }
        None
    }

    fn offer_every_move(&mut self, guide: Guide<N>, task: Task, bounds: &Bounds) -> Option<()> {
        let position = self.tree.key(task.node).position(&guide.course.grid);
        self.moves.list(guide, (&position, features(guide, &position)), |_| true)?;
        self.work += 30 + 3 * self.moves.candidates.len() as u64;
        let pushes = self.tree[task.node].pushes;
        while let Some(candidate) = self.moves.candidates.pop() {
            let length = pushes + u32::from(candidate.journey.length) + candidate.remaining;
            if (length as usize) < bounds.upper() {
                self.offer(task, &candidate);
            }
        }
        Some(())
    }

    fn offer(&mut self, parent: Task, candidate: &Candidate) {
        let pushes = self.tree[parent.node].pushes + u32::from(candidate.journey.length);
        let length = parent.length.max(pushes + candidate.remaining);
        let task = Task { journey: Some(candidate.journey), length, ..parent };
        self.file(task, self.style.rank(candidate));
    }

    fn file(&mut self, task: Task, rank: u32) {
        let length = if self.style == Style::Thrifty { task.length } else { 0 };
        let cost = length + 2 * u32::from(task.liberties);
        self.tasks.push(self.tree[task.node].class, (cost, rank), task);
    }

    fn report(&mut self, guide: Guide<N>, mut node: NodeId, bounds: &mut Bounds) {
        let (course, mut pushes) = (guide.course, Vec::new());
        while let Some(parent) = self.tree.parent(node) {
            let [before, after] = [parent, node].map(|id| self.tree.key(id).position(&course.grid));
            let from = self.tree[node].from.into();
            let steps = self.moves.journeys.steps_back(course, (&before, &after), from);
            pushes.extend(steps.iter().map(|&step| guide.knowledge.puzzle.push(course.way, step)));
            node = parent;
        }
        if course.way == Way::Forward {
            pushes.reverse();
        }
        bounds.offer(pushes);
    }
}

fn features<const N: usize>(guide: Guide<N>, position: &Position<N>) -> Features {
    Features::of(guide.plan, position.boxes, 1 + position.corrals(&guide.course.grid) as u16)
}
