//! The formatter, conversion and encodings.

use super::invariants::{self, edited, pack};
use crate::syntax::{Form, Refusal, decode, tidy};

#[test]
fn the_formatter_tidies_blanks_only() {
    for (text, expected) in [
        ("\n\n; Pack \n\n\n\n  TBS\t\nNext\nT.BS", "; Pack\n\n  TBS\n\nNext\nT.BS\n"),
        ("TBS\r\n \r\n\r\nT.BS\r\n\r\n", "TBS\r\n\r\nT.BS\r\n"),
        ("TBS\r \nT.BS", "TBS\r\rT.BS\r"),
        ("TBS\n\n\n\n...\n", "TBS\n\n\n...\n"),
        ("1 3\nTBS\n1 4\nT.BS \n0 0\n", "1 3\nTBS\n1 4\nT.BS\n0 0\n"),
        (" \n", ""),
    ] {
        assert_eq!(edited(&pack(text), &tidy(&pack(text)).unwrap()), expected);
    }
}

fn converted_to(text: &str, form: Form) -> String {
    let (converted, refused) = invariants::converted(&pack(text), form);
    assert_eq!(refused, []);
    converted.unwrap()
}

fn encoded(text: &str) -> [Vec<u8>; 5] {
    let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    [
        text.into(),
        format!("\u{feff}{text}").into(),
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::GBK.encode(text).0.into(),
    ]
}

#[test]
fn a_file_keeps_its_encoding() {
    let text = "\r\nTitle: 上面的仓库里有一个箱子  \r\nTBS";
    for (file, tidied) in
        encoded(text).iter().zip(encoded("Title: 上面的仓库里有一个箱子\r\nTBS\r\n"))
    {
        let decoded = decode(file);
        assert_eq!(decoded.text, text);
        assert_eq!(decoded.apply(&tidy(&pack(text)).unwrap()), Some(tidied));
    }
    assert_eq!(decode(b"Title: Entrep\xf4t ferm\xe9").text, "Title: Entrepôt fermé");
}

#[test]
fn xml_is_in_the_encoding_that_it_declares() {
    let last = |label: &str, bytes: &[u8]| {
        let declaration = format!("<?xml version='1.0' encoding='{label}'?>");
        decode(&[declaration.as_bytes(), bytes].concat()).text.chars().last()
    };
    assert_eq!(last("windows-1251", b"\xe4"), Some('д'));
    assert_eq!(last("ISO-8859-7", b"\xe4"), Some('δ'));
    assert_eq!(last("UTF-16", "é".as_bytes()), Some('é'));
}

#[test]
fn nothing_is_written_behind_half_a_character() {
    let decoded = decode(b"\xff\xfeT\0B\0S\0\n\0;");
    assert_eq!(decoded.apply(&tidy(&pack(&decoded.text)).unwrap()), None);
}

#[test]
fn invalid_bytes_survive_the_formatter() {
    let decoded = decode(b"\xef\xbb\xbf; \xff \nTBS");
    assert_eq!(
        decoded.apply(&tidy(&pack(&decoded.text)).unwrap()).unwrap(),
        b"\xef\xbb\xbf; \xff\nTBS\n"
    );
}

#[test]
fn conversion_keeps_titles_and_notes() {
    let text = "Title: Pack\n\n; Left\nTBS\nPushes: 1\n\nSolution\nL\n\nT?BS\n\n; Last\n#####\n#@$.#\n#####\n";
    let converted = |form| converted_to(text, form);
    assert_eq!(
        converted(Form::Xsb),
        "Collection: Pack\n\n#####\n#.$@#\n#####\nTitle: Left\nPushes: 1\n\nSolution\nL\n\n#####\n#@$.#\n#####\nTitle: Last\n"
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
        "My pack\nhttp://example.org/a\n\nBOARD\nTitle: A\nNice :-)\n\nSolution\nL\nBy: Ann\n\nSolution\nL\nBy: Bo\n"
    );
    let list = "[\n{title: 'A', rows: ['TBS']}, // hard\n{title: 'B', rows: ['T.BS']} // easy\n]";
    assert_eq!(converted_to(list, Form::Soko), "Title: A\nTBS\n; hard\n\nTitle: B\nT.BS\n; easy\n");
}

#[test]
fn a_level_that_would_not_read_back_is_left_out() {
    let wide = format!("{0}...\nSBT{0}", ".".repeat(2045));
    let (converted, refused) = invariants::converted(&pack(&format!("{wide}\n\nTBS")), Form::Xsb);
    assert_eq!(refused, [(0, Refusal::Misread(1))]);
    assert_eq!(converted.unwrap(), "#####\n#.$@#\n#####\n");
}

/// Each of these once broke an invariant.
#[test]
fn awkward_texts_hold_the_invariants() {
    for text in [
        "[[\"TBS\"],[\u{2}T.BS\"]] [[\"T\"],[\"B\"],\rte f[o",
        "[[\"TBS\"],[\"T\u{1}\0\0\0\0\0\0\u{3}.B\"],[\"S\"]]",
        "T.B[ÿþÿ6\n1¼ÿ,ÿïÿÿÿÐÿ[\"TBS\"],[S",
        "#....#....#\n..#TTTes\n########\n#S.B...#",
        "###\nTitle: A\n##\n# # #\n# @ #\n#   #\n#.$ \n",
        "N[\"S\"\n##\n#.\nspace floor: [\n S[# \n\"\".#\n#.\nRhe",
        "[\"S.B\", # \n\"..T\"]",
        "[\"S.B\",\n * \n * \"..T\"]",
    ] {
        invariants::hold(text);
    }
}

#[test]
fn writing_makes_no_list_out_of_notes() {
    for text in [
        "; A\": [\"S.B\",\"..T\"]\nTBS",
        "; A\": [‘S.B’,‘..T’]\nTBS",
        "SBT\n[\n[\"#\"\"#\"\".\"\"ach t\"",
        "...: [\n ,\"#\",\"#\",\"#\"]Ł\n#@$.#[\"\"#\". ,..: '\n ,\"\"\",\"#\"!\0\0\u{7f}####Array()?????    ##\n # .#!#\n##",
    ] {
        invariants::hold(text);
    }
}

#[test]
fn a_new_field_keeps_clear_of_the_next_level() {
    invariants::hold("a = [\"SB.T\"]; b = [\n\"SB..T\"]");
    invariants::hold("Pack\r\rSB.T\nLull\nSB..T");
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
