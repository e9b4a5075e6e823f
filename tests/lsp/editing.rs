//! Diagnostics and hints follow the text.

use fastrand::Rng;

use super::client::{Editor, range, tile};

pub const URI: &str = "file:///levels/caf%C3%A9.soko";
pub const LEVEL: &str = "Title: Hall\n#######\n#SB..T#\n#######\n";

#[test]
fn an_edit_turns_a_count_into_unsolvable_and_back() {
    for line_end in ["\n", "\r\n", "\r"] {
        let mut editor = Editor::start();
        editor.open(URI, &LEVEL.replace('\n', line_end));
        assert_eq!(editor.settled_hints(URI), ["1: 3 pushes"]);

        editor.edit(URI, tile(2, 4), "#");
        let problem = &editor.diagnostics(URI, &["unsolvable"])[0];
        assert_eq!(problem["range"], tile(2, 2));
        assert_eq!(problem["relatedInformation"][0]["location"]["range"], tile(2, 5));
        assert_eq!(editor.settled_hints(URI), ["1: unsolvable"]);

        editor.edit(URI, tile(2, 4), ".");
        editor.diagnostics(URI, &[]);
        assert_eq!(editor.settled_hints(URI), ["1: 3 pushes"]);
    }
}

#[test]
fn text_that_is_not_ascii_shifts_no_range() {
    let mut editor = Editor::start();
    editor.open(URI, "; a\u{2028}b\u{c}c\n#########\n#SB📦..。T#\n#########\n");
    let problems = editor.diagnostics(URI, &["unknown-tile", "unknown-tile"]);
    assert_eq!(
        [&problems[0]["range"], &problems[1]["range"]],
        [&range((2, 3), (2, 5)), &tile(2, 7)]
    );
    assert_eq!(editor.hints(URI), [""; 0]);
}

#[test]
fn closing_clears_the_diagnostics_and_reopening_brings_them_back() {
    let mut editor = Editor::start();
    for _ in 0..20 {
        editor.open(URI, "S.B.\n");
        editor.diagnostics(URI, &["missing-target"]);
        editor.edit(URI, tile(0, 1), "x");
        editor.close(URI);
    }
}

#[test]
fn only_text_that_is_not_blank_is_told_that_it_has_no_level() {
    let mut editor = Editor::start();
    editor.open("untitled:new", " \n");
    editor.diagnostics("untitled:new", &[]);
    editor.edit("untitled:new", tile(0, 0), "some notes");
    assert_eq!(editor.diagnostics("untitled:new", &["no-levels"])[0]["severity"], 3);
}

#[test]
fn very_many_problems_are_cut_short() {
    let mut editor = Editor::start();
    editor.open(URI, &"S.B.\n\n".repeat(2000));
    let mut codes = vec!["missing-target"; 500];
    codes.push("more-problems");
    assert!(
        editor.diagnostics(URI, &codes)[500]["message"].as_str().unwrap().starts_with("1500 more")
    );
}

#[test]
fn after_any_edits_the_server_agrees_with_a_fresh_open() {
    const TYPED: [&str; 16] =
        ["#", "#", ".", ".", ".", "", "", "\n", "é", " ", "; ", "S", "B", "$", "3", "|"];
    let pack = [
        LEVEL,
        "#####\n#@$.#\n#####\nPushes: 1\n",
        "......\n.SB.T.\n..B.T.\n......\n",
        "SB..T\nSolution: RRR\n",
    ];
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut editor = Editor::start();
        let text = pack.repeat(4).join("\n");
        let mut lines: Vec<Vec<char>> =
            text.split('\n').map(|line| line.chars().collect()).collect();
        editor.open(URI, &text);
        for _ in 0..rng.usize(5..120) {
            let line = rng.usize(..lines.len());
            let typed = TYPED[rng.usize(..TYPED.len())];
            let start = rng.usize(..=lines[line].len());
            let end = lines[line].len().min(start + 1);
            editor.edit(URI, range((line, start), (line, end)), typed);
            lines[line].splice(start..end, typed.chars());
            let split: Vec<Vec<char>> =
                lines[line].split(|&letter| letter == '\n').map(Vec::from).collect();
            lines.splice(line..=line, split);
            if rng.u8(..4) == 0 {
                editor.hints(URI);
            }
        }

        let mut fresh = Editor::start();
        fresh.open(URI, &lines.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"));
        assert_eq!(editor.settled_hints(URI), fresh.settled_hints(URI), "seed {seed}");
        // A new version is published once, with the verdicts that are now all in.
        fresh.edit(URI, range((0, 0), (0, 0)), "");
        let expected = fresh.wait_for(|fresh| fresh.current_diagnostics(URI).cloned());
        editor
            .wait_for(|editor| (editor.current_diagnostics(URI) == Some(&expected)).then_some(()));
    }
}
