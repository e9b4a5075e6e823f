//! One board. Its floor and walls are its background, so it suits any theme.

use crate::board::{Board, Square};

/// The side of a square, in drawing units. The sprites below are drawn to this size.
pub(super) const UNIT: usize = 20;
const MOST_PIXELS_A_SQUARE: usize = 24;
/// The width and height that a hover has room for.
const MOST_PIXELS: (usize, usize) = (440, 180);
const LEAST_PIXELS_A_SQUARE: usize = 8;

/// Programs that know only SVG 1.1, such as Batik, need links in the XLink namespace.
pub(super) const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

pub(super) const SPRITES: &str = concat!(
    r##"<defs><pattern id="bricks" width="20" height="20" patternUnits="userSpaceOnUse">"##,
    r##"<rect width="20" height="20" fill="#47526b"/>"##,
    r##"<rect x="1" y="1" width="18" height="18" rx="2.5" fill="#5d6a88"/></pattern>"##,
    r##"<pattern id="tiles" width="40" height="40" patternUnits="userSpaceOnUse">"##,
    r##"<rect width="40" height="40" fill="#f4eddd"/><path d="M0 0h20v40h20v-20h-40z" fill="#ece3cd"/></pattern>"##,
    r##"<circle id="target" cx="10" cy="10" r="5.5" fill="#fbdde4" stroke="#e23a62" stroke-width="2"/>"##,
    r##"<path id="crate" d="M3 3h14v14h-14zM3 3l14 14M17 3l-14 14" stroke-width="1.6" stroke-linejoin="round"/>"##,
    r##"<use id="box" xlink:href="#crate" fill="#f0ab48" stroke="#9a5b12"/>"##,
    r##"<use id="placed" xlink:href="#crate" fill="#63cf97" stroke="#17764a"/>"##,
    r##"<g id="player"><circle cx="10" cy="10" r="7.5" fill="#2f7fe0"/>"##,
    r##"<path d="M7.3 8v2M12.7 8v2" stroke="#fff" stroke-width="2.2" stroke-linecap="round"/></g>"##,
    r##"<g id="arrived"><circle cx="10" cy="10" r="9.5" fill="#e23a62"/><use xlink:href="#player"/></g>"##,
    r##"<marker id="head" viewBox="0 0 6 6" refX="3.5" refY="3" markerWidth="3.4" markerHeight="3.4" orient="auto">"##,
    r##"<path d="M0 0l6 3l-6 3z" fill="#8b5cf6"/></marker></defs>"##,
);

/// A picture that fits a hover. Each route has the squares that one box visits.
pub fn small(board: &Board, routes: &[Vec<Square>]) -> String {
    let width = board.width();
    let height = board.height();
    let pixels = (MOST_PIXELS.0 / width)
        .min(MOST_PIXELS.1 / height)
        .clamp(LEAST_PIXELS_A_SQUARE, MOST_PIXELS_A_SQUARE);
    format!(
        r#"<svg {NAMESPACES} width="{}" height="{}" viewBox="0 0 {} {}">{SPRITES}{}</svg>"#,
        width * pixels,
        height * pixels,
        width * UNIT,
        height * UNIT,
        squares(board, routes),
    )
}

/// The elements that draw a board with the sprites.
pub(super) fn squares(board: &Board, routes: &[Vec<Square>]) -> String {
    let sprite = |name: &str, square: Square| {
        let (x, y) = corner(square);
        format!(r##"<use xlink:href="#{name}" x="{x}" y="{y}"/>"##)
    };
    let mut svg = paved("tiles", board.room().iter());
    svg += &paved(
        "bricks",
        Square::grid(board.width(), board.height())
            .filter(|&square| !board.floor().contains(square)),
    );
    svg.extend(board.targets().iter().map(|&target| sprite("target", target)));
    svg.extend(routes.iter().map(|squares| route(squares)));
    svg.extend(
        board
            .boxes()
            .iter()
            .map(|&at| sprite(if board.has_target(at) { "placed" } else { "box" }, at)),
    );
    svg + &sprite(
        if board.has_target(board.player()) { "arrived" } else { "player" },
        board.player(),
    )
}

fn corner(square: Square) -> (usize, usize) {
    (usize::from(square.column) * UNIT, usize::from(square.row) * UNIT)
}

/// Fills squares, given in reading order, with one rectangle for each run of them.
fn paved(pattern: &str, squares: impl Iterator<Item = Square>) -> String {
    let squares: Vec<Square> = squares.collect();
    let outline: String = (squares
        .chunk_by(|left, right| left.row == right.row && left.column + 1 == right.column))
    .map(|run| {
        let (x, y) = corner(run[0]);
        let length = run.len() * UNIT;
        format!("M{x} {y}h{length}v{UNIT}h-{length}z")
    })
    .collect();
    format!(r#"<path d="{outline}" fill="url(#{pattern})"/>"#)
}

fn route(squares: &[Square]) -> String {
    let centre = |&square: &Square| {
        let (x, y) = corner(square);
        format!("{},{}", x + UNIT / 2, y + UNIT / 2)
    };
    let points = squares.iter().map(centre).collect::<Vec<_>>().join(" ");
    format!(
        r##"<polyline points="{points}" fill="none" stroke="#8b5cf6" stroke-width="2.2" stroke-linejoin="round" marker-end="url(#head)"/>"##
    )
}
