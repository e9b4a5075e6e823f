//! Choosing, thinning, sorting and showing the levels of a pack.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Value, json};

use super::{Folder, TWO_BOXES, on};

const PACK: &str = "Collection: Lanes\nAuthor: Ann\n\nTitle: Long\nSB...T\n\nTitle: Stuck\nSB#T\n\n\
                    Title: Walk\nS......BT\n\nTitle: Twin\nT...BS\n\nTitle: Short\nSB.T\n";

fn titles(flags: &str) -> Value {
    on(&on(PACK, &format!("convert --to soko {flags}")).stdout, "solve --format json")
        .column("title")
}

#[test]
fn levels_are_chosen_by_ranges_and_come_once_in_file_order() {
    assert_eq!(on(PACK, "solve --format json --level 4-5,1,4").column("level"), json!([1, 4, 5]));
    assert_eq!(titles("--level 2-3"), json!(["Stuck", "Walk"]));
    let beyond = on(PACK, "convert --to soko --level 5-99999999999");
    assert!(beyond.status == 1 && beyond.stderr.contains("there is no level 6, only 5 levels"));
    assert!(beyond.stdout.starts_with("Collection: Lanes\nAuthor: Ann\n\nTitle: Short\n"));
    for wrong in ["0", "3-2", "1-", "1,,2", "a"] {
        assert_eq!(on(PACK, &format!("solve --level {wrong}")).status, 2, "{wrong}");
    }
}

#[test]
fn sorting_is_stable_and_puts_the_unsolvable_last() {
    assert_eq!(titles("--sort pushes"), json!(["Walk", "Short", "Long", "Twin", "Stuck"]));
    assert_eq!(titles("--sort moves"), json!(["Short", "Long", "Twin", "Walk", "Stuck"]));
    assert_eq!(titles("--sort size"), json!(["Stuck", "Short", "Long", "Twin", "Walk"]));
    let pack = format!("{TWO_BOXES}\nTitle: One\nSB.........T\n");
    for (flags, is_proved) in [("boxes", true), ("pushes --time-limit 0", false)] {
        let run = on(&pack, &format!("convert --to soko --sort {flags}"));
        assert!(run.stdout.starts_with("Title: One"));
        assert_eq!(run.stderr.contains("1 level is placed without a proved count"), !is_proved);
    }
}

#[test]
fn unique_keeps_the_first_and_names_the_others() {
    assert_eq!(titles("--unique --sort pushes"), json!(["Walk", "Short", "Long", "Stuck"]));
    let run = on(PACK, "convert --to xsb --unique");
    let note = "soko: a.soko:14:1: level 4 is left out: it repeats level 1 at a.soko:5:1\n";
    assert_eq!((run.status, run.stderr.as_str()), (0, note));
}

#[test]
fn duplicates_across_files_name_the_other_file() {
    let folder = Folder::with(&[
        ("a.soko", "SB.T\n"),
        ("b.sok", "#####\n#.$@#\n#####\n\n######\n#. $@#\n######\n"),
    ]);
    assert_eq!(folder.run("check --format json a.soko b.sok").stdout, "");
    let run = folder.run("check --format json --across-files a.soko b.sok ./a.soko");
    assert_eq!((run.column("file"), run.column("level")), (json!(["b.sok"]), json!([2])));
    assert!(run.stdout.contains("the same puzzle as level 1 of a.soko;"));
}

#[test]
fn levels_of_several_packs_keep_their_authors() {
    let pack = |author, near, far| {
        format!("Collection: By {author}\nAuthor: {author}\n\n{near}\n\n{far}\n")
    };
    let folder = Folder::with(&[
        ("a.soko", pack("Ann", "SBT", "SB..T")),
        ("b.soko", pack("Bo", "SB.T", "SB...T")),
    ]);
    for form in ["soko", "xsb", "json", "slc"] {
        let merged = folder.run(&format!("convert . --sort pushes --to {form}")).stdout;
        let levels: Vec<Value> =
            serde_json::from_str(&on(&merged, "convert --to json").stdout).unwrap();
        let authors: Value = levels.iter().map(|level| level["author"].clone()).collect();
        assert_eq!(authors, json!([null, "Bo", null, "Bo"]), "{merged}");
        assert!(
            levels[0]["header"].as_str().unwrap().contains("Author: Ann")
                && merged.contains("By Bo")
        );
    }
}

