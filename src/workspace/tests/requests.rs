//! When replies, diagnostics and refreshes come.

use super::durations::{EDIT_PATIENCE, PATIENCE, REFRESH_GATHERING, TYPING_PAUSE};
use super::*;
use crate::ide::Aid;

fn codes(host: &mut Host) -> Option<Vec<&'static str>> {
    host.run_tasks();
    let (_, found) = host.published.remove(PACK)?;
    Some(found.iter().map(|found| found.code.name()).collect())
}

#[test]
fn a_document_is_not_read_before_its_project_is_known() {
    let mut host = Host::new(limits(1));
    host.send(Event::Opened { uri: PACK.into(), version: 0, text: "SBT".to_owned() });
    assert!(host.is_at_rest());
}

#[test]
fn a_hint_waits_a_moment_for_a_new_level_and_is_refreshed_once_it_changes() {
    let mut host = Host::with_pack(limits(1), TWO_BOXES);
    let first = host.ask_pack(hints(false));
    host.pass(PATIENCE - MILLISECOND);
    assert!(host.unanswered.contains(&first));
    host.pass(MILLISECOND);
    assert_eq!(labels(&host.reply(first).snapshot), ["≥ 5 pushes, solving…"]);
    host.ask_pack(hints(false));
    assert!(host.unanswered.is_empty(), "the level is no longer new");

    host.pass(10 * REFRESH_GATHERING);
    assert_eq!(host.refreshes, 0);
    host.solve_all();
    assert_eq!(host.refreshes, 1);
}

#[test]
fn an_editor_that_cannot_refresh_gets_its_hints_when_the_search_ends_or_at_the_next_edit() {
    for ends_the_wait in [Host::solve_nothing, |host: &mut Host| host.edit(PACK, None, "")] {
        let mut host = Host::with_pack(limits(1), TWO_BOXES);
        let id = host.ask_pack(hints(true));
        host.pass(Duration::from_secs(3600));
        assert!(host.unanswered.contains(&id));
        ends_the_wait(&mut host);
        assert!(host.unanswered.is_empty());
    }
}

#[test]
fn diagnostics_wait_a_moment_for_their_verdicts_and_follow_them() {
    let mut host = Host::with_pack(limits(1), &format!("{TWO_BOXES}Pushes: 6\n"));
    assert_eq!(codes(&mut host), None);
    host.pass(EDIT_PATIENCE);
    assert_eq!(codes(&mut host), Some(vec![]));
    host.solve_all();
    assert_eq!(codes(&mut host), Some(vec!["pushes-mismatch"]));
}

#[test]
fn what_a_typed_board_lacks_is_marked_only_after_a_pause() {
    let mut host = Host::with_pack(limits(1), "#####\n#SB.");
    let end = Position::new(1, 4);
    host.edit(PACK, Some(Range { start: end, end }), "#");
    assert_eq!(codes(&mut host), Some(vec![]));
    host.pass(TYPING_PAUSE - MILLISECOND);
    assert_eq!(codes(&mut host), None);
    host.pass(MILLISECOND);
    assert_eq!(codes(&mut host), Some(vec!["missing-target"]));
}

#[test]
fn an_edit_is_answered_while_every_thread_searches() {
    let mut host = Host::with_pack(limits(1), &corridors(2));
    host.open("other", "SB.T");
    host.edit("other", None, "SB..T");
    let id = host.ask("other", hints(false));
    host.run_tasks();
    assert_eq!(labels(&host.reply(id).snapshot), ["3 pushes"]);
}

#[test]
fn a_keystroke_wakes_no_other_document() {
    let mut host = Host::with_pack(limits(1), "SB.T");
    host.open("other", "SB..T");
    host.solve_all();
    host.edit("other", None, "SB.#T");
    let mut tasks = 0;
    while !host.is_at_rest() {
        host.run_task(0);
        tasks += 1;
    }
    assert_eq!(tasks, 3, "it is read, looked at and checked");
}

#[test]
fn a_played_position_waits_until_the_next_takes_its_search() {
    let mut host = Host::with_pack(limits(1), TWO_BOXES);
    let first = host.ask_pack(play("", true));
    host.ask_pack(play("u", true));
    assert!(host.unanswered.contains(&first), "a walk leaves the same puzzle");
    let last = host.ask_pack(play("r", true));
    assert!(host.unanswered.iter().eq([&last]));
    host.solve_all();
    assert_eq!(host.reply(last).subject.puzzle.unwrap().progress().to_string(), "6 pushes");
}

#[test]
fn a_hovers_changed_board_is_searched_until_the_next_edit() {
    for is_edited in [false, true] {
        let mut host = Host::with_pack(limits(1), "......\n.SB.T.\n..B.T.\n......\n");
        let id = host.ask_pack(Request::Hover(Position::new(1, 3)));
        host.pass(PATIENCE);
        let changed = host.reply(id).subject.what_if.unwrap();
        if is_edited {
            host.edit(PACK, None, "");
        }
        host.solve_all();
        assert_eq!(changed.progress().to_string() == "6 pushes", !is_edited);
    }
}

#[test]
fn an_aid_stops_when_its_text_changes_or_it_is_cancelled() {
    for is_cancelled in [false, true] {
        let mut host = Host::with_pack(limits(1), TWO_BOXES);
        host.solve_all();
        let id = host.ask_pack(Request::Aid(Aid::Trim, Range::default()));
        if is_cancelled {
            host.cancel(id)
        } else {
            host.edit(PACK, None, TWO_BOXES)
        }
        assert!(host.slices[0].budget.interrupt.is_set());
        host.solve_nothing();
        let error = host.replies.remove(&id).and_then(Result::err);
        assert_eq!(error, (!is_cancelled).then_some(RequestError::TextChanged));
    }
}
