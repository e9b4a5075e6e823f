//! Conversion.

use super::invariants::{self, pack};
use crate::syntax::{Dialect, Form, Omission, Pack, Spoilers, WriteError, convert};

fn converted_to(text: &str, form: Form) -> String {
    let (converted, refused) = invariants::converted(&pack(text), form);
    assert_eq!(refused, []);
    converted.unwrap()
}

#[test]
fn conversion_keeps_titles_and_notes() {
    let text = "Title: Pack\n\n; Left\nTBS\nPushes: 1\n\nSolution\nL\n\nT?BS\n\n; Last\n#####\n#@$.#\n#####\n";
    let converted = |form| converted_to(text, form);
    assert_eq!(
        converted(Form::Xsb),
        "Collection: Pack\n\nLeft\n\n#####\n#.$@#\n#####\nTitle: Left\nPushes: 1\n\nSolution\nL\n\n#####\n#@$.#\n#####\nTitle: Last\n"
    );
    let json = converted(Form::Json);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()[0]["grid"][0][1], "B");
    assert_eq!(
        converted_to(&json, Form::Soko),
        "Collection: Pack\n\nTitle: Left\nTBS\nPushes: 1\nSolution: L\n\nTitle: Last\n#####\n#SBT#\n#####\n"
    );
    let slc = "<SokobanLevels><Title>In &amp; out</Title><Level Id='1'><L>.$@</L></Level></SokobanLevels>";
    assert_eq!(converted_to(slc, Form::Soko), "Collection: In & out\n\nTitle: 1\nTBS\n");
}

#[test]
fn xsb_has_its_moves_in_lurd_on_lines_of_their_own() {
    assert_eq!(
        converted_to("TBS\nSolution: W (by me)\nMood: calm", Form::Xsb),
        "#####\n#.$@#\n#####\nMood: calm\n\nSolution (by me)\nL\n"
    );
    assert_eq!(
        converted_to("TBS\nSnapshot: *l", Form::Xsb),
        "#####\n#.$@#\n#####\n\nSnapshot\n*l\n"
    );
}