#[test]
fn a_level_without_an_author_is_not_given_another_packs() {
    let folder = Folder::with(&[
        ("a.soko", "Author: Ann\n\nTitle: A\nSBT\n\nSB..T\n"),
        ("b.soko", "SB.T\n"),
    ]);
    for form in ["soko", "xsb", "json", "slc"] {
        let merged = folder.run(&format!("convert . --to {form}")).stdout;
        let has_ann = |level| {
            on(&merged, &format!("convert --to soko --level {level}")).stdout.contains("Ann")
        };
        assert_eq!([1, 2, 3].map(has_ann), [true, true, false], "{merged}");
    }
}

#[test]
fn prose_is_kept_unless_the_file_is_known_to_be_a_program() {
    let files = [
        ("a.pack", "For Ann\n\nLane\nSB.T\nA quick one\n"),
        ("b.txt", "['SB.T']\nMade for Bo,\n"),
        ("c.py", "import os\n\nLane\nSB.T\n"),
    ];
    let converted = Folder::with(&files).run("convert a.pack b.txt c.py --to soko").stdout;
    let kept = ["For Ann", "A quick one", "Made for Bo,", "import os"]
        .map(|line| converted.contains(line));
    assert_eq!(kept, [true, true, true, false], "{converted}");
}

#[test]
fn the_measures_count_runs_of_pushes() {
    let run = on("SB.\n\nTBS.B.T\n\n##..\nSB..\n###.\n###T\n\nSB#T\n", "solve --format json");
    let measures =
        ["width", "height", "boxes", "box_changes", "box_lines"].map(|key| run.column(key));
    let expected = json!([
        [null, 7, 4, 4],
        [null, 1, 4, 1],
        [null, 2, 1, 1],
        [null, 2, 1, null],
        [null, 2, 2, null]
    ]);
    assert_eq!(json!(measures), expected);
}

#[test]
fn slc_keeps_every_note() {
    let pack = "Collection: A & B\nAuthor: Ann\nFor rainy days\n\nTitle: <One>\nSB.T\nAuthor: \"Bo\"\n\
                Last played: May\n; easy -- or not\nPushes: 2\nSolution: RR\nBest Solution 2/2\nRR\n\nSBT\n";
    let slc = on(pack, "convert --to slc").stdout;
    insta::assert_snapshot!(slc);
    assert!(on(&slc, "convert --to soko").stdout.contains("\nLast played: May\n"));
    assert_eq!(on(&slc, "convert --to slc").stdout.matches("easy -- or not").count(), 1);
}

#[test]
fn a_title_stays_text_in_xml() {
    let title = "</text><script>&amp;\u{1b}\"]]> and so on, far beyond the edge of its card";
    for form in ["slc", "svg"] {
        let xml = on(&format!("Title: {title}\nSB.T\n"), &format!("convert --to {form}")).stdout;
        let mut reader = Reader::from_str(&xml);
        while let event = reader.read_event().unwrap()
            && event != Event::Eof
        {
            assert!(!matches!(event, Event::Start(tag) if tag.name().as_ref() == "script"));
        }
        let undone = quick_xml::escape::unescape(&xml).unwrap();
        assert!(undone.contains(&title.replace('\u{1b}', "\u{fffd}")), "{xml}");
    }
}

#[test]
fn a_sheet_has_the_packs_name_and_each_levels_count() {
    let svg = on(&format!("{PACK}\nSBT\n"), "convert --to svg --level 2,5-6").stdout;
    let words: Vec<&str> =
        svg.split("</text>").filter_map(|it| Some(it.rsplit_once('>')?.1)).collect();
    let expected =
        "Lanes, by Ann|Stuck|unsolvable · 1 box|Short|2 pushes · 1 box|Level 6|1 push · 1 box|\n";
    assert_eq!(words.join("|"), expected);
}
