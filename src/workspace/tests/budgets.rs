//! Who gets the time, the threads and the memory.

use super::*;
use crate::ide::Aid;
use crate::solver::Verdict;

fn total(host: &Host) -> Duration {
    host.time_spent(|_, _| true)
}

/// The width of one of the `corridors`.
fn width_of(level: usize) -> usize {
    5 + level
}

#[test]
fn a_documents_levels_share_three_time_limits_and_then_rest() {
    let mut host = Host::with_pack(limits(1), &corridors(30));
    assert_eq!(host.levels_to_go, 30);
    host.solve_nothing();
    assert_eq!(total(&host), 3 * LIMIT);
    for level in 0..30 {
        let given = host.time_spent(|_, width| width == width_of(level));
        assert!((100..400).contains(&given.as_millis()), "{given:?}");
    }
    assert!(labels(&host.pack()).iter().all(|label| label.starts_with('≥')));
}

#[test]
fn the_search_for_stuck_boxes_is_within_that_budget_and_goes_on_at_a_hover() {
    let frozen = |width| format!("S.BB.TT{0}\n..BB.TT{0}\n\n", ".".repeat(width));
    let mut host = Host::with_pack(limits(1), &(0..20).map(frozen).collect::<String>());
    host.solve_nothing();
    assert_eq!(host.time_spent(|goal, _| matches!(goal, Goal::StuckBoxes)), 3 * LIMIT);
    assert_eq!(total(&host), 3 * LIMIT);

    host.ask_pack(Request::Hover(Position::default()));
    host.solve_all();
    let pack = host.pack();
    assert!(pack.puzzles().map(|puzzle| puzzle.lacks_stuck_boxes()).take(2).eq([false, true]));
}

#[test]
fn a_focused_level_gets_the_full_limit_once_and_again_when_that_is_raised() {
    let mut host = Host::with_pack(limits(1), &corridors(30));
    let mut time_after_a_hover = |time| {
        host.configure(Limits { time, ..limits(1) });
        host.ask_pack(hover_on(14));
        host.solve_nothing();
        host.time_spent(|_, width| width == width_of(7))
    };
    assert_eq!([LIMIT, LIMIT, 2 * LIMIT].map(&mut time_after_a_hover), [LIMIT, LIMIT, 3 * LIMIT]);
}

#[test]
fn a_focused_level_interrupts_the_others_and_takes_every_thread() {
    let mut host = Host::with_pack(limits(2), &corridors(3));
    assert!(host.slices.iter().map(|slice| slice.budget.memory).eq([32 * MIB; 2]));
    host.ask_pack(hover_on(4));
    while host.slices[0].budget.interrupt.is_set() {
        host.make_up_slice(0, Some(Stop::Paused));
    }
    let [focused] = &host.slices[..] else { panic!("it runs alone") };
    assert_eq!((focused.puzzle.board().width(), focused.budget.threads), (width_of(2), 2));
}

#[test]
fn a_search_whose_level_is_gone_is_interrupted_and_dropped() {
    let mut host = Host::with_pack(limits(1), &corridors(2));
    host.edit(PACK, None, "SBT");
    host.run_tasks();
    assert!(host.slices[0].budget.interrupt.is_set());
    host.solve_nothing();
    assert_eq!(host.searched.len(), 1);
}

#[test]
fn a_level_is_searched_while_any_document_has_it() {
    let mut host = Host::with_pack(limits(1), TWO_BOXES);
    host.open("copy", TWO_BOXES);
    host.run_tasks();
    host.close("copy");
    host.solve_all();
    assert_eq!(labels(&host.pack()), ["7 pushes"]);
}

