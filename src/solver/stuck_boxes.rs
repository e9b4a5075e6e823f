//! Narrows an unsolvable board down to a set of boxes that is stuck on its own, with none to spare.
//!
//! ```text
//! .T.T.B.B.B.    Three boxes cannot leave the top row, which has two targets. The box
//! ...S..B..T.    below is no part of that.
//! .T.........
//! ```
//!
//! Fewer boxes are never harder to place, so it is enough that no single box can be left out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};

use super::one_box::{Articulations, Reach};
use super::{BoardFacts, Budget, Deadlock, Reason, Stop};
use crate::board::{Board, Push, Square, Squares};

/// Squares over all nodes, which take about a second. Unlike a clock, this gives one answer on every run.
const MOST_EFFORT: usize = 500_000_000;
const LEAST_EFFORT_OF_A_NODE: usize = 400;
const MOST_SQUARES: usize = 1 << 16;
const MOST_BOXES: usize = 200;
/// Every set gets a small search before any gets a larger one.
const NODE_BUDGETS: [usize; 4] = [100, 1_000, 10_000, 100_000];
/// Most sets are a few neighbours, which are quicker tried than found by leaving out all the rest.
const MOST_NEIGHBOURS: usize = 6;

/// The most telling reason that is found within the time limit.
pub fn explain(facts: &BoardFacts, reason: Reason, time: Duration) -> Reason {
    let Some(mut search) = StuckBoxSearch::new(facts, &reason) else { return reason };
    let deadline = Instant::now().checked_add(time);
    search.run(&Budget { deadline, ..Budget::default() });
    search.reason().unwrap_or(reason)
}

/// A search for stuck boxes that can be paused and resumed.
pub struct StuckBoxSearch {
    subsets: Subsets,
    /// The boxes that the verdict names already.
    blamed: Squares,
    stuck: Option<Squares>,
}

impl StuckBoxSearch {
    /// `None` if no search could better the reason.
    pub fn new(facts: &BoardFacts, reason: &Reason) -> Option<Self> {
        let board = facts.board();
        if !(2..=MOST_BOXES).contains(&board.boxes().len()) || board.area() > MOST_SQUARES {
            return None;
        }
        // A box among decoration is marked whatever the reason, but may be stuck only because of it.
        let blamed = match facts.lone_box_and_target() {
            Some((the_box, _)) => Squares::from_slice(&[the_box]),
            None if blames_a_target(board, reason) => return None,
            None => blamed_boxes(reason),
        };
        Some(Self { subsets: Subsets::new(board), blamed, stuck: None })
    }

    /// Each slice narrows from the start. That is quick, since no set is searched twice.
    pub fn run(&mut self, budget: &Budget) -> Stop {
        self.subsets.budget = budget.clone();
        self.subsets.early_stop = None;
        self.stuck = self.subsets.narrow(&self.blamed);
        self.subsets.early_stop.unwrap_or(Stop::Answered)
    }

    /// The best so far, if that says more than the verdict did.
    pub fn reason(&self) -> Option<Reason> {
        let stuck = self.stuck.as_ref().filter(|&stuck| *stuck != self.blamed)?;
        Some(Reason::StuckBoxes(stuck.to_vec()))
    }

    pub fn bytes(&self) -> usize {
        self.subsets.paused.as_ref().map_or(0, Frontier::bytes)
    }
}

/// Whether the reason is a target that no box could reach, even alone.
fn blames_a_target(board: &Board, reason: &Reason) -> bool {
    use Deadlock::{StrandedTarget, UnreachableTarget};
    let Reason::Deadlock(StrandedTarget(target) | UnreachableTarget(target)) = *reason else {
        return false;
    };
    // The deadlock may rest on boxes that can never move. Those are then among the stuck ones.
    let floor = board.floor();
    let to_target = Reach::backward(&mut Articulations::new(floor), floor, &[target], |_, _| {});
    !board.boxes().iter().any(|&from| {
        let walkable = floor.without(&[from]).connected_to([board.player()]);
        let mut pushes = Push::all_from(from).into_iter();
        pushes.any(|push| to_target.has_push(push) && walkable.contains(push.behind()))
    })
}

/// The boxes come in reading order.
fn blamed_boxes(reason: &Reason) -> Squares {
    use Deadlock::{CannotGetBehind, DeadSquare, Frozen, StrandedBox};
    let mut boxes: Squares = match reason {
        Reason::Deadlock(StrandedBox(at) | DeadSquare(at) | CannotGetBehind(at)) => {
            [*at][..].into()
        }
        Reason::Deadlock(Frozen { culprit, others }) => {
            others.iter().chain([culprit]).copied().collect()
        }
        _ => Squares::new(),
    };
    boxes.sort_unstable();
    boxes
}

