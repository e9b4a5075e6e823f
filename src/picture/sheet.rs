//! The levels of a pack side by side, each with its title and count.

use super::board::{self, NAMESPACES, UNIT};
use crate::board::Board;
use crate::syntax::xml_text;

/// Four cards fill the width that GitHub gives a README.
const COLUMNS: usize = 4;
const CARD_WIDTH: usize = 200;
const GAP: usize = 12;
const PADDING: usize = 10;
/// The most pixels that a board takes across or down.
const BOARD_SIDE: usize = CARD_WIDTH - 2 * PADDING;
const MOST_PIXELS_A_SQUARE: usize = 22;
const CAPTION_HEIGHT: usize = 44;
const HEADING_HEIGHT: usize = 40;

struct Font {
    pixels: usize,
    style: &'static str,
}

const HEADING: Font = Font { pixels: 20, style: r##"font-weight="600" fill="#232b3d""## };
const TITLE: Font = Font { pixels: 13, style: r##"font-weight="600" fill="#232b3d""## };
const COUNT: Font = Font { pixels: 12, style: r##"fill="#5b667f""## };

#[derive(Default)]
pub struct Sheet {
    cards: Vec<Card>,
}

struct Card {
    squares: String,
    /// The size of a drawing unit, in pixels.
    scale: f64,
    size: [usize; 2],
    title: String,
    count: String,
}

impl Sheet {
    pub fn add(&mut self, board: &Board, title: String, count: String) {
        let side = board.width().max(board.height());
        // Whole pixels keep the edges sharp.
        let pixels = match (BOARD_SIDE / side).min(MOST_PIXELS_A_SQUARE) {
            0..3 => BOARD_SIDE as f64 / side as f64,
            whole => whole as f64,
        };
        let size = [board.width(), board.height()].map(|side| (side as f64 * pixels) as usize);
        let squares = board::squares(board, &[]);
        let scale = pixels / UNIT as f64;
        self.cards.push(Card { squares, scale, size, title, count });
    }

    /// Draws the sheet. It brings its own background, so it suits any theme.
    pub fn finish(self, heading: Option<&str>) -> String {
        let width = GAP + self.cards.len().clamp(1, COLUMNS) * (CARD_WIDTH + GAP);
        let mut body = String::new();
        let mut top = GAP;
        if let Some(heading) = heading {
            body += &centred(heading, &HEADING, width, top + HEADING_HEIGHT * 5 / 8);
            top += HEADING_HEIGHT;
        }
        for row in self.cards.chunks(COLUMNS) {
            let tallest = row.iter().map(|card| card.size[1]).max().unwrap_or(0);
            let height = PADDING + tallest + CAPTION_HEIGHT;
            for (column, card) in row.iter().enumerate() {
                body += &card.at(GAP + column * (CARD_WIDTH + GAP), top, height);
            }
            top += height + GAP;
        }
        format!(
            r##"<svg {NAMESPACES} width="{width}" height="{top}" viewBox="0 0 {width} {top}" font-family="system-ui, sans-serif" text-anchor="middle">
{}
<rect width="{width}" height="{top}" rx="10" fill="#eef1f6"/>
{body}</svg>
"##,
            board::SPRITES
        )
    }
}

impl Card {
    fn at(&self, left: usize, top: usize, height: usize) -> String {
        let Self { squares, scale, size, title, count } = self;
        let caption = height - CAPTION_HEIGHT;
        let x = (CARD_WIDTH - size[0]) / 2;
        let y = (PADDING + caption - size[1]) / 2;
        format!(
            r##"<g transform="translate({left} {top})">
<rect width="{CARD_WIDTH}" height="{height}" rx="8" fill="#fff"/>
<g transform="translate({x} {y}) scale({scale:.4})">{squares}</g>
{}{}</g>
"##,
            centred(title, &TITLE, CARD_WIDTH, caption + 19),
            centred(count, &COUNT, CARD_WIDTH, caption + 35),
        )
    }
}

/// A line of text in the middle of a width. One that may not fit is cut, and is whole in its tooltip.
fn centred(text: &str, font: &Font, width: usize, baseline: usize) -> String {
    // The viewer chooses the font, so these are generous widths, in tenths of its size.
    let tenths = |letter: char| match letter {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | '.' | ',' | '\'' | '·' => 4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 11,
        _ if letter.is_uppercase() => 8,
        _ => 7,
    };
    let room = (width - PADDING) * 10 / font.pixels;
    let mut used = 0;
    let fits = |&letter: &char| {
        used += tenths(letter);
        used <= room
    };
    let mut shown: String = text.chars().take_while(fits).collect();
    let mut tooltip = String::new();
    if shown.len() < text.len() {
        shown.pop();
        shown = shown.trim_end().to_owned() + "…";
        tooltip = format!("<title>{}</title>", xml_text(text));
    }
    let x = width / 2;
    let Font { pixels, style } = font;
    let shown = xml_text(&shown);
    format!(
        "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{pixels}\" {style}>{shown}{tooltip}</text>\n"
    )
}