#[test]
fn json_has_a_member_for_every_field() {
    let members = |text| {
        let mut levels: Vec<serde_json::Map<_, _>> =
            serde_json::from_str(&converted_to(text, Form::Json)).unwrap();
        levels[0].remove("grid");
        serde_json::Value::from(levels.remove(0)).to_string()
    };
    assert_eq!(
        members("TBS\nID: 7\nTag: a\nTag: b\nSo easy\nSolution: L\n\nSolution 1/1\nL"),
        r#"{"ID":"7","notes":"So easy","solution":"L","solution 2":"L","solution note":"Solution 1/1","tag":"a","tag 2":"b","title":""}"#
    );
    assert_eq!(
        members(r#"{"rows":["TBS"],"par":3,"tags":["a"]}"#),
        r#"{"par":3,"tags":["a"],"title":""}"#
    );
}

#[test]
fn notes_are_converted_as_they_stand_and_stay_in_their_place() {
    let text = "My pack\nhttp://example.org/a\n\nTitle: A\nTBS\nNice :-)\nSolution: L\nBy: Ann\nSolution: L\nBy: Bo\n";
    let xsb = converted_to(text, Form::Xsb);
    assert_eq!(converted_to(&xsb, Form::Xsb), xsb);
    assert_eq!(
        xsb.replace("#####\n#.$@#\n#####", "BOARD"),
        "My pack\nhttp://example.org/a\n\nA\n\nBOARD\nTitle: A\nNice :-)\n\nSolution\nL\nBy: Ann\n\nSolution\nL\nBy: Bo\n"
    );
    let list = "[\n{title: 'A', rows: ['TBS']}, // hard\n{title: 'B', rows: ['T.BS']} // easy\n]";
    assert_eq!(converted_to(list, Form::Soko), "Title: A\nTBS\n; hard\n\nTitle: B\nT.BS\n; easy\n");
}

#[test]
fn a_level_that_would_not_read_back_is_left_out() {
    let wide = format!("{0}...\nSBT{0}", ".".repeat(2045));
    let (converted, refused) = invariants::converted(&pack(&format!("{wide}\n\nTBS")), Form::Xsb);
    assert_eq!(refused, [(0, WriteError::Misread(1))]);
    assert_eq!(converted.unwrap(), "#####\n#.$@#\n#####\n");
}

#[test]
fn a_solution_in_the_header_passes_to_no_level() {
    invariants::hold("Pack\nSolution: d\nBroken\n\n$#\n\n@$.");
}

#[test]
fn converting_keeps_the_remarks_on_rows() {
    let converted = converted_to("T.. ; top\n.BS // then up\n\nTBS", Form::Soko);
    assert_eq!(converted, "T..\n.BS\nComment:\n; top\n; then up\nComment-End:\n\nTBS\n");
}

#[test]
fn a_note_stays_a_note_when_converted() {
    for note in
        [";####", "T:..#", "#.B.# too easy", "Title: A\nTitle: ['T.BS']", "Solution: L\n\nLull"]
    {
        invariants::hold(&format!("Up\nTBS\n{note}"));
    }
}

fn soko_of(name: &str, text: &str, indexes: &[usize]) -> String {
    let pack = Pack::new(text.to_owned(), Dialect::of_file(name));
    let levels: Vec<_> = indexes.iter().map(|&index| (&pack, index)).collect();
    let converted = convert(Form::Soko, Spoilers::Kept, &levels).unwrap();
    assert_eq!(converted.omissions, []);
    converted.text
}

#[test]
fn in_xsb_no_lone_note_becomes_the_next_boards_title() {
    let text = "Title: One\nTBS\n\nTitle: Two\nTBS\n\nTBS\n\nTBS\nPushes: 1\n\nTitle: Dull\nTBS\nSolution: L\n\nTBS";
    let xsb = converted_to(text, Form::Xsb);
    assert_eq!(
        xsb.replace("#####\n#.$@#\n#####", "B"),
        "B\nTitle: One\n\nTwo\n\nB\nTitle: Two\n\n3\n\nB\n\nB\nPushes: 1\n\n5\n\nB\nTitle: Dull\n\nSolution\nL\n\nB\n"
    );
}

#[test]
fn in_xsb_no_note_passes_for_moves_or_for_the_solvers_name() {
    let notes = |notes| converted_to(&format!("TBS.\n{notes}"), Form::Xsb).split_off(21);
    assert_eq!(notes("Solution\nL\nRudd"), "\nSolution\nL\n; Rudd\n");
    assert_eq!(notes("Solution\nL\nrlrlL"), "\nSolution\nL\n\nrlrlL\n");
    assert_eq!(
        notes("Solution: L\nSolution: rlL\nAuthor: Ann"),
        "Author: Ann\n\nSolution\nL\n\nSolution\nrlL\n"
    );
    let solved_by = soko_of("a.sok", "TBS\n\nSolution\nL\nAuthor: Bo", &[0]);
    assert_eq!(solved_by, "TBS\nSolution\nL\nSolver: Bo\n");
}

#[test]
fn only_a_size_that_is_structure_follows_the_board_and_only_moves_are_respelt() {
    let text = "Title: 3x1\nTBS\nWidth: 3\nTime: 1 h 3 min\nSolution by\nWes";
    let xsb = converted_to(text, Form::Xsb).split_off(18);
    assert!(converted_to("TBS\nSolution: Wes", Form::Json).contains("Wes"));
    assert_eq!(xsb, "Title: 3x1\nWidth: 5\nTime: 1 h 3 min\nSolution by\n; Wes\n");
}

#[test]
fn each_collection_keeps_its_author_and_its_notes() {
    let level = |id| format!("<Level Id='{id}'><L>.$@</L></Level>");
    let a = level("A");
    let b = level("B");
    let c = level("C");
    let slc = format!(
        "<SokobanLevels><Title>All</Title><LevelCollection Copyright='Ann'>{a}</LevelCollection>\
         <LevelCollection Copyright='Bo' Year='1999'><!-- best -->{b}</LevelCollection>\
         <LevelCollection>{c}</LevelCollection><Url>far</Url></SokobanLevels>"
    );
    let top = "Collection: All\nUrl: far\n";
    assert_eq!(
        soko_of("a.slc", &slc, &[1]),
        format!("{top}Author: Bo\nYear: 1999\n\nTitle: B\nTBS\n; best\n")
    );
    assert_eq!(
        soko_of("a.slc", &slc, &[0, 1]),
        format!(
            "{top}Author: Ann\n\nTitle: A\nTBS\n\nTitle: B\nTBS\nAuthor: Bo\nYear: 1999\n; best\n"
        )
    );
    assert_eq!(
        soko_of("a.slc", &slc, &[0, 2]),
        format!("{top}\nTitle: A\nTBS\nAuthor: Ann\n\nTitle: C\nTBS\n")
    );

    let json = r#"{"packs": {"Easy": {"author": "Ann", "levels": [{"rows": ["TBS"]}, {"rows": ["T.BS"]}]},
                   "Hard": {"author": "Bo", "levels": [{"rows": ["T..BS"]}, {"rows": ["T...BS"]}]}}}"#;
    let third = soko_of("a.json", json, &[2]);
    assert!(
        third.contains("Author: Bo") && third.contains("Hard") && !third.contains("Ann"),
        "{third}"
    );
}

#[test]
fn a_level_whose_notes_are_hidden_still_names_its_author() {
    let converted = converted_to("T.BS ; far\nAuthor: Bo", Form::Soko);
    assert_eq!(converted, "T.BS\nComment:\n; far\nComment-End:\nAuthor: Bo\n");
}

