//! Run-length code, lists, XML and UVa input.

use super::{check, check_file, first};
use crate::board::Square;
use crate::syntax::Role;

#[test]
fn run_length_code_is_expanded() {
    check("6#|#.-$@#|6#", &["###### #T.BS# ######"]);
    check("6#\n#.-$@#\n6#", &["###### #T.BS# ######"]);
    check("2(2(#-)#|)#.$@#|", &["#.#.# #.#.# #TBS#"]);
    check("3#|\n2-|\n.$@", &["### ... TBS"]);
    check("6#\n#.-$@#\n#----#\n#----#\n6#", &["###### #T.BS# #....# #....# ######"]);
    check("###\n3-|\n.$@", &["### ... TBS"]);
    check("T3.BS|", &["T...BS"]);
}

#[test]
fn errors_in_run_length_code_are_on_their_character() {
    check("6#|#.2x$@#|7#", &["UnknownTile<x>"]);
    check("5#|2(#.$@#|5#", &["RunLength<(>"]);
    check("5#|#.0-$@#|5#", &["RunLength<0>"]);
    check("5#|#.$@2()#|5#", &["RunLength<)>"]);
    assert_eq!(first("6#|#.2-$@#").grid.span_of(Square::new(1, 3)), 6..7);
}

#[test]
fn lists_are_read_as_any_language_writes_them() {
    for list in [
        r#"grid = [["T","B","S"],[".",".","."]]"#,
        "[\n  [\n    \"T\",\n    \"B\",\n    \"S\"\n  ],\n  [\".\", \".\", \"\\u002e\"]\n]",
        "solve(new char[][]{{'T','B','S'}, // top\n new char[] {'.','.','.'},});",
        "let grid = vec![vec!['T', 'B', 'S'], vec!['.', '.', '.']];",
        "rows = (\n  'TBS',  # top\n  # '###',\n  '...',\n)",
        "/**\n * {\n * {'T','B','S'},\n * {'.','.','.'}}\n */",
        r#"{"rows": ["TBS", "..."], "tags": ["short", "a.b"]}"#,
        "{\n {'T','B','S'}, /* top */\n {'.','.','.'}\n};",
        r#"char[][] g = {"TBS".toCharArray(), "...".toCharArray()};"#,
        r#"g = [list("TBS"), list("...")]"#,
        r#"List.of(".$@", "   ")"#,
        "[[“T”,“B”,“S”],[“.”,“.”,“.”]]",
    ] {
        check(list, &["TBS ..."]);
    }
    check(r#"[["TBS"],["T.BS"]] [["T"],["B"],["S"]]"#, &["TBS", "T.BS", "T B S"]);
    check("{\n\"7\": [\"TBS\"],\n\"8\": [\"T.BS\"]\n}", &["7: TBS", "8: T.BS"]);
}

#[test]
fn a_json_member_that_is_null_is_absent() {
    let text =
        "{\n\"title\": null,\n\"rows\": [\"TBS\"],\n\"pushes\": null,\n\"solution\": null\n}";
    let level = first(text);
    assert_eq!(
        (level.notes.iter().filter(|note| note.role.is_record()).count(), level.title),
        (0, None)
    );
}

#[test]
fn other_lists_are_no_boards() {
    let code = "Tags: [\"tight\", \"BEST\"]\nif c in ('.', 'T') or c in ['#', '.', 'S', 'B', 'T']:\n\
                names = {'#': 0, 'S': 1}\n# old = [['T','B','S'],\n#        ['.','.','.']]\n// [\"TBS\"]\n";
    check(code, &[]);
    check("[\"TBS\"]\nT.BS\n[\"T..BS\"]", &["TBS", "T.BS", "T..BS"]);
}

#[test]
fn a_broken_list_is_one_error() {
    check(r#"[["T","B","S"],["."；".","."]]"#, &["ListExpects<；>"]);
    check(r#"[["T","B","S"] [".",".","."]]"#, &["ListExpects<[>"]);
    check(r#"[["T","B","S"],[".",.,"."]]"#, &["ListExpects<.>"]);
    check(r#"[["T","B","S"],["..","."]]"#, &["NotOneTile<..>"]);
    check("[[\"T\",\"B\",\"S\"],\n[\".\",\".\",\".\"]\n\nT.BS", &["UnclosedList<[>", "T.BS"]);
    check("[\"TBS\",\n\"...,\n\"...\"]", &["ListExpects<\"...,>"]);
    check(r#"[[".",.","."],["T","B","S"],[".",".","."]]"#, &["ListExpects<.>"]);
    check("[\"T\",\"B\",\"S\"],\n[\".\",\".\",\".\"]]", &["RowOutsideList<[>"]);
    check(
        "['TBS',\n\n['T.BS']\n[['T','B','S']\n\n[['S','B','T']]",
        &["UnclosedList<[>", "T.BS", "UnclosedList<[>", "SBT"],
    );
    check("[['T','B','S']],\n['.','.','.']]", &["RowOutsideList<[>"]);
    check("[[.','.','.'],\n['T','B','S']]", &["ListExpects<.>"]);
    check(r#"["TBS","..."],"..#"]"#, &["RowOutsideList<[>"]);
    check(r#"{"rows":"TBS","...","..#"]}"#, &["RowOutsideList<\">"]);
    check(r#"[["T","B","S"],[".","?","."]]"#, &["UnknownTile<?>"]);
}

fn slc(levels: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<SokobanLevels><LevelCollection>\n{levels}\n</LevelCollection></SokobanLevels>"
    )
}

#[test]
fn slc_is_read_as_xml() {
    let levels = "<Level Id='Up &amp; down'><L>&#35;.$@</L><!-- <L>#</L> --><L/><L><![CDATA[ #]]></L></Level>\
                  <Level><L>.$?@</L></Level>";
    check(&slc(levels), &["Up & down: #TBS .... .#..", "UnknownTile<?>"]);
}

#[test]
fn broken_xml_costs_one_level() {
    const GOOD: &str = "<Level><L>.$@</L></Level>";
    for (level, error) in [
        ("<Level><L>.$@</Level>", "Xml<<>"),
        ("<Level Id=1><L>.$@</L></Level>", "Xml<<>"),
        ("<Level Id='1><L>.$@</L></Level>", "Xml<<>"),
        ("<Level><L>.$@</L>", "Xml<<>"),
        ("<Level><!-- <L>.$@</L></Level>", "Xml<<>"),
        ("<L>.$@</L>", "Xml<<>"),
        ("<Level><L>.$@</L>###</Level>", "Xml<#>"),
        ("<Level><L>.$\r\n@</L></Level>", "Xml<.>"),
    ] {
        check(&slc(&format!("{GOOD}{level}{GOOD}")), &["TBS", error, "TBS"]);
    }
    check(&format!("<SokobanLevels>{GOOD}"), &["TBS", "Xml<>"]);
}

#[test]
fn the_members_of_a_boards_own_object_are_its_fields() {
    for object in [
        r#"{"title":"It's \u0041","grid":["TBS","..."],"pushes":1}"#,
        r#"{"pushes": "1", "map": "TBS\n...\n", "name": "It's A"}"#,
        "level = {\n  title: 'It\\'s A', rows: [['T','B','S'], ['.','.','.']],\n  pushes: 1,\n};",
        "{'title': \"It's A\", 'tags': ['a', 'b'], 'rows': ['TBS', '...'], 'pushes': 1}",
        "// It's A\n{ pushes: 1, map: `\nTBS\n...\n` }",
    ] {
        check(
            &format!("{{\"title\": \"Pack\", \"levels\": [\n{object}\n]}}"),
            &["It's A: TBS ..."],
        );
        assert_eq!(first(object).pushes.unwrap().count, Some(1), "{object}");
    }
    check("{\ntitle: 'Pack',\nlevels: [\n['TBS'],\n// Two\n['T.BS']]}", &["TBS", "Two: T.BS"]);
    check(r#"{"title":"['T.BS']","notes":"TBS\n...","rows":["TBS"]}"#, &["['T.BS']: TBS"]);
}

#[test]
fn a_solution_may_be_in_pieces_or_one_of_several() {
    let count =
        |member| first(&format!("{{rows: ['T.BS'], {member}}}")).notes(Role::Solution).count();
    let members = [
        "solution: ['L', 'L']",
        "solution: 'L' + 'L'",
        "solutions: ['LL', 'LL']",
        "hasSolution: true",
    ];
    assert_eq!(members.map(count), [1, 1, 2, 0]);
}

#[test]
fn the_code_of_a_program_is_no_note() {
    let program =
        "import os\n# One\none = ['TBS']\n\nclass Game:\n    title: str\n    two = ['T.BS']";
    check_file("a.py", program, &["One: TBS", "T.BS"]);
}

#[test]
fn strings_that_are_joined_are_one_board() {
    check("map = \"#####\\n\"\n      \"#@$.#\\n\" +\n      \"#####\";", &["##### #SBT# #####"]);
    check(r#"["TBS\n...", "T.BS\n...."]"#, &["TBS ...", "T.BS ...."]);
}

#[test]
fn uva_sizes_are_checked() {
    check("1 3\nTBS\n3 1\nT\nB\nS\n\n1 4\n\nT.BS\n0 0\n", &["TBS", "T B S", "T.BS"]);
    check("2 3\nTBS\n1 4\nT.BS\n0 0", &["WrongSize<2 3>", "T.BS"]);
    check("1 3\nTBS\n1 x\nT.BS\n0 0", &["TBS", "1 x: MissingSize<1 x>"]);
    check("1 x\nT.BS\n1 3\nTBS\n0 0", &["1 x: MissingSize<1 x>", "TBS"]);
    check("1 3\nTBS\n4 4\n", &["TBS", "MissingRows<4 4>"]);
    check("1 2\n..\n0 0", &["MissingPlayer<..> MissingBox<..> MissingTarget<..>"]);
    check("9 9\n#.$@#", &["9 9: #TBS#"]);
}

#[test]
fn a_board_in_a_block_comment_is_none() {
    let level = "a = ['TBS', '...'];";
    let old = "b = ['T.BS', '....'];";
    for text in [
        format!("/* {old} */ {level}"),
        "all = [\n/* ['T.BS', '....'], */\n['TBS', '...']]".to_owned(),
        format!("/**\n * {old}\n#@$.#\n */\n{level}"),
        format!("glob('maps/*');\n{level}\nglob(\"a*/b\");"),
        format!("x = 1; // maps/*\n{level}\n/* end */"),
        format!("s = `\n/*\n`; r = /\\/*/;\n{level} /* end */"),
        format!("/* never closed\n{level}"),
    ] {
        check_file("a.js", &text, &["TBS ..."]);
    }
    check_file("a.py", &format!("# maps/*\n{level}\n# the end */"), &["maps/*: TBS ..."]);
}

#[test]
fn a_flat_list_of_tiles_is_a_board_only_under_a_boards_key() {
    check_file("a.json", r#"{"tags": ["B", "S"], "grid": ["T", "B", "S"]}"#, &["T B S"]);
    check_file("a.py", "TILE_MAP = ['#', ' ', '$', '.', '@']\nrows = ['.', '$', '@']", &["T B S"]);
}

#[test]
fn an_object_that_holds_one_board_gives_it_its_fields_however_deep() {
    let text = r#"[{"pushes": 9, "title": "A", "board": {"layers": [["TBS"]]}},
                   {"title": "Pack", "levels": [{"name": "B", "grid": ["T.BS"]}]}]"#;
    check_file("a.json", text, &["A: TBS", "B: T.BS"]);
    assert_eq!(super::first(text).pushes.and_then(|pushes| pushes.count), Some(9));
}
