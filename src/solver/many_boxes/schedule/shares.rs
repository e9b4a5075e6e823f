//! Each engine's share of the time, and the reason for it. Shares count only relative to each other.

use crate::solver::Objective;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::engines::{EngineKind, Outlook};
use crate::solver::many_boxes::ticks::Ticks;

/// The engine retires for good.
const NONE: u64 = 0;
/// Enough that a search which is about to end does end.
const TRICKLE: u64 = 2;
/// The others all but stop.
const NEARLY_ALL: u64 = 768;

/// The [`Situation::log_placements`] below which an exact search has a fair chance, and any chance.
const SMALL_BOARD: f64 = 40.0;
const MIDDLING_BOARD: f64 = 60.0;

/// Most levels have a solution after this much work. The shares change for those that have none.
const QUICK_SOLUTIONS: Ticks = 200_000_000;

/// What an engine's share depends on.
pub struct Situation<'a> {
    pub bounds: &'a Bounds,
    pub objective: Objective,
    /// What the engine has proved by itself.
    pub own_lower_bound: usize,
    /// What was known before any engine started.
    pub first_lower_bound: usize,
    /// The engine that last raised the lower bound, after the opening.
    pub leader: Option<EngineKind>,
    /// See [`Engine::has_whole_plan`](crate::solver::many_boxes::engines::Engine::has_whole_plan).
    pub has_whole_plan: bool,
    pub outlook: Outlook,
    /// The binary logarithm of the number of ways to place the boxes.
    pub log_placements: f64,
    /// Whether the targets lie together in large groups.
    pub has_goal_room: bool,
    /// What all the engines have done so far.
    pub work: Ticks,
}

impl Situation<'_> {
    fn is_solved(&self) -> bool {
        self.bounds.solution().is_some()
    }

    fn gap(&self) -> usize {
        self.bounds.upper().saturating_sub(self.bounds.lower())
    }

    /// The gap from the engine's own bound.
    fn own_gap(&self) -> usize {
        self.bounds.upper().saturating_sub(self.own_lower_bound)
    }

    /// Whether an exact search has a fair chance to finish.
    fn is_small(&self) -> bool {
        self.log_placements < SMALL_BOARD
    }

    fn exact_search_leads(&self) -> bool {
        self.leader == Some(EngineKind::Bidirectional)
    }

    /// A bound that the search started with does not count: this same engine may have proved it.
    fn is_behind_another_engine(&self) -> bool {
        self.bounds.lower() > self.first_lower_bound.max(self.own_lower_bound.saturating_add(1))
    }
}

/// If a solution can be mended at all, that mostly takes some tens of milliseconds at most.
pub fn mender(now: &Situation) -> u64 {
    const HEAD_START: Ticks = 30_000_000;
    const AT_FIRST: u64 = 128;
    const LATER: u64 = 4;
    match now.work {
        _ if now.is_solved() => NONE,
        ..HEAD_START => AT_FIRST,
        _ => LATER,
    }
}

/// An exact search is likelier to finish the fewer positions there are, and most when it is closing a
/// small gap. It is unlikely to once another engine's bound is ahead of its own.
pub fn bidirectional(now: &Situation) -> u64 {
    const CLOSING_GAP: usize = 12;
    const NEAR_GAP: usize = 10;
    const NEAR: u64 = 96;
    // In each pair, the first holds until there is a solution, which the others need time to find.
    const ON_A_SMALL_BOARD: [u64; 2] = [128, 384];
    const BEHIND_ON_A_SMALL_BOARD: [u64; 2] = [96, 256];
    const ON_A_MIDDLING_BOARD: [u64; 2] = [16, 96];
    const ON_A_LARGE_BOARD: [u64; 2] = [TRICKLE, 6];
    let [unsolved, solved] = match now.log_placements {
        _ if now.exact_search_leads() && now.gap() <= CLOSING_GAP => return NEARLY_ALL,
        ..MIDDLING_BOARD if now.own_gap() <= NEAR_GAP => return NEAR,
        ..SMALL_BOARD if now.is_behind_another_engine() => BEHIND_ON_A_SMALL_BOARD,
        ..SMALL_BOARD => ON_A_SMALL_BOARD,
        _ if now.is_behind_another_engine() => return TRICKLE,
        ..MIDDLING_BOARD => ON_A_MIDDLING_BOARD,
        _ => ON_A_LARGE_BOARD,
    };
    if now.is_solved() { solved } else { unsolved }
}

/// Its patterns help nobody until it has found them all. With a solution known they mainly help the
/// exact search, so they are not worth their time on a board that the split bound has to prove.
pub fn pattern_search(now: &Situation) -> u64 {
    let are_wanted = !now.is_solved() || now.is_small() || now.exact_search_leads();
    if are_wanted { NEARLY_ALL } else { TRICKLE }
}

/// Its packing order is made for goal rooms, and there it keeps solving levels for as long as it runs.
pub fn forward_feature_space(now: &Situation) -> u64 {
    const AT_FIRST: u64 = 20;
    const LATER: u64 = 40;
    const LATER_IN_A_GOAL_ROOM: u64 = 128;
    let until_solved = match now.work {
        ..QUICK_SOLUTIONS => AT_FIRST,
        _ if now.has_goal_room => LATER_IN_A_GOAL_ROOM,
        _ => LATER,
    };
    feature_space_for_any_solution(now, until_solved)
}