#[test]
fn every_word_round_the_levels_is_carried() {
    for (name, text) in [
        (
            "a.slc",
            "<Level Id='1'>one<Best by='two'>three<At>four</At></Best><L n='five'>.$@</L><L>###</L><![CDATA[six]]></Level>",
        ),
        (
            "a.json",
            "{\"one\": [\"TBS\"],\n// two\n// three\n\"four\": [\"T.BS\"], \"note\": \"five\" /* six */}",
        ),
        (
            "a.json",
            r#"[["one", ["TBS"]], {"title": "two"}, {"rows": ["T.BS"], "x": {"three": ["four"]}}, "five six"]"#,
        ),
        (
            "a.md",
            "Here is one:\n\n{\"rows\": [\"TBS\"]}\n\nAnd two, (three),\nhttp://four\n\n{\"rows\": [\"T.BS\"]}\nfive six",
        ),
        ("a.txt", "Try one: ['TBS'] two\nthree,\n\nfour;\n['T.BS'] // five six"),
    ] {
        let count = Pack::new(text.to_owned(), Dialect::of_file(name)).sections().len();
        let converted = soko_of(name, text, &Vec::from_iter(0..count)).to_lowercase();
        for word in ["one", "two", "three", "four", "five", "six"] {
            assert_eq!(converted.matches(word).count(), 1, "{word} in\n{converted}");
        }
    }
}

#[test]
fn slc_numbers_an_untitled_level_and_names_what_it_cannot_hold() {
    let pack = pack("TBS\n\nT.BS\nBell: \u{7}");
    let converted = convert(Form::Slc, Spoilers::Kept, &[(&pack, 0), (&pack, 1)]).unwrap();
    assert!(converted.text.contains("Id=\"1\"") && converted.text.contains("Id=\"2\""));
    assert_eq!(converted.omissions, [(1, Omission::ControlCharacter)]);
}

#[test]
fn json_repeats_no_key() {
    let json = converted_to("TBS\nTag: a\nTag: b\nTAG: c\nGrid: d", Form::Json);
    let levels: Vec<serde_json::Map<_, _>> = serde_json::from_str(&json).unwrap();
    let keys = Vec::from_iter(levels[0].keys());
    assert_eq!(keys, ["TAG 3", "grid", "grid 2", "tag", "tag 2", "title"]);
}

#[test]
fn a_paragraph_above_each_board_and_a_second_header_credit_the_levels_below() {
    let above = "Level: one\nAuthor: Ann\n\nTBS\n\nLevel: two\nAuthor: Bo\n\nT.BS";
    let joined = "Collection: A\nAuthor: Ann\n\n; 1\nTBS\n\nCollection: B\nAuthor: Bo\n\n; 1\nT.BS";
    for text in [above, joined] {
        let names =
            |index| ["Ann", "Bo"].map(|name| soko_of("a.txt", text, &[index]).contains(name));
        assert_eq!([names(0), names(1)], [[true, false], [false, true]], "{text}");
    }
}

#[test]
fn a_programs_comments_at_its_levels_are_carried() {
    let text = "# One\na = ['TBS']  # by Ann\n\n# Drawn by Bo\n# Two\nb = ['T.BS']  # last\n\n# Main loop\n";
    assert_eq!(soko_of("a.py", text, &[0]), "Title: One\nTBS\n; by Ann\n");
    assert_eq!(soko_of("a.py", text, &[1]), "Title: Two\nT.BS\n; Drawn by Bo\n; last\n");
}

#[test]
fn json_keeps_members_that_say_nothing() {
    let text = r#"{"rows": ["TBS"], "hint": "", "tags": [], "author": null}"#;
    let json = converted_to(text, Form::Json);
    assert!(
        [r#""hint": """#, r#""tags": []"#, r#""author": null"#]
            .iter()
            .all(|member| json.contains(member))
    );
    assert_eq!(converted_to(text, Form::Soko), "TBS\n");
}

#[test]
fn a_field_on_the_line_above_a_board_in_braces_is_carried() {
    let text = "{\nname: one\nauthor: Ann Lee\n#####\n#@$.#\n#####\npar: 3\n}\n";
    let fields = "Name: one\nAuthor: Ann Lee\nPar: 3\n";
    assert_eq!(converted_to(text, Form::Soko), format!("#####\n#SBT#\n#####\n{fields}"));
}

#[test]
fn a_board_in_a_long_string_keeps_the_members_of_its_object() {
    for (open, close) in [("`", "`"), ("dedent('''", "''')"), ("parse(`", "`.trim())")] {
        let text =
            format!("a = {{name: 'one', map: {open}\n#####\n#@$.#\n#####\n{close}, par: 3}}");
        let expected = "Title: one\n#####\n#SBT#\n#####\nPar: 3\n";
        assert_eq!(soko_of("a.js", &text, &[0]), expected, "{text}");
    }
}

#[test]
fn slc_has_a_title_and_a_description_that_do_not_come_back() {
    let slc = converted_to("Title: A\nTBS", Form::Slc);
    assert!(slc.contains("<Title>Untitled pack</Title>\n  <Description>No description given<"));
    assert_eq!(converted_to(&slc, Form::Soko), "Title: A\n#####\n#TBS#\n#####\n");
}

#[test]
fn a_saved_game_comes_back_from_slc_under_its_heading() {
    for heading in ["SaveGame", "Snapshot", "Saved game", "Save 2"] {
        let slc = converted_to(&format!("T.BS\n\n{heading}\nL"), Form::Slc);
        let back = converted_to(&slc, Form::Xsb);
        assert!(back.ends_with(&format!("Title: 1\n\n{heading}\nL\n")), "{back}");
    }
}
