//! `soko generate`

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::console::{Console, Failure};
use super::limits::LimitFlags;
use super::numbers::{positive, range};
use crate::board::Board;
use crate::check::Shape;
use crate::design::{Generator, Miss, Order};
use crate::solver::{BoardFacts, PushCount};
use crate::syntax::solved_level;

/// Print a pack of new levels, each with its proved push count and a solution
///
/// Without --pushes, each level takes the whole time limit, and has as many pushes as that allows.
/// A level that misses --pushes is left out, named on standard error, and gives exit status 1.
#[derive(clap::Args)]
pub struct Arguments {
    /// The board, its outer wall included
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = size)]
    size: (usize, usize),

    /// Boxes in a level
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = positive)]
    boxes: usize,

    /// Levels in the pack
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive)]
    count: usize,

    /// The push count to reach: a number, or a range such as 20-30
    #[arg(long, value_name = "N|A-B", value_parser = range)]
    pushes: Option<RangeInclusive<usize>>,

    /// With --pushes, the same seed gives the same pack [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let &Arguments { size: (width, height), boxes, count, .. } = arguments;
    let order = Order { width, height, boxes, pushes: arguments.pushes.clone() };
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let mut generator = match Generator::new(order, arguments.limits.limits(), seed) {
        Ok(generator) => generator,
        Err(cause) => return console.complain(Failure::CouldNotRun, "generate", cause),
    };
    let shape = |board: &Board| Shape::of(&BoardFacts::new(board.clone()));
    let mut made = FxHashSet::default();
    console.expect_levels(count);
    for number in 1..=count {
        let level = generator.next(&|board| !made.contains(&shape(board)));
        let text = level.map_err(|miss| missed(&miss, arguments)).and_then(|level| {
            let title = format!("Seed {seed}, level {number}");
            let gap = if made.is_empty() { "" } else { "\n" };
            made.insert(shape(&level.board));
            let text = solved_level(&title, &level.board, &level.solution);
            text.map(|text| gap.to_owned() + &text).map_err(|error| error.to_string())
        });
        match text {
            Ok(text) => console.write(|out| out.extend(text.bytes())),
            Err(cause) => {
                console.complain(Failure::Found, format!("level {number} is left out"), cause)
            }
        }
        console.level_done();
    }
}

fn missed(miss: &Miss, arguments: &Arguments) -> String {
    let wanted = match arguments.pushes.clone().map(RangeInclusive::into_inner) {
        Some((least, most)) if least == most => format!(" of {}", PushCount(least)),
        Some((least, most)) => format!(" of {least} to {most} pushes"),
        None => String::new(),
    };
    let best =
        miss.most_pushes.map(|most| format!(" (the hardest had {most})")).unwrap_or_default();
    format!("no new level{wanted} was found in time{best}; raise --time-limit or --size")
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("expected a width and a height, such as 10x8")
}
