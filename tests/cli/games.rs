//! A game's own files: what is said of those that are not read, and writing boards in its tiles.

use std::fs;

use super::Folder;

const SETTINGS: &str = r##"
[[tiles]]
files = ["letters.*", "*.tmx"]
wall = "w"
floor = "."
player = "p"
box = "b"
target = "g"

[[tiles]]
files = ["ids.csv"]
wall = ["101", "102"]
floor = ["-1"]
player = ["53"]
box = ["10"]
target = ["65"]
box-on-target = ["11"]

[[tiles]]
files = ["game.txt"]
format = "puzzlescript"
wall = "#"
floor = "."
player = "P"
box = "*"
target = "O"
"##;

#[test]
fn output_takes_the_tiles_that_the_project_gives_its_path() {
    let pack = "Title: One\nSB.T\n####\nPushes: 2\n\nSBT*\n";
    let folder = Folder::with(&[("soko.toml", SETTINGS), ("a.soko", pack)]);
    let written = |name: &str| {
        let run = folder.run(&format!("convert a.soko --output {name}"));
        format!("{}{}", fs::read_to_string(folder.path(name)).unwrap_or_default(), run.transcript())
    };
    insta::assert_snapshot!(["ids.csv", "letters.json", "a.tmx", "game.txt"].map(written).join("\n"), @"
    53,10,-1,65
    101,101,101,101

    53,10,65,11
    [exit status 0]
    pb.g
    wwww
    soko: a.soko:6:1: level 2 is left out: the tiles in soko.toml have no box-on-target; add one there
    [exit status 1]
    soko: a.tmx: soko writes no Tiled map and no PuzzleScript game; choose another --output
    [exit status 2]
    soko: game.txt: soko writes no Tiled map and no PuzzleScript game; choose another --output
    [exit status 2]
    ");
}

#[test]
fn a_games_file_is_not_replaced_by_nothing() {
    let folder =
        Folder::with(&[("soko.toml", SETTINGS), ("a.soko", "SBT*"), ("letters.txt", "pbg")]);
    assert_eq!(folder.run("convert a.soko --output letters.txt --force").status, 1);
    assert_eq!(fs::read_to_string(folder.path("letters.txt")).unwrap(), "pbg");
}

#[test]
fn the_message_for_a_file_without_levels_says_what_would_work() {
    for (name, text, advice) in [
        ("a.tmx", "<map tilewidth=\"8\"/>", "list its ids under [[tiles]] in soko.toml"),
        ("a.txt", "OBJECTS\n.000.\n.#@0.\n\nCOLLISIONLAYERS\n", "PuzzleScript game, so declare"),
        ("a.py", "a = [[1, 1, 1, 1], [1, 2, 3, 4]]", "declared in soko.toml"),
        ("a.json", "{\"boxes\": [[1, 2], [3, 2]]}", "coordinates, have a script print"),
        ("a.tscn", "[gd_scene format=3]\ntiles = [0, 0, 0, 0]", "scene, so have a script print"),
        ("a.dat", "\u{1}\u{1}\u{1}\u{1}\u{0}\u{2}", "no text, so have a script print"),
    ] {
        let run = Folder::with(&[(name, text)]).run(&format!("check --format json {name}"));
        let message = run.column("message")[0].to_string();
        assert!(message.contains(advice), "{message}");
        assert_ne!(message.contains("soko.toml"), message.contains("soko check -"), "{message}");
    }
}

#[test]
fn a_maps_objects_stand_where_the_file_of_their_tileset_says() {
    let settings = "[[tiles]]\nfiles = ['*/*.tmx']\nwall = '1'\nfloor = '0'\nplayer = '4'\nbox = '2'\ntarget = '3'";
    let map = r#"<map width="4" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../a &amp; b.tsx"/>
        <layer><data encoding="csv">0,0,0,0,4,0,0,3</data></layer>
        <objectgroup><object gid="2" x="8" y="8"/></objectgroup></map>"#;
    let board = |tileset| {
        let files = [("soko.toml", settings), ("maps/a.tmx", map), ("a & b.tsx", tileset)];
        Folder::with(&files).run("convert maps/a.tmx --to soko").stdout
    };
    assert_eq!(board("<tileset/>"), ".B..\nS..T\n");
    assert_eq!(board(r#"<tileset objectalignment="topleft"/>"#), "....\nSB.T\n");
}
