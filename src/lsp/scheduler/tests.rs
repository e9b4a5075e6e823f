use std::sync::Arc;
use std::time::Duration;

use super::Scheduler;
use super::job::Claim;
use super::queue::{Queue, Slice, SliceEnd};
use crate::board::naive::board;
use crate::ide::{Progress, Puzzle, Puzzles};
use crate::lsp::puzzle_inbox::Inbox;
use crate::solver::Objective::{self, FewestPushes};
use crate::solver::{Limits, MIB, Pool, Search, Task, Verdict};

const MILLISECOND: Duration = Duration::from_millis(1);

fn limits(threads: usize) -> Limits {
    Limits { time: 2000 * MILLISECOND, memory: 64 * MIB, threads }
}

/// Puzzles that differ in the length of their corridor.
fn puzzles(count: usize) -> Vec<Arc<Puzzle>> {
    let corridor = |length| board(&format!("TBSB{}T", ".".repeat(length)));
    (0..count).map(|length| Puzzles::default().get(&corridor(length))).collect()
}

fn sharing(puzzles: &[Arc<Puzzle>], limits: Limits) -> Queue {
    let (mut queue, claim) = (Queue::new(limits), Claim::shared());
    puzzles.iter().for_each(|puzzle| queue.add(puzzle, claim.clone()));
    queue
}

/// Hands a slice back as if it had used its time and decided nothing.
fn spend(queue: &mut Queue, slice: Slice) {
    queue.finish(slice.id, slice.time, SliceEnd::Paused(Search::new(Task::new(&slice.facts))));
}

/// The time that each puzzle gets until the queue rests.
fn time_given(queue: &mut Queue, puzzles: &[Arc<Puzzle>]) -> Vec<Duration> {
    let mut given = vec![Duration::ZERO; puzzles.len()];
    while let Some(slice) = queue.next_slice() {
        given[puzzles.iter().position(|puzzle| puzzle.board() == slice.facts.board()).unwrap()] +=
            slice.time;
        spend(queue, slice);
    }
    given
}

#[test]
fn a_documents_levels_share_three_time_limits_and_then_rest() {
    let puzzles = puzzles(30);
    let given = time_given(&mut sharing(&puzzles, limits(1)), &puzzles);
    assert_eq!(given.iter().sum::<Duration>(), 3 * limits(1).time);
    assert!(given.iter().all(|time| (100..400).contains(&time.as_millis())), "{given:?}");
    assert!(puzzles.iter().all(|puzzle| puzzle.progress().is_at_rest()));
}

#[test]
fn a_focused_level_gets_the_full_limit_once() {
    let puzzles = puzzles(30);
    let mut queue = sharing(&puzzles, limits(1));
    queue.add(&puzzles[7], Claim::focused());
    assert_eq!(time_given(&mut queue, &puzzles)[7], limits(1).time);

    queue.add(&puzzles[7], Claim::focused());
    assert!(queue.next_slice().is_none());
    queue.limits.time *= 2;
    queue.add(&puzzles[7], Claim::focused());
    assert!(queue.next_slice().is_some());
}

#[test]
fn a_focused_level_interrupts_the_others_and_takes_every_thread() {
    let puzzles = puzzles(3);
    let mut queue = sharing(&puzzles, limits(2));
    let running: Vec<Slice> = std::iter::from_fn(|| queue.next_slice()).collect();
    assert_eq!(running.iter().map(|slice| slice.grant.memory).collect::<Vec<_>>(), [32 * MIB; 2]);

    queue.add(&puzzles[2], Claim::focused());
    assert!(queue.next_slice().is_none());
    for slice in running {
        assert!(slice.grant.interrupt.is_set());
        spend(&mut queue, slice);
    }
    let focused = queue.next_slice().unwrap();
    assert_eq!((focused.facts.board(), focused.grant.threads), (puzzles[2].board(), 2));
    assert!(queue.next_slice().is_none());
}

#[test]
fn a_search_whose_board_is_gone_is_interrupted_and_dropped() {
    let puzzles = puzzles(2);
    let mut queue = sharing(&puzzles, limits(1));
    let slice = queue.next_slice().unwrap();
    drop(puzzles);
    assert!(slice.grant.interrupt.is_set());
    spend(&mut queue, slice);
    assert!(queue.next_slice().is_none());
    assert_eq!(queue.len(), 0);
}

