//! A pack as one web page that plays it. The page's own files are beside this one.

use serde::Serialize;

use crate::board::{Board, Push};
use crate::picture;
use crate::syntax::xml_text;

/// They become one module: each comes after those that it imports, and its imports are dropped.
/// So an import must fit on one line, and no two files may use the same name at their top level.
const SCRIPTS: [&str; 14] = [
    include_str!("script/elements.js"),
    include_str!("script/words.js"),
    include_str!("script/pack.js"),
    include_str!("script/game.js"),
    include_str!("script/routes.js"),
    include_str!("script/timeline.js"),
    include_str!("script/records.js"),
    include_str!("script/camera.js"),
    include_str!("script/board.js"),
    include_str!("script/status.js"),
    include_str!("script/play.js"),
    include_str!("script/pointer.js"),
    include_str!("script/list.js"),
    include_str!("script/main.js"),
];

/// `script/pack.js` reads this.
#[derive(Serialize)]
pub struct Page {
    pub title: String,
    pub author: Option<String>,
    /// Paragraphs about the pack.
    pub about: Vec<String>,
    pub levels: Vec<PageLevel>,
}

#[derive(Serialize)]
pub struct PageLevel {
    title: Option<String>,
    author: Option<String>,
    rows: Vec<String>,
    par: Option<Par>,
}

/// The best solution known.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Par {
    moves: String,
    pushes: usize,
    is_fewest: bool,
}

impl PageLevel {
    pub fn new(board: &Board, title: Option<String>, author: Option<String>) -> Self {
        Self { title, author, rows: picture::rows(board), par: None }
    }

    /// `is_fewest` tells whether it is proved that no solution has fewer pushes.
    pub fn set_par(&mut self, board: &Board, solution: &[Push], is_fewest: bool) {
        self.par = Some(Par { moves: board.moves(solution), pushes: solution.len(), is_fewest });
    }
}

impl Page {
    pub fn html(&self) -> String {
        let style = [include_str!("board.css"), include_str!("page.css")].concat();
        let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = lines.filter(|line| !is_import(line)).collect();
        // Only a `<` can end a script's element, or start a comment in it.
        let pack =
            serde_json::to_string(self).expect("a page is plain data").replace('<', "\\u003c");
        let parts = [
            ("title", format!("<title>{}</title>", xml_text(&self.title))),
            ("style", format!("<style>\n{style}</style>")),
            ("sprites", include_str!("sprites.svg").to_owned()),
            ("script", format!("<script type=\"module\">\n{script}</script>")),
            ("pack", format!("<script id=\"pack\" type=\"application/json\">{pack}</script>")),
        ];
        parts.iter().fold(include_str!("page.html").to_owned(), |page, (name, part)| {
            page.replacen(&format!("<!-- {name} -->"), part, 1)
        })
    }
}

fn is_import(line: &str) -> bool {
    line.starts_with("import ") || line.starts_with("/** @import ")
}
