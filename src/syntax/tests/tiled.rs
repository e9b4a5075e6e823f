//! Maps of the Tiled editor.

use super::invariants::{hold_in, pack_in};
use super::{after, check_in, listed, outline};
use crate::board::{Square, Symmetry, Tile};
use crate::syntax::{Dialect, FormErrorKind, WriteError};

fn ids(name: &str) -> Dialect {
    listed(name, ["71|72", "0|89", "53", "12", "40", "", ""])
}

/// A map of 4 by 2 squares, each 16 pixels wide.
fn tmx(content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"4\" height=\"2\" \
         tilewidth=\"16\" tileheight=\"16\">\n{content}</map>\n"
    )
}

fn layer(ids: &str) -> String {
    format!("<layer width=\"4\" height=\"2\">\n<data encoding=\"csv\">\n{ids}\n</data>\n</layer>\n")
}

fn json(layers: &str) -> String {
    format!(
        r#"{{"height": 2, "layers": [{layers}], "tileheight": 16, "tilewidth": 16, "width": 4}}"#
    )
}

const LANE: &str = "71,71,71,71,\n53,12,89,40";
const GROUND: &str = "71,71,71,71,\n89,89,89,40";

#[track_caller]
fn check(text: &str, expected: &str) {
    check_in(ids(if text.starts_with('<') { "a.tmx" } else { "a.json" }), text, &[expected]);
}

