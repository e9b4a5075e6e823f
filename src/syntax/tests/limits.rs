//! Input at and past the limits. The shapes here would take minutes if reading were quadratic.

use super::invariants::pack;
use super::{first, levels, name};
use crate::board::MAX_SIDE;
use crate::syntax::{MAX_DOCUMENT_BYTES, Role, moves, tidy};

fn errors(text: &str) -> Vec<String> {
    let levels = levels(text).into_iter();
    levels
        .flat_map(|level| level.board.err().unwrap_or_default())
        .map(|error| name(&error.kind))
        .collect()
}

#[test]
fn a_side_is_limited_in_every_container() {
    let forms: [fn(usize) -> String; 7] = [
        |side| format!("TBS{}", ".".repeat(side - 3)),
        |side| format!("  TBS{}", ".".repeat(side - 3)),
        |side| format!("T\nB\nS\n{}", ".\n".repeat(side - 3)),
        |side| format!("#.$@{}#|", side - 4),
        |side| format!("#.$@#|{}(#|)", side - 1),
        |side| format!("[\"TBS{}\"]", ".".repeat(side - 3)),
        |side| format!("<Level><L>.$@{}</L></Level>", "#".repeat(side - 3)),
    ];
    for form in forms {
        assert!(first(&form(MAX_SIDE)).board.is_ok(), "{}", form(9));
        assert_eq!(errors(&form(MAX_SIDE + 1)), ["TooLargeSide"], "{}", form(9));
    }
}

#[test]
fn huge_counts_are_refused_without_being_expanded() {
    assert_eq!(errors("#.$@99999999999999999999999#|"), ["TooLargeSide"]);
    assert_eq!(
        errors(&format!("#.$@{}#{}|", "7(".repeat(9999), ")".repeat(9999))),
        ["TooLargeNesting"]
    );
}

#[test]
fn a_document_has_one_budget_for_unwritten_squares() {
    let coded = "2048#|#.$@#|2046(#|)\n\n".repeat(5);
    let padded = format!("{}\n#.$@#\n{}\n", "#".repeat(2048), "#\n".repeat(2046)).repeat(5);
    assert_eq!([errors(&coded), errors(&padded)], [["TooLargeExpansion"]; 2]);
}

#[test]
fn a_huge_document_is_refused_and_left_alone() {
    let text = " ".repeat(MAX_DOCUMENT_BYTES + 1);
    assert_eq!(errors(&text), ["TooLargeDocument"]);
    assert_eq!(tidy(&pack(&text)), Ok(Vec::new()));
}

#[test]
fn repeated_openings_hide_no_level() {
    for opening in [
        "[",
        "[\n",
        "['",
        "[# ",
        "[//",
        "(a",
        "new ",
        "[[\"#\",",
        "[“",
        "\\\"",
        "Comment:\n",
        "; ",
        "1 2\n",
        "{a:",
        "'[",
        "\"###\",[",
        "Solution\nl\n",
        "Title: A\n\n",
        "#@#\nx##\n",
    ] {
        let text = format!("Title: Rubble\n{}\nThe end\n\nT.BS\n", opening.repeat(100_000));
        assert!(levels(&text).last().is_some_and(|level| level.board.is_ok()), "{opening}");
    }
}

#[test]
fn an_unclosed_string_is_read_once() {
    assert_eq!(errors(&format!("[\"TBS\", {}", "\\\"".repeat(500_000))), ["ListExpects"]);
}

#[test]
fn many_levels_are_all_read() {
    assert_eq!(errors(&"TB?S\n\n".repeat(50_000)).len(), 50_000);
    assert_eq!(levels(&"[\"TBS\"],".repeat(50_000)).len(), 50_000);
}

#[test]
fn a_long_solution_is_read() {
    let text = format!("TBS\nSolution: {}", "lr".repeat(500_000));
    let stored = first(&text).notes(Role::Solution).next().unwrap().value.clone();
    assert_eq!(
        moves::directions(&text, stored).filter(|(_, step)| step.is_ok()).count(),
        1_000_000
    );
}

#[test]
fn xml_that_is_never_closed_is_read_once() {
    assert_eq!(errors(&"<Level><L><!--".repeat(100_000)).len(), 100_000);
}

#[test]
fn every_wrong_character_is_reported_and_only_once() {
    let errors = |text: &str| first(text).board.unwrap_err().len();
    assert_eq!(errors(&format!("SBT{0}\n...{0}", "。".repeat(1500))), 3000);
    assert_eq!(errors("1005#|#$.@500(@@)#|1005#"), 2);
}
