//! When a difficulty and a what-if map are worked out, and who waits for them.

use super::durations::{BEFORE_ESTIMATES, PATIENCE};
use super::*;
use crate::design::Findings;

fn is_estimate(slice: &Slice) -> bool {
    matches!(slice.goal, Goal::Study(Study::Difficulty))
}

fn solved() -> Host {
    let mut host = Host::with_pack(limits(1), TWO_BOXES);
    host.solve_all();
    host
}

fn hovered(host: &mut Host) -> Findings {
    let id = host.ask_pack(Request::Hover(Position::new(1, 0)));
    host.pass(PATIENCE);
    host.reply(id).findings.unwrap()
}

#[test]
fn a_hover_starts_the_estimate_and_does_not_wait_for_it() {
    let mut host = solved();
    assert_eq!(hovered(&mut host).difficulty, None);
    host.solve_all();
    assert!(hovered(&mut host).difficulty.is_some());
}

#[test]
fn a_level_whose_hint_is_shown_is_estimated_unless_other_work_comes() {
    let mut host = solved();
    let id = host.ask_pack(hints(false));
    host.reply(id);
    assert!(host.slices.is_empty());
    host.pass(BEFORE_ESTIMATES);
    assert!(is_estimate(&host.slices[0]));
    host.open("other", &corridors(1));
    host.run_tasks();
    assert!(host.slices[0].budget.interrupt.is_set());
    host.solve_all();
    assert!(hovered(&mut host).difficulty.is_some());
}

#[test]
fn a_map_is_given_as_far_as_it_has_got_and_is_then_kept() {
    let mut host = solved();
    let map = |wait| Request::WhatIf { level: NamedLevel { line: 1, ..Default::default() }, wait };
    let [soon, whole] = [false, true].map(|wait| host.ask_pack(map(wait)));
    host.pass(PATIENCE);
    assert!(host.reply(soon).is_partial && host.unanswered.contains(&whole));
    host.solve_all();
    let walls = host.reply(whole).findings.unwrap().walls;
    assert!(!walls.is_empty() && walls.iter().all(|wall| wall.is_decided));
    let again = host.ask_pack(map(false));
    assert!(!host.reply(again).is_partial && host.is_at_rest());
}

#[test]
fn an_edit_ends_a_map_and_the_wait_for_it() {
    let mut host = solved();
    let level = NamedLevel { line: 1, ..Default::default() };
    let id = host.ask_pack(Request::WhatIf { level, wait: true });
    host.edit(PACK, None, "");
    host.run_tasks();
    assert!(host.reply(id).is_partial && host.slices[0].budget.interrupt.is_set());
}
