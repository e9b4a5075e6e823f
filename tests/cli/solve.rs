//! `soko solve`

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{Folder, GOOD, SHORT_CUT, TWO_BOXES, UNSOLVABLE, hard_level, on};

fn every_kind() -> String {
    [GOOD, UNSOLVABLE, "SB.\n", "S*\n", TWO_BOXES].join("\n")
}

#[test]
fn text_gives_verdicts_solutions_and_reasons() {
    assert_snapshot!(on(&every_kind(), "solve --time-limit 0").transcript());
}

#[test]
fn json_has_every_field_for_every_status() {
    let run = on(&every_kind(), "solve --format json --time-limit 0");
    assert!(run.column("seconds").as_array().unwrap().iter().all(Value::is_number));
    let without_time = run.stdout.lines().map(|line| {
        let (before, rest) = line.split_once(",\"seconds\"").unwrap();
        format!("{before},{}", rest.split_once(',').unwrap().1)
    });
    assert_snapshot!(without_time.collect::<Vec<_>>().join("\n"));
}

#[test]
fn only_an_invalid_or_missing_level_fails() {
    assert_eq!(on(UNSOLVABLE, "solve").status, 0);
    assert_eq!(on("SB.\n", "solve").status, 1);
    let none = on("just words\n", "solve --format json");
    assert!(none.status == 1 && none.stdout.is_empty() && none.stderr.contains("no-levels"));
    let past_the_end = on(GOOD, "solve --level 2").transcript();
    assert_eq!(past_the_end, "soko: a.soko: there is no level 2, only 1 level\n[exit status 1]");
}

#[test]
fn one_level_can_be_chosen() {
    let run = on(&every_kind(), "solve --format json --level 5");
    assert_eq!(
        (run.status, run.column("level"), run.column("pushes")),
        (0, json!([5]), json!([5]))
    );
}

#[test]
fn a_plain_search_refuses_what_it_cannot_take_and_goes_on() {
    for algorithm in ["nested-bfs", "zero-one-bfs"] {
        let arguments = format!("solve --format json --algorithm {algorithm}");
        let run = on(&[TWO_BOXES, GOOD].join("\n"), &arguments);
        assert_eq!((run.status, run.column("pushes")), (2, json!([null, 3])));
        assert!(run.stderr.contains("a.soko:2") && run.stderr.contains("this level has 2"));
    }
}

#[test]
fn results_come_in_order_on_many_threads() {
    let corridor = |length| format!("SB{}T\n\n", ".".repeat(length));
    let text = hard_level(1) + "\n" + &(0..300).map(corridor).collect::<String>();
    let run = on(&text, "solve --format json --threads 4 --time-limit 0.1");
    assert_eq!(run.column("level"), (1..=301).collect::<Value>());
    assert_eq!(run.column("pushes").as_array().unwrap()[1..], (1..=300).collect::<Vec<_>>());
}

#[test]
fn limits_that_run_out_give_bounds() {
    let text = format!("{}\n", hard_level(1)).repeat(3);
    for limits in ["--time-limit 0.05", "--time-limit inf --memory-limit 1 --threads 2"] {
        let run = on(&text, &format!("solve --format json {limits}"));
        let statuses = run.column("status");
        let is_open = |status: &&Value| *status == "undecided" || *status == "solvable";
        assert_eq!(statuses.as_array().unwrap().iter().filter(is_open).count(), 3, "{statuses}");
    }
}

#[test]
fn each_objective_has_its_own_best_solution() {
    let best = |objective| {
        let run = on(SHORT_CUT, &format!("solve --format json --objective {objective}"));
        json!(
            ["status", "pushes", "moves", "lower_bound", "moves_lower_bound"]
                .map(|field| run.column(field)[0].clone())
        )
    };
    assert_eq!(best("pushes-moves"), json!(["optimal", 3, 12, 3, 12]));
    assert_eq!(best("moves"), json!(["optimal", 5, 10, 3, 10]));
    assert_eq!(best("pushes")[4], Value::Null);
}

#[test]
fn a_cache_is_used_only_when_it_is_named() {
    let folder =
        Folder::with(&[("a.soko", ".......\nSB.T...\n.B.....\n......T\n.......\nPushes: 6\n")]);
    let status =
        |flags: &str| folder.run(&format!("solve a.soko --format json {flags}")).column("status");
    assert_eq!(status("--cache kept"), json!(["optimal"]));
    assert_eq!(status("--cache kept --time-limit 0"), json!(["optimal"]));
    assert_eq!(status("--time-limit 0"), json!(["undecided"]));
    assert!(folder.run("check a.soko --cache kept --time-limit 0").stdout.contains("8 pushes"));
}

#[test]
fn a_cache_that_cannot_be_written_is_mentioned_once() {
    let run = on(
        &[TWO_BOXES, &TWO_BOXES.replace("B.T.", "B..T")].join("\n"),
        "solve --cache a.soko/cache",
    );
    assert_eq!(
        (run.status, run.stderr.matches("cannot be written").count()),
        (0, 1),
        "{}",
        run.stderr
    );
}

#[test]
fn difficulty_is_estimated_only_on_request_and_sorts_a_pack() {
    let pack = "Title: Trap\nT.B..\n#.#.#\n#.S.#\n\nTitle: Lost\nSB#T\n\nTitle: Lap\nSB.......T\n";
    let estimates =
        |flags: &str| on(pack, &format!("solve --format json{flags}")).column("difficulty");
    assert_eq!(estimates(""), json!([null, null, null]));
    assert_eq!(estimates(" --difficulty"), json!([3, null, 0]));
    assert!(on(pack, "solve --difficulty").stdout.contains(" · Difficulty 3 (estimated)\n"));
    let sorted = on(pack, "convert --sort difficulty --to soko").stdout;
    assert_eq!(on(&sorted, "solve --format json").column("title"), json!(["Lap", "Trap", "Lost"]));
}
