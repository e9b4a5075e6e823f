//! The formatter, conversion and encodings.

use super::{Notation, apply, invariants};
use crate::syntax::{Form, convert, decode, tidy};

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
        assert_eq!(apply(text, &tidy(text, Notation::Sbt)), expected);
    }
}

fn converted_to(text: &str, form: Form) -> String {
    form.join(&convert(text, Notation::Sbt, form))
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
        assert_eq!(decoded.apply(&tidy(text, Notation::Sbt)), tidied);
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
fn invalid_bytes_survive_the_formatter() {
    let decoded = decode(b"\xef\xbb\xbf; \xff \nTBS");
    assert_eq!(decoded.apply(&tidy(&decoded.text, Notation::Sbt)), b"\xef\xbb\xbf; \xff\nTBS\n");
}

#[test]
fn conversion_keeps_titles_and_notes() {
    let text = "Title: Pack\n\n; Left\nTBS\nPushes: 1\n\nSolution\nL\n\nT?BS\n\n; Last\n#####\n#@$.#\n#####\n";
    let converted = |form| converted_to(text, form);
    assert_eq!(
        converted(Form::Xsb),
        "Collection: Pack\n\nTitle: Left\n#####\n#.$@#\n#####\nPushes: 1\nSolution\nL\n\nTitle: Last\n#####\n#@$.#\n#####\n"
    );
    let json = converted(Form::Json);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()[0]["grid"][0][1], "B");
    assert_eq!(
        converted_to(&json, Form::Soko),
        "Title: Left\nTBS\nPushes: 1\nSolution: L\n\nTitle: Last\n#####\n#SBT#\n#####\n"
    );
    let slc = "<SokobanLevels><Title>In &amp; out</Title><Level Id='1'><L>.$@</L></Level></SokobanLevels>";
    assert_eq!(converted_to(slc, Form::Soko), "Collection: In & out\n\nTitle: 1\nTBS\n");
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
    assert_eq!(converted, "T..\n.BS\n; top\n; then up\n\nTBS\n");
}

#[test]
fn a_note_stays_a_note_when_converted() {
    for note in
        [";####", "T:..#", "#.B.# too easy", "Title: A\nTitle: ['T.BS']", "Solution: L\n\nLull"]
    {
        invariants::hold(&format!("Up\nTBS\n{note}"));
    }
}