#[test]
fn a_search_that_is_out_of_memory_rests_once_no_other_holds_any() {
    let mut host = Host::with_pack(limits(1), &corridors(2));
    host.ask_pack(hover_on(2));
    host.make_up_slice(0, Some(Stop::Paused));
    for goes_on in [true, false] {
        host.make_up_slice(0, Some(Stop::OutOfMemory));
        assert_eq!(labels(&host.pack())[1].contains("solving"), goes_on);
    }
    assert!(host.slices[0].starts_afresh(), "the other search has made room");
}

#[test]
fn moves_come_after_all_pushes_and_share_their_time_limit() {
    let mut host = Host::with_pack(limits(1), &format!("{TWO_BOXES}\nTBSB.T"));
    host.until_rest(|host| match host.slices[0].goal {
        Goal::Pushes => host.run_slice(0, None),
        _ => host.make_up_slice(0, Some(Stop::Paused)),
    });
    let are_pushes = host.searched.iter().map(|(goal, ..)| matches!(goal, Goal::Pushes));
    assert!(are_pushes.take(3).eq([true, true, false]));
    assert_eq!(total(&host), 2 * LIMIT);
}

#[test]
fn trials_take_their_time_from_the_queue() {
    let mut host = Host::with_pack(limits(2), &format!("{TWO_BOXES}\n{CROWDED_ROW}"));
    host.solve_all();
    let harder = Request::Aid(Aid::Harder, Range::default());
    for (request, allowed) in [(harder, LIMIT / 2), (actions_on(5), durations::REPAIR_TIME)] {
        host.searched.clear();
        let id = host.ask_pack(request);
        // The first slice takes the first looks, and no search after that finds anything.
        host.run_slice(0, None);
        host.solve_nothing();
        assert_eq!(host.time_spent(|goal, _| goal.has_findings()), allowed);
        assert!(host.reply(id).findings.unwrap().undecided > 0);
    }
}

#[test]
fn repairs_are_kept_until_the_limits_are_raised() {
    let no_time = Limits { time: Duration::ZERO, ..limits(1) };
    let mut host = Host::with_pack(no_time, "########\n#SB.#.T#\n#.B.T#.#\n#...####\n########");
    let mut repairs_and_slices = |limits| {
        host.configure(limits);
        host.solve_all();
        host.searched.clear();
        let id = host.ask_pack(actions_on(1));
        host.solve_all();
        (!host.reply(id).findings.unwrap().proposals.is_empty(), !host.searched.is_empty())
    };
    let outcomes = [no_time, limits(1), limits(1)].map(&mut repairs_and_slices);
    assert_eq!(outcomes, [(false, true), (true, true), (true, false)]);
}

#[test]
fn a_level_that_was_given_up_gets_another_go_when_a_better_solution_is_stored() {
    let mut host = Host::with_pack(limits(1), "");
    let mut is_searched_with = |notes| {
        host.edit(PACK, None, &format!("{TWO_BOXES}{notes}"));
        host.solve_nothing();
        host.searched.drain(..).count() > 0
    };
    let notes = ["", "Solution: RRlDldRRRR", "Solution: udRRlDldRRRR"];
    assert_eq!(notes.map(&mut is_searched_with), [true, true, false]);
}

#[test]
fn a_refuted_bound_is_withdrawn_and_the_level_is_searched_no_more() {
    let mut host = Host::with_pack(limits(1), TWO_BOXES);
    host.slices[0].puzzle.learn(Verdict::Undecided { lower_bound: 99 }.into());
    host.solve_all();
    let label = labels(&host.pack()).concat();
    assert!(label.contains('–') && !label.contains("99"), "{label}");
    host.ask_pack(Request::Hover(Position::new(1, 0)));
    assert!(host.slices.iter().all(|slice| matches!(slice.goal, Goal::Study(Study::Difficulty))));
}

#[test]
fn a_panic_in_a_search_costs_only_that_verdict() {
    let mut host = Host::with_pack(limits(1), &corridors(2));
    host.make_up_slice(0, None);
    host.solve_all();
    assert_eq!(labels(&host.pack()), ["≥ 2 pushes", "3 pushes"]);
}
