//! Each test is a small document, with `‸` for the cursor where it needs one.

mod aids;
mod drawing;
mod keeping;
#[cfg(feature = "cli")]
mod locked_games;
mod records;
mod routes;

use fastrand::Rng;
use insta::assert_snapshot;

use super::play::{Position, store_solution};
use super::*;
use crate::board::naive::{fewest_pushes, pulled, scattered};
use crate::board::{Board, Square};
use crate::check::unsolvable::Explanation;
use crate::design::{self, tests::all_findings};
use crate::solver::{Archive, GaveUp, Known, Limits, Objective, Pool, Task};
use crate::syntax::{Dialect, Edit, Legend};

fn apply(text: &str, edits: &[Edit]) -> String {
    Edit::apply(text, edits).unwrap()
}

fn solve(puzzle: &Puzzle) {
    let task = Task { objective: Objective::PUSHES_MOVES, ..Task::new(&puzzle.facts) };
    puzzle.learn(Pool::new(Limits::default(), 1).solve(task).0);
    puzzle.rest();
}

/// The solved document and the cursor's offset.
fn open(document: &str) -> (Analysis, usize) {
    let (analysis, levels) =
        Analysis::new(document.replace('‸', ""), Dialect::default(), None, &Puzzles::default());
    levels.iter().for_each(|level| solve(&level.puzzle));
    (analysis, document.find('‸').unwrap_or(0))
}

/// The actions at an offset, with the repairs that unlimited trials find.
fn actions_at(analysis: &Analysis, offset: usize, scope: &Scope) -> Vec<Action> {
    let repairs = |level: Placed| {
        let puzzle = level.analysed.puzzle.as_ref()?;
        let explanation = Explanation::of(&puzzle.facts, puzzle.progress().verdict()?)?;
        let trials = design::repairs(&puzzle.facts, &explanation.at_fault(puzzle.board()));
        Some(all_findings(trials).proposals)
    };
    let level = analysis.level_at(offset).filter(|&level| scope.needs_repairs(level));
    actions(analysis, &(offset..offset), scope, &level.and_then(repairs).unwrap_or_default())
}

fn offers_of(aid: Aid, level: Placed) -> Result<Vec<Action>, String> {
    let findings = aid.trials(level, &Selection::default(), &Default::default()).map(all_findings);
    aid.offers(level, &findings.unwrap_or_default())
}

/// The title of each action, and the document after it.
fn offers(document: &str) -> Vec<(String, String)> {
    let (analysis, cursor) = open(document);
    let carry_out = |Action { title, draft, .. }| {
        (title, apply(analysis.text(), &draft.confirmed(&analysis).unwrap()))
    };
    actions_at(&analysis, cursor, &Scope::Level).into_iter().map(carry_out).collect()
}

fn menu(document: &str, titles: &[&str]) -> String {
    let offers = offers(document).into_iter();
    let chosen = offers.filter(|(title, _)| titles.iter().any(|start| title.starts_with(start)));
    chosen
        .map(|(title, after)| format!("{title} => {}", after.replace('\n', "/")))
        .collect::<Vec<_>>()
        .join("\n")
}

fn hover_text(document: &str) -> Option<String> {
    let (analysis, cursor) = open(document);
    hover(&analysis, cursor).map(|hover| hover.text(None, None, Markup::Markdown))
}

fn only_board(document: &str) -> Board {
    let (analysis, _) = open(document);
    let [puzzle] = &analysis.puzzles_in(analysis.whole()).collect::<Vec<_>>()[..] else {
        panic!("one level: {document}")
    };
    puzzle.board().clone()
}

/// A board inside a wall, as plain S/B/T, plain XSB or run-length code.
fn written(board: &Board, rng: &mut Rng) -> String {
    let (legend, row_end) =
        [(Legend::SBT, "\n"), (Legend::XSB, "\n"), (Legend::XSB, "|")][rng.usize(..3)];
    let letter = |row: usize, column: usize| {
        legend.letter(board.tile(Square::new(row.wrapping_sub(1), column.wrapping_sub(1))))
    };
    let row = |row| (0..board.width() + 2).map(|column| letter(row, column)).collect::<String>();
    let text = (0..board.height() + 2).map(row).collect::<Vec<_>>().join(row_end);
    if row_end == "|" {
        text.replace("   ", "3-").replace(' ', "-").replace("###", "3#")
    } else {
        text
    }
}

