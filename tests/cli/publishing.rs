//! The forms for players. The page is played in `editors/vscode/test/page/`.

use serde_json::{Value, json};

use super::{Folder, on};

const PACK: &str = "Collection: Sheds\nDescription: None takes 7 pushes\n\nTitle: Lane\nSB......T\n\
                    Pushes: 7\nSolution: RRRRRRR\n\nSaveGame\nRRRRR\n";

fn pack_in(page: &str) -> Value {
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

#[test]
fn no_form_gives_a_level_away_without_spoilers() {
    for form in ["soko", "xsb", "json", "slc", "svg", "html"] {
        assert!(on(PACK, &format!("convert --to {form}")).stdout.contains("7 pushes"), "{form}");
        let run = on(PACK, &format!("convert --no-spoilers --to {form}"));
        assert!(run.status == 0 && run.stdout.contains("Lane"), "{}", run.transcript());
        for spoiler in ["RRR", "7 pushes", "Pushes: 7", "Pushes=\"7", "pushes\":7", "pushes\": 7"] {
            assert!(!run.stdout.contains(spoiler), "{spoiler} in {form}");
        }
    }
}

#[test]
fn a_page_of_several_packs_credits_each_level_to_its_own_author() {
    let folder = Folder::with(&[
        ("a.soko", "Author: Ann\n\nTitle: A\nSBT\n\nTitle: B\nSB.T\nAuthor: Bo\n"),
        ("b.soko", "SB#T\n"),
    ]);
    let pack = pack_in(&folder.run("convert . --to html").stdout);
    let levels = pack["levels"].as_array().unwrap();
    let authors: Value = levels.iter().map(|level| level["author"].clone()).collect();
    assert_eq!(authors, json!(["Ann", "Bo", null]));
    assert_eq!([&pack["author"], &levels[2]["par"]], [&Value::Null; 2]);
    assert_eq!(pack_in(&folder.run("convert b.soko --to html").stdout)["title"], "b");
}

#[test]
fn a_sheet_links_as_svg_1_1_does() {
    let sheet = on(PACK, "convert --to svg").stdout;
    assert!(sheet.contains("xmlns:xlink=") && !sheet.contains(" href="));
}