/// Searches with some of a board's boxes, which may take any of its targets.
struct Subsets {
    board: Board,
    /// What is left of this slice's budget.
    budget: Budget,
    /// Why this slice searches no more.
    early_stop: Option<Stop>,
    /// The search that the last slice ended in.
    paused: Option<Frontier>,
    effort: usize,
    to_targets: Reach,
    /// For each square, the pushes of a lone box to its nearest target.
    distances: Vec<usize>,
    /// Whether each set that has been decided is stuck.
    decided: FxHashMap<Squares, bool>,
    /// The most nodes that have failed to decide each of the others.
    outlasted: FxHashMap<Squares, usize>,
}

/// The positions of one set's search.
struct Frontier {
    start: Squares,
    /// Each has its distance from the targets, its boxes and its player.
    open: BinaryHeap<Reverse<(usize, Squares, Square)>>,
    seen: FxHashSet<(Squares, Option<Square>)>,
}

impl Frontier {
    fn bytes(&self) -> usize {
        let position = size_of::<(usize, Squares, Square)>() + size_of_val(&self.start[..]);
        (self.open.capacity() + self.seen.capacity()) * position
    }
}

impl Subsets {
    fn new(board: &Board) -> Self {
        let floor = board.floor();
        let mut distances = vec![0; board.area()];
        let note = |square, pushes| distances[board.index(square)] = pushes;
        let to_targets =
            Reach::backward(&mut Articulations::new(floor), floor, board.targets(), note);
        Self {
            board: board.clone(),
            budget: Budget::default(),
            early_stop: None,
            paused: None,
            effort: 0,
            to_targets,
            distances,
            decided: FxHashMap::default(),
            outlasted: FxHashMap::default(),
        }
    }

    /// `None` if the budget proves nothing beyond the verdict. Where it runs out on the way, the set
    /// may have a box to spare.
    fn narrow(&mut self, suspects: &Squares) -> Option<Squares> {
        let mut stuck = Squares::from_slice(self.board.boxes());
        for nodes in NODE_BUDGETS {
            let groups = [suspects.clone()].into_iter().chain(neighbourhoods(stuck.clone()));
            let mut smaller = groups.filter(|group| group.len() < stuck.len());
            if let Some(group) = smaller.find(|group| self.is_stuck(group, nodes) == Some(true)) {
                stuck = group;
            }
            let mut is_minimal = true;
            for spare in stuck.clone() {
                let rest = stuck.iter().copied().filter(|&other| other != spare).collect();
                match self.is_stuck(&rest, nodes) {
                    Some(true) => stuck = rest,
                    Some(false) => {}
                    None => is_minimal = false,
                }
            }
            if is_minimal {
                return Some(stuck);
            }
        }
        (stuck.len() < self.board.boxes().len()).then_some(stuck)
    }

    /// `None` if so many nodes do not tell, or the slice ends first.
    fn is_stuck(&mut self, boxes: &Squares, nodes: usize) -> Option<bool> {
        if let Some(&is_stuck) = self.decided.get(boxes) {
            return Some(is_stuck);
        }
        if boxes.iter().any(|&at| !self.to_targets.squares().contains(at)) {
            return Some(true);
        }
        if self.early_stop.is_some() || self.outlasted.get(boxes).is_some_and(|&had| had >= nodes) {
            return None;
        }
        let paused = self.paused.take().filter(|paused| paused.start == *boxes);
        let mut frontier = paused.unwrap_or_else(|| Frontier {
            start: boxes.clone(),
            open: BinaryHeap::from([self.entry(boxes.clone(), self.board.player())]),
            seen: FxHashSet::default(),
        });
        let is_stuck = self.search(&mut frontier, nodes);
        match is_stuck {
            Some(is_stuck) => _ = self.decided.insert(boxes.clone(), is_stuck),
            None if self.early_stop.is_some() => self.paused = Some(frontier),
            None => _ = self.outlasted.insert(boxes.clone(), nodes),
        }
        is_stuck
    }

    /// Best first, since any solution will do.
    fn search(&mut self, frontier: &mut Frontier, nodes: usize) -> Option<bool> {
        while let Some(Reverse((distance, boxes, player))) = frontier.open.pop() {
            if distance == 0 {
                return Some(false);
            } else if frontier.seen.len() >= nodes || self.effort >= MOST_EFFORT {
                return None;
            }
            self.expand(frontier, &boxes, player);
            self.effort += self.board.area().max(LEAST_EFFORT_OF_A_NODE);
            self.budget.nodes = self.budget.nodes.map(|left| left.saturating_sub(1));
            self.early_stop = self.reason_to_stop(frontier);
            if self.early_stop.is_some() {
                return None;
            }
        }
        Some(true)
    }

    fn expand(&self, frontier: &mut Frontier, boxes: &Squares, player: Square) {
        let free = self.board.floor().without(boxes);
        let reach = free.connected_to([player]);
        if !frontier.seen.insert((boxes.clone(), reach.iter().next())) {
            return;
        }
        for (index, &from) in boxes.iter().enumerate() {
            for push in Push::all_from(from) {
                let is_legal = reach.contains(push.behind()) && free.contains(push.to());
                if is_legal && self.to_targets.has_push(push) {
                    let mut moved = boxes.clone();
                    moved[index] = push.to();
                    moved.sort_unstable();
                    frontier.open.push(self.entry(moved, from));
                }
            }
        }
    }

