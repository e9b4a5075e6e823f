//! Each test is a picture of a level and the findings marked on it.

use std::sync::Arc;

use insta::assert_snapshot;

use super::*;
use crate::solver::{BoardFacts, Limits, Pool, Verdict};
use crate::syntax::{Dialect, Pack, Span};

/// Each finding of the first level: its line with the span in brackets, and its message.
fn report(document: &str) -> String {
    let pack = Pack::new(document.to_owned(), Dialect::default());
    let examination = Examination::new(&pack, 0, None, &Pool::new(Limits::default(), 1));
    let text = pack.text();
    let marked = |span: &Span| {
        let before = text[..span.start].rsplit('\n').next().unwrap();
        let after = text[span.end..].split('\n').next().unwrap();
        format!("{before}[{}]{after}", &text[span.clone()])
    };
    let mut report = Report::new(Audience::Batch);
    let lines = examination.add_to(&mut report, &pack).flat_map(|found| {
        let related = found
            .related
            .iter()
            .map(|other| format!("  {} {}", marked(&other.span), other.message));
        let finding = format!("{} {}: {}", marked(&found.span), found.code.name(), found.message);
        [finding].into_iter().chain(related).collect::<Vec<_>>()
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_good_level_has_no_findings() {
    assert_eq!(report("#####\n#SBT#\n#####\nPushes: 1\nSolution: R\n"), "");
}

#[test]
fn errors_of_form() {
    assert_snapshot!(report("......\n.SBx.T\n..。...\n.\u{200b}....\n......").replace('\u{200b}', "?"), @"
    .SB[x].T unknown-tile: 'x' is no tile in S/B/T notation; use '#' wall, '.' floor, 'S' player, 'B' box, 'T' target
    ..[。]... unknown-tile: '。' (U+3002) is no tile in S/B/T notation; write '.' for the floor
    .[?].... unknown-tile: U+200B is no tile in S/B/T notation; use '#' wall, '.' floor, 'S' player, 'B' box, 'T' target
    ");
    assert_snapshot!(report("#####\n#SBT#\n####\n#####"), @"[####] ragged-row: this row has 4 tiles but the board is 5 wide; add 1");
    assert_snapshot!(report("####\n#..#\n####"), @"
    [####] missing-player: this level has no player; add one with 'S'
    [####] missing-box: this level has no box; add one with 'B'
    [####] missing-target: this level has no target; add one with 'T'
    ");
    assert_snapshot!(report("#######\n#@$$.@#\n#######"), @"
    [#######] count-mismatch: this level has 2 boxes but 1 target; add or remove some until they match
    #@$$.[@]# extra-player: a level has one player (Multiban is not supported); remove this one, or put a blank line between two levels
      #[@]$$.@# the first player
    ");
}

#[test]
fn one_box_is_blamed_on_the_box() {
    assert_snapshot!(report("B...\n.S.T"), @"
    [B]... unsolvable: no solution: no series of pushes takes a box from this square to the target; move one of them or remove a wall
      .S.[T] the target
    ");
    assert_snapshot!(report("SB.#T"), @"
    S[B].#T unsolvable: no solution: the target is shut off from this box and the player; open a way to it or move it
      SB.#[T] the target
    ");
    assert_snapshot!(report("S#.B.T"), @"
    S#.[B].T unsolvable: no solution: the player can never get to this box; open a way to it or move it
      [S]#.B.T the player
    ");
    assert_snapshot!(report(".BS.T"), @"
    .[B]S.T unsolvable: no solution: the player cannot get behind this box to push it to a target; open a way round it or move the player
      .B[S].T the player
      .BS.[T] the target
    ");
}

#[test]
fn many_boxes_are_blamed_on_the_tile_at_fault() {
    assert_snapshot!(report("B....\n.SB.T\n....T"), @"[B].... unsolvable: no solution: no series of pushes takes a box from this square to any target; move the box or remove a wall");
    assert_snapshot!(report("T.BB.T\n..S...\n......"), @"
    T.[B]B.T unsolvable: no solution: this box is off target, and it and its neighbours freeze each other; move one of them
      T.B[B].T frozen with it
    ");
    assert_snapshot!(report(".......\n.B.B.T.\n.S....#\n....#.T"), @"....#.[T] unsolvable: no solution: no box can be pushed to this target; move it or remove a wall");
    assert_snapshot!(report("SB.B.TT"), @"
    S[B].B.TT unsolvable: no solution: these 2 boxes cannot all be pushed to targets, even on their own; move one of them or give them more room
      SB.[B].TT stuck with it
    ");
}

#[test]
fn an_open_wall_is_marked_at_its_gap() {
    assert_snapshot!(report("  #####\n### $.#\n#@  ###\n#   -\n#####"), @"#   [-] open-wall: the player can get out through this gap, and other Sokoban programs may refuse the level; close it with a wall");
    assert_snapshot!(report("#########\n#-#@$.--#\n###--####\n--#--#---\n--#-##---\n---------\n-----###-"), @"--#[-]##--- open-wall: the player can get out through this gap, and other Sokoban programs may refuse the level; close it with a wall");
}

#[test]
fn records_are_checked() {
    assert_snapshot!(report("SB..T\nPushes: 2"), @"Pushes: [2] pushes-mismatch: 'Pushes:' says 2, but it takes 3 pushes; mend the level or update the count");
    assert_snapshot!(report("SB..T\nPushes: 4"), @"Pushes: [4] pushes-mismatch: 'Pushes:' says 4, but it can be solved in 3 pushes; mend the level or update the count");
    assert_snapshot!(report("SB..T\nPushes: three"), @"Pushes: [three] pushes-mismatch: 'Pushes:' takes a whole number, the fewest pushes that solve the level");
    assert_snapshot!(report("SB..T\nSolution: RuR"), @"Solution: R[u]R bad-solution: move 2 of the solution walks into a wall; mend it or the level, or use the 'Replace' fix or 'soko solve --write --replace'");
    assert_snapshot!(report("SB..T\nSolution: 5R"), @"Solution: 5[R] bad-solution: move 4 of the solution pushes a box into a wall; mend it or the level, or use the 'Replace' fix or 'soko solve --write --replace'");
    assert_snapshot!(report("SB..T\nSolution: rr"), @"Solution: r[r] bad-solution: the solution ends with 1 box off target; mend it or the level, or use the 'Replace' fix or 'soko solve --write --replace'");
    assert_snapshot!(report("S.*..\nPushes: 0"), @"[S.*..] already-solved: every box starts on a target, so the level takes 0 pushes");
}

#[test]
fn notes_that_may_not_say_what_was_meant_are_warned_of() {
    assert_snapshot!(report("SBT\nSolution: right"), @"Solution: [right] unread-solution: this solution is not checked, since it is not moves; write it with l, u, r and d, or give the note another key");
    assert_snapshot!(report("Title: A\n\nSBT\n\nTitle: B\n\nSB.T\n\nTitle: C"), @"Title: [B] unclear-title: the titles from here on could as well belong to the boards above them as to those below; let each 'Title:' touch its own board and no other, and name the pack with 'Collection:'");
}

/// The code and the marked text of each finding, while the level has only a lower bound.
fn while_undecided(text: &str, lower_bound: usize, audience: Audience) -> Vec<(Code, &str)> {
    let (level, _) = Pack::new(text.to_owned(), Dialect::default()).level(0);
    let facts = Arc::new(BoardFacts::new(level.board.clone().unwrap()));
    let checked = CheckedLevel::new(text, level, Some(facts), None);
    let findings = checked.findings(Some(&Verdict::Undecided { lower_bound }.into()), audience);
    findings.into_iter().map(|found| (found.code, &text[found.span])).collect()
}

#[test]
fn a_recorded_count_within_the_bounds_is_not_proved_wrong() {
    let findings = |bound| while_undecided("SB..T\nPushes: 3", bound, Audience::Editor).len();
    assert_eq!([2, 3, 4].map(findings), [0, 0, 1]);
}

#[test]
fn the_shortest_stored_solution_that_replays_refutes_a_greater_count() {
    let text = "SB..T\nPushes: 4, by hand\nSolution: R\nSolution: RRR\nSolution: RR";
    assert_eq!(
        while_undecided(text, 1, Audience::Batch),
        [(Code::BadSolution, "R"), (Code::BadSolution, "R"), (Code::PushesMismatch, "4")]
    );
    let true_count = text.replace('4', "3");
    assert_eq!(while_undecided(&true_count, 3, Audience::Batch), [(Code::BadSolution, "R"); 2]);
}

#[test]
fn a_batch_is_told_of_a_count_that_is_neither_proved_nor_refuted() {
    let text = "SB..T\nPushes: 3\nSolution: RRR";
    assert_eq!(while_undecided(text, 2, Audience::Batch), [(Code::Undecided, "3")]);
    assert_eq!(while_undecided(text, 2, Audience::Editor), []);
    assert_eq!(
        while_undecided("SB..T\nPushes: 3", 2, Audience::Batch),
        [(Code::Undecided, "SB..T")]
    );
}

#[test]
fn a_second_count_is_checked_unless_it_is_that_of_the_game_above() {
    let level = "....\nSB.T\n....\nPushes: 2";
    assert!(report(&format!("{level}\nPushes: 4")).starts_with("Pushes: [4] pushes-mismatch"));
    assert_eq!(report(&format!("{level}\nSolution: RurrdLulldRR\nMoves: 12\nPushes: 4")), "");
    assert_eq!(report(&format!("{level}\nSnapshot: R\nPushes: 1")), "");
    assert!(report(&format!("{level}\nSnapshot: R\nPushes: 3")).starts_with("Pushes: [3]"));
}

#[test]
fn only_a_batch_is_told_that_a_level_is_undecided() {
    assert_eq!(while_undecided("SB..T", 1, Audience::Batch), [(Code::Undecided, "SB..T")]);
    assert_eq!(while_undecided("SB..T", 1, Audience::Editor), []);
}

#[test]
fn the_manual_describes_every_code() {
    let manual = include_str!("../../docs/diagnostics.md");
    let documented: Vec<&str> = manual.lines().filter(|line| line.starts_with("| `")).collect();
    assert_eq!(documented.len(), Code::ALL.len());
    for (row, code) in documented.iter().zip(Code::ALL) {
        assert!(
            row.starts_with(&format!("| `{}` | {} ", code.name(), code.severity().name())),
            "{row}"
        );
    }
}