#[test]
fn a_search_that_is_out_of_memory_rests_once_no_other_holds_any() {
    let puzzles = puzzles(2);
    let mut queue = sharing(&puzzles, limits(1));
    let other = queue.next_slice().unwrap();
    spend(&mut queue, other);
    queue.add(&puzzles[1], Claim::focused());
    for goes_on in [true, false] {
        let slice = queue.next_slice().unwrap();
        queue.finish(
            slice.id,
            MILLISECOND,
            SliceEnd::OutOfMemory(Search::new(Task::new(&slice.facts))),
        );
        assert_eq!(puzzles[1].progress().is_solving(), goes_on);
    }
    assert!(queue.next_slice().unwrap().search.is_none(), "the other search starts over");
}

/// Hands a slice back with its objective met.
fn answer(queue: &mut Queue, slice: Slice) {
    let task = Task { objective: slice.objective, ..Task::new(&slice.facts) };
    queue.puzzle(slice.id).unwrap().learn(Pool::new(limits(1), 1).solve(task).0);
    queue.finish(slice.id, MILLISECOND, SliceEnd::Answered);
}

#[test]
fn moves_come_after_all_pushes_and_each_search_is_saved() {
    let puzzles = puzzles(2);
    let (mut queue, mut objectives) = (sharing(&puzzles, limits(1)), Vec::new());
    while let Some(slice) = queue.next_slice() {
        objectives.push(slice.objective);
        answer(&mut queue, slice);
    }
    assert_eq!(objectives, [[FewestPushes; 2], [Objective::PUSHES_MOVES; 2]].concat());
    assert_eq!((queue.len(), queue.searched.len()), (0, 4));
    assert!(puzzles.iter().all(|puzzle| puzzle.progress().is_at_rest()));
}

#[test]
fn moves_share_the_time_limit_of_their_pushes_and_yield_to_new_ones() {
    let puzzles = puzzles(2);
    let mut queue = sharing(&puzzles[..1], limits(1));
    let pushes = queue.next_slice().unwrap();
    answer(&mut queue, pushes);
    assert!(!puzzles[0].progress().is_solving() && !puzzles[0].progress().is_at_rest());

    let moves = queue.next_slice().unwrap();
    queue.add(&puzzles[1], Claim::shared());
    assert!(queue.next_slice().is_none() && moves.grant.interrupt.is_set());
    let spent = MILLISECOND + moves.time;
    spend(&mut queue, moves);
    assert_eq!(time_given(&mut queue, &puzzles), [limits(1).time - spent, limits(1).time]);
    assert!(puzzles[0].progress().is_at_rest());
}

async fn solve(scheduler: &Scheduler, puzzles: &[Arc<Puzzle>]) {
    let inbox = Arc::new(Inbox::default());
    inbox.subscribe_to(puzzles);
    scheduler.share(puzzles, FewestPushes);
    for puzzle in puzzles {
        inbox.until(puzzle, Progress::is_at_rest).await;
    }
}

#[tokio::test]
async fn a_refuted_bound_is_withdrawn_and_the_level_is_searched_no_more() {
    let scheduler =
        Scheduler::new(Limits { time: Duration::from_secs(3600), ..limits(1) }, Arc::default());
    // Its first look says 5 pushes, since both boxes are nearest to one target.
    let puzzles = [Puzzles::default().get(&board("...... SB.T.. .B.... .....T"))];
    puzzles[0].learn(Verdict::Undecided { lower_bound: 99 }.into());
    solve(&scheduler, &puzzles).await;
    assert_eq!(puzzles[0].progress().to_string(), "5–7 pushes");
    assert!(!scheduler.focus(&puzzles[0], FewestPushes));
}

#[test]
fn a_level_whose_proofs_contradict_each_other_is_not_queued() {
    let puzzles = puzzles(1);
    let solution = Pool::new(limits(1), 1).solve(Task::new(&puzzles[0].facts)).0;
    puzzles[0].learn(Verdict::Undecided { lower_bound: 99 }.into());
    puzzles[0].learn(solution);
    assert_eq!(sharing(&puzzles, limits(1)).len(), 0);
    assert_eq!(puzzles[0].progress().to_string(), "0–2 pushes");
}

#[tokio::test]
async fn a_panic_in_a_search_costs_only_that_verdict() {
    let scheduler = Scheduler::with_searches(limits(1), Arc::default(), |task| {
        assert_ne!(task.facts.board().width(), 5, "on purpose");
        Search::new(task)
    });
    let puzzles = puzzles(2);
    solve(&scheduler, &puzzles).await;
    let verdicts = puzzles
        .iter()
        .map(|puzzle| (puzzle.progress().meets(FewestPushes), puzzle.progress().is_solving()));
    assert_eq!(verdicts.collect::<Vec<_>>(), [(false, false), (true, false)]);
}
