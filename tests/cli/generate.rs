//! `soko generate`. What its levels are like is tested in `design`.

use serde_json::json;

use super::*;

fn generate(flags: &str) -> Run {
    Folder::with::<&str>(&[]).run(&format!("generate {flags}"))
}

#[test]
fn a_pack_passes_a_strict_check_and_comes_again_with_its_seed() {
    // So small a board has few levels, and most that are met again are duplicates.
    let flags = "--size 6x5 --boxes 1 --pushes 2-3 --count 12 --seed 7 --time-limit inf";
    let pack = generate(flags).stdout;
    assert_eq!(on(&pack, "check --strict").status, 0, "{pack}");
    let titles = on(&pack, "solve --format json").column("title");
    assert_eq!([&titles[0], &titles[11]], ["Seed 7, level 1", "Seed 7, level 12"]);
    assert_eq!(["Pushes:", "Solution:"].map(|key| pack.matches(key).count()), [12, 12]);
    assert_eq!(generate(flags).stdout, pack);
}

#[test]
fn a_count_that_is_missed_is_named_and_no_level_is_printed() {
    let run = generate("--size 5x5 --boxes 1 --pushes 500 --time-limit 0.05");
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("no new level of 500 pushes"), "{}", run.stderr);
}

#[test]
fn an_impossible_order_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--size 5x5 --boxes 9", "7 boxes at most"),
        ("--size 10", "such as 10x8"),
        ("--pushes 9-3", "such as 4-7"),
        ("--difficulty 50-101", "from 0 to 100"),
        ("--difficulty 50 --pushes 9", "cannot be used with"),
        ("--symmetry mirror --boxes 3", "make the sides odd, or the boxes even"),
        ("--time-limit 0", "raise the time limit"),
        ("--time-limit inf", "must be finite"),
    ] {
        let run = generate(flags);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.transcript());
    }
}

#[test]
fn a_pack_rises_evenly_through_its_range() {
    let rising = |flag: &str, field| {
        let pack =
            generate(&format!("--size 7x7 --boxes 2 --count 3 --seed 1 --time-limit inf {flag}"));
        on(&pack.stdout, "solve --difficulty --format json").column(field)
    };
    assert_eq!(rising("--pushes 4-12", "pushes"), json!([4, 8, 12]));
    assert_eq!(rising("--difficulty 10-30", "difficulty"), json!([10, 20, 30]));
}

#[test]
fn a_room_of_the_designers_is_filled_in_any_notation() {
    let folder = Folder::with(&[
        ("room.xsb", " #######\n##     #\n#  . . #\n#  @   #\n#      #\n########\n"),
        ("slip.soko", "#####\n#.x.#\n#####\n"),
    ]);
    let level = folder.run("generate --from room.xsb --pushes 3 --time-limit inf").stdout;
    let plan = level.replace(['S', 'B'], ".").replace(['*', '+'], "T");
    assert!(
        plan.contains(".#######\n##.....#\n#..T.T.#\n#......#\n#......#\n########\n"),
        "{level}"
    );
    let refused = folder.run("generate --from slip.soko");
    assert!(refused.status == 2 && refused.stderr.contains("cannot be read as a room"));
}
