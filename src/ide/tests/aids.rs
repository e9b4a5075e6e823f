//! Reasons, what-if, trimming and hardening, as the designer sees them.

use super::*;

fn aided(aid: Aid, document: &str) -> String {
    let (analysis, cursor) = open(document);
    let offers = offers_of(aid, analysis.level_at(cursor).unwrap());
    let describe = |action: &Action| {
        let after = apply(analysis.text(), &action.draft.edits);
        let problems: String = open(&after)
            .0
            .diagnostics(None)
            .iter()
            .map(|problem| format!(" [{}]", problem.code.name()))
            .collect();
        format!("{} => {}{problems}", action.title, after.replace('\n', "/"))
    };
    offers.map_or_else(|why| why, |all| all.iter().map(describe).collect::<Vec<_>>().join("\n"))
}

#[test]
fn the_hover_names_the_stuck_boxes() {
    let hover = hover_text(".T.T.B.B.B.\n...S..B..T.\n.T.........").unwrap();
    assert_snapshot!(hover.lines().nth(2).unwrap(), @"No solution: these 3 boxes cannot all be pushed to targets, even on their own; move one of them or give them more room. At fault: row 1, column 6; row 1, column 8; row 1, column 10.");
}

#[test]
fn the_hover_tries_a_wall_on_floor_and_floor_on_a_wall() {
    let what_if = |document| {
        let (analysis, cursor) = open(document);
        let hover = hover(&analysis, cursor).unwrap();
        let changed = Puzzles::default().get(&hover.what_if()?);
        solve(&changed);
        let text = hover.text(Some(&changed), None, Markup::Plain);
        text.lines().find(|line| line.starts_with(['W', 'F'])).map(str::to_owned)
    };
    assert_eq!(what_if("TBSB‸.T").unwrap(), "Wall here: unsolvable");
    assert_eq!(what_if("TBSB‸#T").unwrap(), "Floor here: 3 pushes");
    assert_eq!(what_if("TBS‸B.T"), None);
}

#[test]
fn a_repair_may_move_a_box_or_the_player() {
    assert_snapshot!(menu("T.SB..", &["Move"]), @"
    Move the target from row 1, column 1 to row 1, column 5: 1 push => ..SBT.
    Move the box from row 1, column 4 to row 1, column 2: 1 push => TBS...
    Move the player to row 1, column 5: 3 pushes => T..BS.
    ");
    assert_snapshot!(menu("T.BB.T\n..S...", &["Move"]), @"Move the box from row 1, column 3 to row 1, column 2: 3 pushes => TB.B.T/..S...");
}

#[test]
fn trimming_spares_the_floor_of_stored_games() {
    assert_snapshot!(aided(Aid::Trim, ".....\nSB.T.\n.....\nPushes: 2"), @"Wall in 11 spare squares: still 2 pushes => #####/SB.T#/#####/Pushes: 2");
    assert_snapshot!(aided(Aid::Trim, ".....\nSB.T.\n.....\nSolution: udRR\nSaveGame: drr"), @"Wall in 7 spare squares: still 2 pushes => .####/SB.T#/...##/Solution: udRR/SaveGame: drr");
}

#[test]
fn hardening_updates_the_count_and_leaves_the_solutions() {
    assert_snapshot!(aided(Aid::Harder, ".....\nSB.T.\n.....\n....."), @"
    Move the target from row 2, column 4 to row 4, column 5: 5 pushes · Difficulty 4 (estimated) => ...../SB.../...../....T
    Add a wall (row 2, column 3): 4 pushes · Difficulty 6 (estimated) => ...../SB#T./...../.....
    Move the box from row 2, column 2 to row 3, column 2: 3 pushes · Difficulty 4 (estimated) => ...../S..T./.B.../.....
    ");
    assert_snapshot!(aided(Aid::Harder, "Title: A\nSB.T.\nPushes: 2\nSolution: RR\n\nSBT\n"), @"Move the target from row 1, column 4 to row 1, column 5: 3 pushes · Difficulty 0 (estimated) => Title: A/SB..T/Pushes: 3/Solution: RR//SBT/ [bad-solution]");
}

#[test]
fn an_aid_keeps_to_the_rectangle_or_the_lines_that_are_selected() {
    let trimmed = |document: &str| {
        let text = document.replace('/', "\n");
        let span = text.find('[').unwrap()..text.find(']').unwrap() - 1;
        let selection = Selection { span, overshoot: 0 };
        let (analysis, _) = open(&text.replace(['[', ']'], ""));
        let level = analysis.level(1);
        let findings =
            all_findings(Aid::Trim.trials(level, &selection, &Default::default()).unwrap());
        let offer = Aid::Trim.offers(level, &findings).unwrap().remove(0);
        let after = apply(analysis.text(), &offer.draft.edits);
        assert_eq!(offer.preview.unwrap(), after.lines().collect::<Vec<_>>());
        after.replace('\n', "/")
    };
    assert_eq!(trimmed("SBT../.[..../...]../....."), "SBT../.##../.##../.....");
    assert_eq!(trimmed("SBT../...[../.]..../....."), "SBT../.##../.##../.....");
    assert_eq!(trimmed("SBT../[...../]...../....."), "SBT../#####/...../.....");
    assert_eq!(trimmed("SBT../....[./]....."), "SBT../....#/.....");
    assert_eq!(trimmed("SBT../.[.].../....."), "SBT##/#####/#####");
}

#[test]
fn the_hover_names_the_boxes_that_never_have_to_move() {
    let idle = |document| {
        let hover = hover_text(document).unwrap();
        hover.lines().find(|line| line.contains("never")).map(str::to_owned)
    };
    assert_eq!(idle("SBT\n.*.").unwrap(), "The box at row 2, column 2 never has to move.");
    assert!(idle("SBT\n.**").unwrap().starts_with("2 boxes never have to move: row 2, column 2; "));
    assert_eq!(idle("SBT"), None);
}

#[test]
fn an_aid_needs_a_proved_count() {
    assert_eq!(aided(Aid::Harder, "SB#T"), "the level is unsolvable; repair it first");
    assert_eq!(aided(Aid::Trim, "SB.."), "the level has an error; mend it first");
}
