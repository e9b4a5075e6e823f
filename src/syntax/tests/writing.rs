//! The formatter and encodings, and texts that are awkward to write.

use super::invariants::{self, edited, pack};
use crate::syntax::{decode, tidy};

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
