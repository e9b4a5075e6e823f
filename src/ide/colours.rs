//! The colour of each tile, and the shading of dead squares.

use super::Analysis;
use crate::board::Tile;
use crate::syntax::Span;

/// Tiles past this many runs keep the colours of the editor's own grammar.
const MOST_RUNS: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Wall,
    Floor,
    Player,
    Box,
    Target,
    PlacedBox,
}

impl Colour {
    /// The name of each colour, in the order of the variants.
    pub const NAMES: [&str; 6] = ["wall", "floor", "player", "box", "target", "placedBox"];

    fn of(tile: Tile) -> Self {
        match tile {
            Tile::Wall => Self::Wall,
            Tile::Floor => Self::Floor,
            Tile::Player | Tile::PlayerOnTarget => Self::Player,
            Tile::Box => Self::Box,
            Tile::Target => Self::Target,
            Tile::BoxOnTarget => Self::PlacedBox,
        }
    }
}

/// A run of tiles that look alike, within one line.
#[derive(Debug, PartialEq, Eq)]
pub struct ColourRun {
    pub span: Span,
    pub colour: Colour,
    /// A box here could reach no target.
    pub dead: bool,
}

/// The runs of tiles in a span, in text order.
pub fn colour_runs(analysis: &Analysis, within: Span) -> Vec<ColourRun> {
    let mut runs: Vec<ColourRun> = Vec::new();
    for level in analysis.levels_in(within.clone()) {
        let facts = level.analysed.checked.facts();
        for (span, square, tile) in level.parsed().grid.tiles(level.text) {
            let span = level.locate(&span);
            if span.start >= within.end || runs.len() == MOST_RUNS {
                return runs;
            }
            let colour = Colour::of(tile);
            let dead = facts.is_some_and(|facts| facts.is_dead_square(square));
            match runs.last_mut() {
                Some(run) if (run.span.end, run.colour, run.dead) == (span.start, colour, dead) => {
                    run.span.end = span.end
                }
                _ if span.end > within.start => runs.push(ColourRun { span, colour, dead }),
                _ => {}
            }
        }
    }
    runs
}