    fn entry(&self, boxes: Squares, player: Square) -> Reverse<(usize, Squares, Square)> {
        let distance = boxes.iter().map(|&at| self.distances[self.board.index(at)]).sum();
        Reverse((distance, boxes, player))
    }

    fn reason_to_stop(&self, frontier: &Frontier) -> Option<Stop> {
        // A full table doubles.
        if 2 * frontier.bytes() > self.budget.memory {
            Some(Stop::OutOfMemory)
        } else {
            (self.budget.nodes == Some(0) || self.budget.is_spent()).then_some(Stop::Paused)
        }
    }
}

/// Each box with its nearest few, the smallest groups first.
fn neighbourhoods(boxes: Squares) -> impl Iterator<Item = Squares> {
    let seeds = boxes.clone();
    let group = move |(size, seed): (usize, Square)| {
        let mut group = boxes.clone();
        group.sort_by_key(|other| other.distance(seed));
        group.truncate(size);
        group.sort_unstable();
        group
    };
    let sized = move |size| seeds.clone().into_iter().map(move |seed| (size, seed));
    (1..=MOST_NEIGHBOURS).flat_map(sized).map(group)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::board::Direction;
    use crate::board::naive::{board, edited, fewest_pushes, pulled};

    fn narrowed(board: &Board) -> Vec<Square> {
        Subsets::new(board).narrow(&Squares::new()).unwrap().into_vec()
    }

    /// This tries every step of the player.
    fn can_place(board: &Board, boxes: BTreeSet<Square>) -> bool {
        let mut pending = vec![(board.player(), boxes)];
        let mut seen = HashSet::new();
        while let Some((player, boxes)) = pending.pop() {
            if boxes.iter().all(|&square| board.has_target(square)) {
                return true;
            }
            for direction in Direction::ALL {
                let next = player.step(direction);
                let mut boxes = boxes.clone();
                let beyond = next.step(direction);
                let is_free =
                    !boxes.remove(&next) || board.floor().contains(beyond) && boxes.insert(beyond);
                if board.floor().contains(next) && is_free && seen.insert((next, boxes.clone())) {
                    pending.push((next, boxes));
                }
            }
        }
        false
    }

    #[test]
    fn boxes_that_are_too_many_for_their_row_are_told_from_the_rest() {
        let stuck = narrowed(&board(".T.T.B.B.B. ...S..B..T. .T........."));
        assert_eq!(stuck, [5, 7, 9].map(|column| Square::new(0, column)));
    }

    fn explained(picture: &str) -> Reason {
        let facts = BoardFacts::new(board(picture));
        let reason = Reason::Deadlock(facts.deadlock().unwrap().clone());
        explain(&facts, reason, Duration::MAX)
    }

    #[test]
    fn a_target_is_blamed_only_if_no_box_would_reach_it_alone() {
        let target = Deadlock::UnreachableTarget(Square::new(0, 2));
        assert_eq!(explained("#.T#. ..#.. .B.BT S...."), Reason::Deadlock(target));
        let boxes = [(0, 0), (2, 1), (2, 3)].map(|(row, column)| Square::new(row, column));
        assert_eq!(explained("*.T#. ..#.. .B.BT S...."), Reason::StuckBoxes(boxes.into()));
    }

    #[test]
    fn decoration_is_marked_only_if_it_is_why_a_box_is_stuck() {
        let boxes = [Square::new(0, 0), Square::new(2, 1)];
        assert_eq!(explained("*.T ..# .B. S.."), Reason::StuckBoxes(boxes.into()));
        let dead = Deadlock::DeadSquare(Square::new(0, 0));
        assert_eq!(explained("B..#* .ST##"), Reason::Deadlock(dead));
    }

    #[test]
    fn slices_of_one_node_end_in_the_same_set() {
        let facts = BoardFacts::new(board(".T.T.B.B.B. ...S..B..T. .T........."));
        let mut search = StuckBoxSearch::new(&facts, &Reason::Exhausted).unwrap();
        let one_node = Budget { nodes: Some(1), ..Budget::default() };
        let slices = (0..).take_while(|_| search.run(&one_node) == Stop::Paused).count();
        assert!(slices > 10);
        assert_eq!(search.reason(), Some(Reason::StuckBoxes(narrowed(facts.board()))));
    }

    #[test]
    fn the_set_is_stuck_and_has_no_box_to_spare() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut sizes = BTreeSet::new();
        for _ in 0..300 {
            let solvable = pulled(rng, 5, 4, 0.1, 3);
            let board = edited(rng, &solvable);
            if fewest_pushes(&board).is_some() {
                continue;
            }
            let stuck = BTreeSet::from_iter(narrowed(&board));
            assert!(!can_place(&board, stuck.clone()), "{board:?}");
            for &spare in &stuck {
                assert!(can_place(&board, &stuck - &BTreeSet::from([spare])), "{board:?}");
            }
            sizes.insert(stuck.len());
        }
        assert_eq!(Vec::from_iter(sizes), [1, 2, 3]);
    }
}
