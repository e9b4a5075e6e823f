use std::fs;

use tempfile::TempDir;

use super::{FileSettings, Projects};
use crate::board::Tile;
use crate::check::Code;

const TILES: &str = "[[tiles]]\nfiles = ['maps/*.txt']\nwall = 'X'\nfloor = ' _'\nplayer = 'P'\nbox = '*'\ntarget = 'o'\n";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn settings(folder: &TempDir, file: &str) -> FileSettings {
    Projects::default().settings_of(&folder.path().join(file)).unwrap()
}

#[test]
fn the_nearest_file_applies_alone_and_patterns_count_from_it() {
    let outer = format!("include = ['./maps/*.txt', '*', 'all/']\nallow = ['open-wall']\n{TILES}");
    let folder = folder(&[("soko.toml", outer.as_bytes()), ("sub/soko.toml", b"")]);
    let said = |file| {
        let FileSettings { dialect, allowed, is_included, .. } = settings(&folder, file);
        (dialect.file_legend.letter(Tile::Wall), allowed == [Code::OpenWall], is_included)
    };
    assert_eq!(said("maps/a.txt"), ('X', true, true));
    assert_eq!(said("sub/../maps/./a.txt"), ('X', true, true));
    assert_eq!(said("maps/old/a.txt"), ('#', true, false));
    assert_eq!(said("sub/maps/a.txt"), ('#', false, false));
    assert_eq!(said("all/old/a.dat"), ('#', true, true));
    assert_eq!(said("soko.toml"), ('#', true, false));
}

#[test]
fn it_is_read_as_editors_save_it() {
    let text = "\u{feff}allow = ['open-wall']\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(settings(&folder(&[("soko.toml", bytes)]), "a.soko").allowed, [Code::OpenWall]);
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let changed = |from, to| TILES.replace(from, to);
    for (text, expected) in [
        ("alow = []".to_owned(), "1:1: unknown field 'alow'"),
        ("allow = ['open-walls']".to_owned(), "1:10: 'open-walls' is no code"),
        ("include = 'a'".to_owned(), "1:11: invalid type"),
        ("include = ['a[']".to_owned(), "1:12: 'a[': unclosed"),
        ("include = ['../a']".to_owned(), "1:12: '../a': a pattern names files below"),
        ("include = ['!a']".to_owned(), "1:12: '!a': a pattern cannot"),
        ("include = [".to_owned(), "1:12: "),
        (changed("'o'", "'X'"), "7:10: 'X' cannot be target: it is wall already"),
        (changed("'o'", "''"), "7:10: target needs a character"),
        (changed("'X'", "'X '"), "3:8: ' ' cannot be wall"),
        (changed("'X'", "';'"), "3:8: ';' cannot be wall"),
        (changed("'X'", "'⬛\u{fe0f}'"), "3:8: '\\u{fe0f}' cannot be wall"),
        (changed("target", "goal"), "7:1: unknown field 'goal'"),
        (changed("wall = 'X'\n", ""), "1:1: missing field 'wall'"),
    ] {
        let folder = folder(&[("soko.toml", text.as_bytes())]);
        let error = Projects::default().settings_of(&folder.path().join("a.soko")).unwrap_err();
        assert!(error.to_string().contains(&format!("soko.toml:{expected}")), "{error}");
    }
}