#[test]
fn visible_layers_are_stacked() {
    let pieces = layer("12,0,0,0,\n53,2147483660,0,12");
    let hidden = layer(LANE).replace("<layer", "<layer visible=\"0\"");
    let group = format!("<group>{pieces}</group><group visible=\"0\">{}</group>", layer("1"));
    let target = layer("0,0,0,0,\n40,0,0,0");
    check(&tmx(&[layer(GROUND), group, hidden, target].concat()), "#### +B.*");
    let tiles = |ids: &str| format!(r#"{{"data": [{ids}], "type": "tilelayer", "visible": true}}"#);
    let group = format!(r#"{{"layers": [{}], "type": "group"}}"#, tiles("0,0,0,0,53,12,0,0"));
    check(&json(&[tiles(GROUND), group].join(",")), "#### SB.T");
}

#[test]
fn a_tile_object_stands_where_its_picture_does() {
    let with_box = |tileset: &str, place: &str| {
        tmx(&format!(
            "<tileset firstgid=\"1\" {tileset}/>{}<objectgroup><object x=\"3\" y=\"3\"/>\
             <object gid=\"53\" x=\"0\" y=\"32\" visible=\"0\"/><object gid=\"12\" {place}/>\
             </objectgroup>",
            layer("71,71,71,71,\n53,0,0,40")
        ))
    };
    for (tileset, place) in [
        ("", r#"x="16" y="32" width="16" height="16""#),
        ("", r#"x="14.7" y="33.2""#),
        ("", r#"x="16" y="32" width="16" height="40""#),
        ("", r#"x="16" y="16" rotation="90""#),
        ("", r#"x="32" y="16" rotation="180""#),
        (r#"objectalignment="topleft""#, r#"x="16" y="16""#),
        (r#"objectalignment="center""#, r#"x="24" y="24""#),
    ] {
        check(&with_box(tileset, place), "#### SB.T");
    }
    check(&with_box("", r#"x="64" y="32""#), "ObjectOutside<object>");
    check(&with_box("", r#"x="0" y="32""#), "MissingBox<71,71,71,71> PlayerOnBox<12>");
}

#[test]
fn an_unknown_id_is_named_once_and_without_its_flips() {
    let text = tmx(&[layer(LANE), layer("2147483725,77,0,0,\n0,0,0,0")].concat());
    let errors = pack_in(ids("a.tmx"), &text).level(0).0.board.unwrap_err();
    let kinds: Vec<_> = errors.into_iter().map(|error| error.kind).collect();
    assert_eq!(kinds, [FormErrorKind::UnknownWord("77".into())]);
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let map = tmx(&layer(LANE));
    for (from, to, expected) in [
        ("csv", "base64", "Encoding<base64>"),
        (" encoding=\"csv\"", "", "Encoding<data>"),
        ("<map", "<map infinite=\"1\"", "Infinite<1>"),
        ("orthogonal", "hexagonal", "Orientation<hexagonal>"),
        ("<layer", "<layer offsety=\"-16\"", "Offset<-16>"),
        (",40", "", "WrongCount<layer>"),
        ("width=\"4\" height=\"2\" t", "width=\"x\" height=\"2\" t", "NeedsNumber<x>"),
        (
            "</map>",
            "<objectgroup><object template=\"a.tx\"/></objectgroup></map>",
            "Template<a.tx>",
        ),
        ("</layer>", "", "Broken<<>"),
    ] {
        check(&map.replace(from, to), expected);
    }
    check(
        &json(r#"{"data": "AAAA", "encoding": "base64", "type": "tilelayer"}"#),
        "Encoding<base64>",
    );
    let nested = format!("{}{}", r#"{"layers": ["#.repeat(5000), "]}".repeat(5000));
    check(&json(&nested), "TooDeep<{>");
}

#[test]
fn no_part_of_a_map_is_a_panic() {
    let tiles = format!(r#"{{"data": [{LANE}], "name": "é", "type": "tilelayer"}}"#);
    for text in [tmx(&layer(LANE)), json(&tiles)] {
        for (at, letter) in text.char_indices() {
            let without_letter = [&text[..at], &text[at + letter.len_utf8()..]].concat();
            hold_in(ids("a.tmx"), &without_letter);
            assert_eq!(outline(&pack_in(ids("a.tmx"), &text[..at])).len(), 1);
        }
    }
}

#[test]
fn properties_are_fields() {
    let properties = r#"<properties><property name="name" value="A &amp; B"/></properties>"#;
    check(&tmx(&[properties, &layer(LANE)].concat()), "A & B: #### SB.T");
    let old = json(&format!(r#"{{"data": [{LANE}]}}"#)).replacen(
        '{',
        r#"{"properties": {"name": "A"}, "#,
        1,
    );
    check(&old, "A: #### SB.T");
}

#[test]
fn a_map_of_one_layer_is_edited_with_its_sizes_and_flips() {
    let flipped = tmx(&layer("71,72,71,2147483719,\n53,12,89,40"));
    let mirror = Symmetry::all().find(|turn| {
        turn.size(4, 2) == (4, 2) && turn.square(Square::new(0, 0), 4, 2).pair() == [0, 3]
    });
    let mirrored = after(ids("a.tmx"), &flipped, |writer| writer.turn(mirror.unwrap()));
    assert_eq!(mirrored.unwrap(), tmx(&layer("2147483719,71,72,71,\n40,89,12,53")));

    let grow =
        |text: &str| after(ids("a.tmj"), text, |writer| writer.stroke(Tile::Floor, &[(2, 4)]));
    let grown = tmx(&layer("71,71,71,71,71,\n53,12,89,40,71,\n71,71,71,71,0"));
    let grown = grown.replace(r#"width="4" height="2""#, r#"width="5" height="3""#);
    assert_eq!(grow(&tmx(&layer(LANE))).unwrap(), grown);
    let one =
        json(r#"{"data": [71, 71, 71, 71, 53, 12, 89, 40], "type": "tilelayer", "width": 4}"#);
    check(&grow(&one).unwrap(), "##### SB.T# ####.");
    assert!(grow(&one).unwrap().contains(r#""tilelayer", "width": 5"#));
    let two = tmx(&[layer(LANE), "<objectgroup/>".into()].concat());
    assert_eq!(grow(&two), Err(WriteError::SeveralLayers));
}