pub fn backward_feature_space(now: &Situation) -> u64 {
    feature_space_for_any_solution(now, second_string(now))
}

/// The other two feature-space searches solve a level soon, or hardly ever.
fn second_string(now: &Situation) -> u64 {
    const AT_FIRST: u64 = 7;
    const LATER: u64 = 3;
    if now.work < QUICK_SOLUTIONS { AT_FIRST } else { LATER }
}

/// Its later solutions are of use only while the best is over a tenth above the lower bound.
fn feature_space_for_any_solution(now: &Situation, until_solved: u64) -> u64 {
    match now.gap() {
        _ if !now.is_solved() => halved_without_a_plan(now, until_solved),
        gap if gap > now.bounds.lower() / 10 => TRICKLE,
        _ => NONE,
    }
}

/// A search with no packing order to follow seldom gets through.
fn halved_without_a_plan(now: &Situation, share: u64) -> u64 {
    if now.has_whole_plan { share } else { share / 2 }
}

/// Where the guided searches keep missing a bound that has settled, this one's other packing order may meet it.
pub fn feature_space_for_fewest_pushes(now: &Situation) -> u64 {
    const WITH_A_SOLUTION: u64 = 8;
    const ONCE_SETTLED: u64 = 18;
    match now.outlook {
        _ if !now.is_solved() => halved_without_a_plan(now, second_string(now)),
        Outlook::Settled if !now.is_small() => ONCE_SETTLED,
        _ => WITH_A_SOLUTION,
    }
}

/// With scattered targets, a packing order mostly gives a solution at once or not at all. After that,
/// this engine finds three in four of the first solutions.
pub fn retargeting(now: &Situation) -> u64 {
    const HEAD_START_OF_THE_OTHERS: Ticks = 100_000_000;
    const AT_FIRST: u64 = 20;
    const LATER: u64 = 80;
    match now.work {
        _ if now.is_solved() => NONE,
        ..HEAD_START_OF_THE_OTHERS => AT_FIRST,
        _ => LATER,
    }
}

pub fn split_search(now: &Situation) -> u64 {
    ninths_of_the_split_pair(now, ninths_for_the_bound(now.outlook))
}

pub fn guided(now: &Situation) -> u64 {
    ninths_of_the_split_pair(now, 9 - ninths_for_the_bound(now.outlook))
}

/// No solution can meet a bound that is still rising, and one that has settled needs nothing else.
fn ninths_for_the_bound(outlook: Outlook) -> u64 {
    match outlook {
        Outlook::Rising => 8,
        Outlook::Open => 5,
        Outlook::Settled => 4,
    }
}

/// The split search and the one that it guides prove the large levels, so they get most of the time
/// once there is a solution. On a small board the exact search does better, and they get half as much.
fn ninths_of_the_split_pair(now: &Situation, ninths: u64) -> u64 {
    const WITH_A_SOLUTION: u64 = 80;
    const UNTIL_SOLVED: u64 = 20;
    const UNTIL_SOLVED_ONCE_SETTLED: u64 = 7;
    /// The searches for any solution have had their chance by then, and seldom succeed later.
    const LATE: Ticks = 2_000_000_000;
    const UNSOLVED_LATE: u64 = 60;
    let pair = match now.outlook {
        _ if now.is_solved() => WITH_A_SOLUTION,
        _ if now.work > LATE => UNSOLVED_LATE,
        Outlook::Settled => UNTIL_SOLVED_ONCE_SETTLED,
        Outlook::Rising | Outlook::Open => UNTIL_SOLVED,
    };
    (pair * ninths / if now.is_small() { 18 } else { 9 }).max(1)
}

/// It is the one engine that saves moves on a large board. At saving pushes, stretches do better.
pub fn optimiser(now: &Situation) -> u64 {
    const FOR_MOVES: u64 = 144;
    const FOR_PUSHES: u64 = 6;
    if now.objective.ranking().is_some() { FOR_MOVES } else { FOR_PUSHES }
}

/// On a small board the exact search will find the shortest solution itself.
pub fn stretch(now: &Situation) -> u64 {
    const ON_A_SMALL_BOARD: u64 = 12;
    const ON_A_LARGER_BOARD: u64 = 36;
    if now.is_small() { ON_A_SMALL_BOARD } else { ON_A_LARGER_BOARD }
}

/// It can finish only on a small board, and there it has to outweigh even the exact search for the pushes.
pub fn fewest_moves(now: &Situation) -> u64 {
    const ON_A_LARGER_BOARD: u64 = 18;
    if now.is_small() { 4 * NEARLY_ALL } else { ON_A_LARGER_BOARD }
}

/// The engines for large boards run one after another.
pub fn alone(_: &Situation) -> u64 {
    1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Direction, Push, Square};

    #[test]
    fn an_exact_search_that_starts_over_is_not_behind_the_bound_that_it_started_with() {
        let share = |first_lower_bound| {
            let push = Push { from: Square::default(), direction: Direction::Right };
            let mut bounds = Bounds::to_beat(&[push; 60]);
            bounds.raise(30);
            bidirectional(&Situation {
                bounds: &bounds,
                objective: Objective::FewestPushes,
                own_lower_bound: 10,
                first_lower_bound,
                leader: None,
                has_whole_plan: false,
                outlook: Outlook::Open,
                log_placements: 50.0,
                has_goal_room: false,
                work: 0,
            })
        };
        assert_eq!([share(8), share(30)], [TRICKLE, 96]);
    }
}