#[test]
fn only_the_level_that_changed_is_read_again() {
    let puzzles = Puzzles::default();
    let (before, _) =
        Analysis::new("SB.T\n\nSB..T\n\nSB...T\n".into(), Dialect::default(), None, &puzzles);
    let (_, changed) = Analysis::new(
        "SB.T\n\nSB..T.\n\nSB...T\n".into(),
        Dialect::default(),
        Some(&before),
        &puzzles,
    );
    assert_eq!(changed.iter().map(|level| level.puzzle.board().width()).collect::<Vec<_>>(), [6]);
}

#[test]
fn hover_gives_the_count_the_route_and_the_what_if() {
    assert_snapshot!(hover_text("Title: *Bend*\n.....\nSB.‸..\n.....\n...T.").unwrap(), @"
    **4 pushes** · 5×4, 1 box, 6 moves (proved fewest) · `*Bend*`

    1 box change, 2 box lines

    ```text
    RRurDD
    ```

    Target here: 2 pushes

    ```text
    .....
    SB→↓.
    ...↓.
    ...T.
    ```
    ");
    assert!(hover_text("‸.SB.T").unwrap().contains("Target here: unsolvable"));
    assert!(!hover_text("TB‸.SB.T").unwrap().contains("Target here"));
}

#[test]
fn hover_leaves_the_reason_to_a_diagnostic_that_is_shown_with_it() {
    let has_reason = |document, markup| {
        let (analysis, cursor) = open(document);
        hover(&analysis, cursor).unwrap().text(None, None, markup).contains("No solution")
    };
    assert!(!has_reason("\n\n.S‸B#T", Markup::MarkdownWithImages));
    assert!(has_reason("\n\n.SB‸#T", Markup::MarkdownWithImages));
    assert!(has_reason("\n\n.S‸B#T", Markup::Markdown));
}

#[test]
fn hover_says_why_a_search_stopped_early() {
    let (analysis, _) = open("SB.T.\n.B..T\n.....");
    let hover = hover(&analysis, 0).unwrap();
    let mut known = Known::default();
    known.gave_up = Some(GaveUp::OutOfMemory);
    hover.puzzle.learn(known);
    assert!(
        hover
            .text(None, None, Markup::Markdown)
            .contains("stopped early: the memory limit was reached")
    );
}

#[test]
fn hover_is_on_the_board_and_the_title_alone() {
    assert!(hover_text("Ti‸tle: One\nSB.T\nMood: calm").is_some());
    assert!(hover_text("Title: One\nSB.T\nMood: ca‸lm").is_none());
}

#[test]
fn a_large_board_gets_a_bounded_hover() {
    let hover = hover_text(&format!("SB{}T", ".".repeat(2000))).unwrap();
    assert!(hover.starts_with("**2001 pushes**") && hover.len() < 1000, "{hover}");
}

#[test]
fn dead_squares_are_marked_in_the_tokens() {
    let (analysis, _) = open("....\nSBT.\n...#");
    let describe = |token: ColourRun| {
        format!("{}{}", &analysis.text()[token.span], if token.dead { "†" } else { "" })
    };
    let runs: Vec<_> = colour_runs(&analysis, analysis.whole()).into_iter().map(describe).collect();
    assert_eq!(runs, ["....†", "S†", "B", "T", ".†", "...†", "#"]);
}

#[test]
fn the_outline_has_each_levels_measures() {
    let (analysis, _) = open("Title: Pair\nTBSB.T\n\nSB..\n");
    let entries: Vec<_> = symbols(&analysis)
        .into_iter()
        .map(|entry| format!("{}: {}", entry.name, entry.detail))
        .collect();
    assert_eq!(entries, ["Pair: 6×1, 2 boxes, 3 pushes", "Level 2: malformed"]);
}

#[test]
fn a_reply_lists_a_bounded_number_of_levels_and_hints_go_on_in_a_later_range() {
    let level = "SBT\n\n";
    let most = super::analysis::MOST_LEVELS_LISTED;
    let (analysis, _) = open(&level.repeat(most + 5));
    let end = analysis.whole().end;
    assert_eq!((symbols(&analysis).len(), hints(&analysis, 0..end).len()), (most, most));
    assert_eq!(hints(&analysis, most * level.len()..end).len(), 5);
}

#[test]
fn repairs_are_titled_with_their_result() {
    assert_snapshot!(menu("#######\n#SB.#T#\n#######", &["Remove", "Move"]), @"
    Remove this wall (row 2, column 5): 3 pushes => #######/#SB..T#/#######
    Move the target from row 2, column 6 to row 2, column 4: 1 push => #######/#SBT#.#/#######
    ");
}

#[test]
fn slips_are_fixed_one_by_one_or_all_at_once() {
    assert_snapshot!(menu("######\n#S‸B。T＃\n######", &[""]), @"
    Replace with '.' => ######/#SB.T＃/######
    Replace with '#' => ######/#SB。T#/######
    Fix all 2 typing slips in this level => ######/#SB.T#/######
    ");
}

#[test]
fn a_gap_is_closed() {
    assert_snapshot!(menu("##-##\n#@$.#\n#####", &["Close"]), @"Close the gap with a wall => #####/#@$.#/#####");
}

#[test]
fn an_unprompted_request_gets_only_the_fixes_on_its_lines() {
    let (analysis, _) = open("#######\n#SB.#T#\n#######");
    let offered =
        |line: std::ops::Range<usize>| actions_at(&analysis, line.start, &Scope::Lines(line));
    assert!(offered(0..7).is_empty());
    assert_eq!(
        offered(8..15).iter().map(|action| action.fixes.is_some()).collect::<Vec<_>>(),
        [true, true]
    );
}

#[test]
fn every_repair_gives_the_count_in_its_title() {
    let rng = &mut Rng::with_seed(1);
    let mut repairs = 0;
    for round in 0..600 {
        let document = written(&scattered(rng, 5, 4, 0.15, 1 + round % 2), rng);
        for (title, after) in offers(&document) {
            if let Some((_, count)) = title
                .rsplit_once(": ")
                .filter(|_| title.starts_with("Remove") || title.starts_with("Move"))
            {
                let promised = count.split(' ').next().unwrap().parse().ok();
                assert_eq!(
                    fewest_pushes(&only_board(&after)),
                    promised,
                    "{title}\n{document}\n\n{after}"
                );
                repairs += 1;
            }
        }
    }
    assert!(repairs > 200, "{repairs}");
}

#[test]
fn reshaping_keeps_the_count_and_a_valid_solution() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..100 {
        let board = pulled(rng, 5, 4, 0.1, 1 + round % 2);
        let Some(pushes @ 1..) = fewest_pushes(&board) else { continue };
        let offered = offers(&format!("{}\nPushes: {pushes}\n", written(&board, rng)));
        let (_, document) =
            offered.iter().find(|(title, _)| title.starts_with("Record the solution")).unwrap();
        let reshaped = offers(document);
        assert!(reshaped.len() >= 4, "{reshaped:?}");
        for (title, after) in reshaped {
            assert_eq!(fewest_pushes(&only_board(&after)), Some(pushes), "{title}\n{after}");
            assert!(
                after.contains("Solution") && open(&after).0.diagnostics(None).is_empty(),
                "{title}\n{after}"
            );
        }
    }
}

fn play(document: &str, moves: &str) -> serde_json::Value {
    let (analysis, _) = open(document);
    let position = Position::new(analysis.level_at(0).unwrap(), moves).unwrap();
    let puzzle = position.puzzle(&Puzzles::default());
    solve(&puzzle);
    serde_json::to_value(position.view(&puzzle.facts, &puzzle.progress())).unwrap()
}

#[test]
fn play_skips_blocked_moves_and_calls_the_position() {
    assert_snapshot!(play("....\nSB.T\n....", "lru"), @r#"{"label":"1 push left","moves":"Ru","next":{"column":2,"direction":"right","moves":"dR","row":1},"pushes":1,"rows":[".S..","..BT","...."],"settled":true,"start":["....","SB.T","...."],"state":"playing","stuck":[],"title":"Level 1"}"#);
    assert_eq!(play("....\nSB.T\n....", "urD")["state"], "lost");
    assert_eq!(play("....\nSB.T\n....", "RR")["label"], "solved");
}

#[test]
fn following_the_solution_needs_no_new_search() {
    let (analysis, _) = open("T.BSB..T");
    let level = analysis.level_at(0).unwrap();
    let best = play("T.BSB..T", "")["next"]["moves"].as_str().unwrap().to_owned();
    let puzzles = Puzzles::default();
    let rest = Position::new(level, &best).unwrap().puzzle(&puzzles);
    let inherited = puzzles.proofs.recall(&rest.facts, Known::default());
    assert_eq!(inherited.verdict.to_string(), "4 pushes");
    assert!(inherited.meets(Objective::PUSHES_MOVES));
}

#[test]
fn a_solution_is_followed_past_boxes_that_come_to_rest_for_good() {
    let (analysis, _) = open("T.BSB.T\n.......\n..B..T.\n.......");
    let level = analysis.level_at(0).unwrap();
    let known_after = |moves: &str, puzzles: &Puzzles| {
        let rest = Position::new(level, moves).unwrap().puzzle(puzzles);
        (puzzles.proofs.recall(&rest.facts, Known::default()), rest)
    };

    // A game that is taken up again has only the level's own solution to go by.
    let solution =
        level.analysed.known().unwrap().solution(Objective::PUSHES_MOVES).unwrap().to_vec();
    let nearly_all = level.parsed().board.as_ref().unwrap().moves(&solution[..6]);
    assert_eq!(known_after(&nearly_all, &Puzzles::default()).0.verdict.push_count(), Some(1));

    // After a detour, only the position before has the way on.
    let puzzles = Puzzles::default();
    let mut moves = "ddL".to_owned();
    let (_, detour) = known_after(&moves, &puzzles);
    solve(&detour);
    puzzles.proofs.remember(&detour.facts, detour.trusted().unwrap());
    for pushes_left in (1..=8).rev() {
        let (known, rest) = known_after(&moves, &puzzles);
        assert_eq!(known.verdict.push_count(), Some(pushes_left), "{moves}");
        moves += &rest.board().moves(&known.solution(Objective::PUSHES_MOVES).unwrap()[..1]);
    }
}

#[test]
fn only_a_finished_game_is_stored() {
    let (analysis, _) = open("SB.T\n");
    let stored = |moves| {
        store_solution(analysis.level_at(0).unwrap(), moves)
            .map(|stored| apply(analysis.text(), &stored.edits))
    };
    assert_eq!(stored("rlrr").unwrap(), "SB.T\nSolution: RlrR\n");
    assert!(stored("r").is_err());
}

#[test]
fn the_fixes_offered_are_bounded() {
    let offered = offers(&format!("SB.T{}", "\nSolution: r".repeat(100)));
    assert_eq!(offered.iter().filter(|(title, _)| title.starts_with("Replace")).count(), 8);
}

#[test]
fn the_gap_is_not_closed_where_the_player_needs_it() {
    assert_eq!(menu("#####\n#  .\n# @$\n#  #\n####", &["Close"]), "");
}

#[test]
fn the_gap_is_not_closed_where_a_stored_solution_goes_through_it() {
    let offered =
        |moves| menu(&format!("#-###\n#@$.#\n#####\nPushes: 1\nSolution: {moves}"), &["Close"]);
    assert_eq!((offered("udR").is_empty(), offered("R").is_empty()), (true, false));
}

#[test]
fn the_hover_compares_the_best_stored_solution_with_the_best_one() {
    let finding = |notes: &str| {
        let hover = hover_text(&format!("‸.....\nSB.T.\n.....\n{notes}")).unwrap();
        hover.lines().find_map(|line| Some(line.strip_prefix("The stored solution ")?.to_owned()))
    };
    assert_eq!(finding("Solution: RR").unwrap(), "is a best one.");
    assert_eq!(finding("Solution: udRR").unwrap(), "has 2 moves more than needed.");
    assert_eq!(finding("Solution: RurrdLulldRR").unwrap(), "has 2 pushes more than needed.");
    assert_eq!(finding("Solution: udRR\nSolution: RR").unwrap(), "is a best one.");
    assert_eq!((finding("Solution: R"), finding("")), (None, None));
}

#[test]
fn a_document_is_recorded_only_if_it_has_a_place_for_that() {
    let documents = ["SX.T\n\nSB.T", "SX.T", "1 4\nSB.T\n0 0"];
    assert_eq!(
        documents.map(|text| place_for_records(&open(text).0).is_some()),
        [true, false, false]
    );
}

#[test]
fn the_first_fix_of_each_example_mistake_leaves_a_clean_file() {
    let (mut analysis, _) = open(include_str!("../../../examples/mistakes.soko"));
    let levels = analysis.levels_in(analysis.whole()).count();
    for mistakes_left in (1..=levels).rev() {
        let diagnostics = analysis.diagnostics(None);
        assert_eq!(diagnostics.len(), mistakes_left);
        let offered = actions_at(&analysis, diagnostics[0].span.start, &Scope::Level);
        assert!(offered[0].fixes.is_some(), "{}", offered[0].title);
        (analysis, _) = open(&apply(analysis.text(), &offered[0].draft.edits));
    }
    assert_eq!(analysis.diagnostics(None).len(), 0);
}
