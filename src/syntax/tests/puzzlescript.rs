//! PuzzleScript games.

use super::invariants::{converted, edited, pack_in};
use super::{after, check_in, listed};
use crate::board::Tile;
use crate::board::naive::board;
use crate::syntax::{Dialect, FileKind, Form, add_level};

const SOURCE: &str = "title Sheds (the first)\nauthor The soko project\n\n=======\nOBJECTS\n=======\n\n\
                      Wall\nbrown\n#####\n#P*O#\n\n=====\nRULES\n=====\n\n\
                      [ Player Wall ] -> message Ouch :(\n\n======\nlevels\n======\n\n";

fn script() -> Dialect {
    Dialect { kind: FileKind::PuzzleScript, ..listed("a.txt", ["#", ".", "P", "*", "O", "@", ""]) }
}

#[track_caller]
fn check(levels: &str, expected: &[&str]) {
    check_in(script(), &format!("{SOURCE}{levels}"), expected);
}

#[test]
fn only_the_paragraphs_of_the_last_section_are_boards() {
    check("", &[]);
    check(
        "MESSAGE One :(\nP*O\nmessage\"Two\"\n  p*.o\n  ####\n\nO*P",
        &["SBT", "SB.T ####", "TBS"],
    );
    check("P*O\n#x#\n", &["UnknownTile<x>"]);
}

#[test]
fn comments_nest_and_part_no_rows() {
    check("(\nP*O\n\n(old)\nO*P\n)\nP*O (ends\nlater)\n(between)\n###\n", &["SBT ###"]);
    check("(Far above)\n\n(First shed)\nP*O\n\n(#P*O#)\nO*P", &["First shed: SBT", "TBS"]);
}

#[test]
fn case_matters_only_where_the_game_says_so() {
    let text = format!("case_sensitive\n{SOURCE}P*Oo");
    check_in(script(), &text, &["UnknownTile<o>"]);
}

#[test]
fn a_game_is_told_by_its_headings_too() {
    let text = format!("COLLISIONLAYERS\n{SOURCE}P*O");
    check_in(Dialect { kind: FileKind::Text, ..script() }, &text, &["SBT"]);
    check_in(Dialect::of_file("a.txt"), &text, &[]);
}

#[test]
fn it_converts_to_its_levels_and_their_credit() {
    let pack = pack_in(script(), &format!("{SOURCE}message Go!\n(One)\nP*O (easy)\n"));
    insta::assert_snapshot!(converted(&pack, Form::Soko).0.unwrap(), @r"
    Collection: Sheds
    Author: The soko project

    Title: One
    SBT
    ; easy
    ");
}

#[test]
fn an_edit_changes_nothing_but_rows() {
    let text = format!("{SOURCE}message Go!\np*.o (easy)\n\nmessage Done\n");
    let grown = after(script(), &text, |writer| writer.stroke(Tile::Wall, &[(-1, 0), (0, 2)]));
    assert_eq!(grown.unwrap(), text.replace("p*.o", "####\np*#o"));
    let pack = pack_in(script(), &text);
    let (edit, _) = add_level(&pack, Some(0), &board("TBS")).unwrap();
    assert_eq!(edited(&pack, &[edit]), text.replace("(easy)", "(easy)\n\nO*P"));
}
