//! A board with the boxes' routes drawn on it, for a hover.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustc_hash::FxHashMap;

use crate::board::{Board, Push, Square, Tile};
use crate::ide::Markup;
use crate::picture;
use crate::syntax::Legend;

/// A larger board gets no picture.
const MOST_SQUARES_A_SIDE: usize = 50;
/// A longer solution would only tangle the picture.
const MOST_PUSHES_DRAWN: usize = 600;

pub(super) fn picture(
    board: &Board,
    legend: Legend,
    solution: &[Push],
    markup: Markup,
) -> Option<String> {
    if board.width().max(board.height()) > MOST_SQUARES_A_SIDE {
        return None;
    }
    let pushes = if solution.len() <= MOST_PUSHES_DRAWN { solution } else { &[] };
    Some(match markup {
        Markup::MarkdownWithImages => {
            let image = BASE64_STANDARD.encode(picture::small(board, &routes(pushes)));
            format!("![The level](data:image/svg+xml;base64,{image})")
        }
        Markup::Markdown | Markup::Plain => markup.block(&with_arrows(board, legend, pushes)),
    })
}

/// For each box that moves, the squares that it visits.
fn routes(pushes: &[Push]) -> Vec<Vec<Square>> {
    let mut routes: Vec<Vec<Square>> = Vec::new();
    for push in pushes {
        match routes.iter_mut().find(|route| route.last() == Some(&push.from)) {
            Some(route) => route.push(push.to()),
            None => routes.push(vec![push.from, push.to()]),
        }
    }
    routes
}

/// The tiles, with an arrow on each floor square that a box is pushed from.
fn with_arrows(board: &Board, legend: Legend, pushes: &[Push]) -> String {
    let arrows: FxHashMap<Square, char> = pushes
        .iter()
        .map(|push| (push.from, ['←', '↑', '→', '↓'][push.direction as usize]))
        .collect();
    // A picture has one character for a square, which a word cannot give.
    let legend = if legend.has_words() { Legend::SBT } else { legend };
    let letter = |square| match (board.tile(square), arrows.get(&square)) {
        (Tile::Floor, Some(&arrow)) => arrow,
        (tile, _) => legend.letter(tile),
    };
    board.draw(letter).iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n")
}
