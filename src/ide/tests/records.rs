//! Recording counts and solutions, and storing a game.

use super::*;

#[test]
fn records_are_added_updated_or_left_alone() {
    let offered = |text| menu(text, &["Record", "Update", "Replace"]);
    assert_snapshot!(offered("SB.T\n"), @"
    Record 'Pushes: 2' => SB.T/Pushes: 2/
    Record the solution: 2 pushes => SB.T/Solution: RR/
    ");
    assert_snapshot!(offered("SB.T\nPushes: 9\nSolution: RL\n"), @"
    Replace the stored solution with the solver's: 2 pushes => SB.T/Pushes: 9/Solution: RR/
    Update to 'Pushes: 2' => SB.T/Pushes: 2/Solution: RL/
    Record the solution: 2 pushes => SB.T/Pushes: 9/Solution: RL/Solution by soko: RR/
    ");
    assert_snapshot!(offered("SB.T\nPushes: 2 or 3\nPushes: 9\nSolution: RlrR\n"), @"
    Record the solution: 2 pushes => SB.T/Pushes: 2 or 3/Pushes: 9/Solution: RlrR/Solution by soko: RR/
    Replace the stored solution with the solver's: 2 pushes => SB.T/Pushes: 2 or 3/Pushes: 9/Solution: RR/
    ");
    assert_eq!(offered("SB.T\nPushes: 2\nBest Solution 2/2\nRR\n"), "");
}

#[test]
fn a_stored_game_is_added_after_the_others_and_their_notes() {
    let (analysis, _) = open("SB.T\nSolution: RlrR\nSolver: Ann");
    let edits = store_solution(analysis.level_at(0).unwrap(), "rr").unwrap().edits;
    assert_eq!(apply(analysis.text(), &edits), "SB.T\nSolution: RlrR\nSolver: Ann\nSolution: RR");
}

#[test]
fn a_game_without_moves_is_not_stored() {
    let (analysis, _) = open("S.*\nSolution: r");
    assert!(store_solution(analysis.level_at(0).unwrap(), "").is_err());
}

#[test]
fn recording_a_whole_document_accounts_for_every_level() {
    let recorded = |analysis: &Analysis| {
        let crate::ide::Recording { edits, report, .. } = record_all(analysis);
        (apply(analysis.text(), &edits), report.to_string())
    };
    let text = "SB.T\n\nSX.T\n\nSB#T\n\nTBS\nPushes: few\n\nT#BS\n\nSBT.\nPushes: 1\nSolution: R\n";
    let (once, report) = recorded(&open(text).0);
    assert_snapshot!(once.replace('\n', "/"), @"SB.T/Pushes: 2/Solution: RR//SX.T//SB#T//TBS/Pushes: few/Solution: L//T#BS//SBT./Pushes: 1/Solution: R/");
    assert_snapshot!(report, @"Recorded 2 of 6 levels. 1 was up to date. Nothing is recorded for level 2, since the level has an error of form. Nothing is recorded for level 3 and 1 more, since there is no solution. No count is recorded for level 4, since 'Pushes:' holds more than a number.");
    assert_eq!(recorded(&open(&once).0).0, once);

    let unsolved = Analysis::new("SB.T".into(), Dialect::default(), None, &Puzzles::default()).0;
    assert_snapshot!(recorded(&unsolved).1, @"Recorded 0 of 1 level. Nothing is recorded for level 1, since no solution has been found in the time so far; try again later, or use 'soko solve --write'.");
}
