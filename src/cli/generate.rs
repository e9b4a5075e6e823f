//! `soko generate`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::console::{Console, Failure};
use super::destination::DestinationFlags;
use super::export::{Kept, Target};
use super::files;
use super::input::{Input, InputError, Source};
use super::limits::LimitFlags;
use super::numbers::{percentages, positive, range};
use crate::board::{Board, Symmetry};
use crate::check::Shape;
use crate::design::{Aim, Difficulty, Generator, GivenRoom, Order};
use crate::solver::{BoardFacts, PushCount, Verdict};
use crate::syntax::{Dialect, Pack, Spoilers, solved_level};

/// Make a pack of new levels, each with its proved push count and a solution
///
/// With --difficulty or --pushes the pack rises evenly through the range. A level that misses the
/// range is left out, named on standard error, and gives exit status 1. Without either, each level
/// takes the whole time limit, and is as long and as hard as that allows.
#[derive(clap::Args)]
pub struct Arguments {
    /// The board, its outer wall included
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = size)]
    size: (usize, usize),

    /// Keep the walls of this file's first board, and its targets if it has any
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    from: Option<PathBuf>,

    /// Boxes in a level [default: 3, or 4 with --symmetry, or one for each target of --from]
    #[arg(long, value_name = "N", value_parser = positive)]
    boxes: Option<usize>,

    /// Make the walls and the targets symmetric
    #[arg(long, value_enum)]
    symmetry: Option<SymmetryFlag>,

    /// Levels in the pack
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive)]
    count: usize,

    /// The estimated difficulty to reach, from 0 to 100: a number, or a range such as 20-70
    #[arg(long, value_name = "N|A-B", value_parser = percentages, conflicts_with = "pushes")]
    difficulty: Option<RangeInclusive<usize>>,

    /// The push count to reach: a number, or a range such as 20-30
    #[arg(long, value_name = "N|A-B", value_parser = range)]
    pushes: Option<RangeInclusive<usize>>,

    /// With --difficulty or --pushes, the same seed gives the same pack [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    destination: DestinationFlags,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SymmetryFlag {
    /// The same from left to right
    Mirror,
    /// The same when turned by half
    Rotation,
}

impl Arguments {
    fn order(&self, room: Option<GivenRoom>) -> Order {
        let (width, height) = room.as_ref().map_or(self.size, GivenRoom::size);
        let usual = if self.symmetry.is_some() { 4 } else { 3 };
        let boxes = self.boxes.or(room.as_ref().and_then(GivenRoom::boxes)).unwrap_or(usual);
        let symmetry = self.symmetry.map(|flag| match flag {
            SymmetryFlag::Mirror => Symmetry::MIRROR_LEFT_RIGHT,
            SymmetryFlag::Rotation => Symmetry::HALF_TURN,
        });
        Order { width, height, boxes, symmetry, room }
    }

    fn range(&self) -> Option<&RangeInclusive<usize>> {
        self.difficulty.as_ref().or(self.pushes.as_ref())
    }

    /// The aim for the level with this index. A lone level takes the middle of the range.
    fn aim(&self, index: usize) -> Aim {
        let Some(range) = self.range() else { return Aim::Hardest };
        let share = if self.count == 1 { 0.5 } else { index as f64 / (self.count - 1) as f64 };
        let length = range.end() - range.start();
        let figure = range.start() + length.min((length as f64 * share).round() as usize);
        match self.difficulty {
            Some(_) => Aim::Difficulty(Difficulty(figure as u8)),
            None => Aim::Pushes(figure),
        }
    }
}

pub fn run(arguments: &Arguments, console: &Console) {
    let (input, room) = match arguments.from.as_deref().map(|path| given_room(path, console)) {
        Some(None) => return,
        given => given.flatten().unzip(),
    };
    let inputs = input.iter().map(|input| input.path.as_deref());
    let Some(destination) = arguments.destination.approve(inputs, console) else { return };
    let prints_each_level = destination.path.is_none() && destination.target == Target::Soko;
    let order = arguments.order(room);
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let mut generator =
        match Generator::new(order, arguments.aim(0), arguments.limits.limits(), seed) {
            Ok(generator) => generator,
            Err(cause) => return console.complain(Failure::CouldNotRun, "generate", cause),
        };
    let shape = |board: &Board| Shape::of(&BoardFacts::new(board.clone()));
    let mut made = FxHashSet::default();
    let mut kept = Vec::new();
    console.expect_levels(arguments.count);
    for number in 1..=arguments.count {
        let aim = arguments.aim(number - 1);
        let is_in_range = |measure| arguments.range().is_none_or(|range| range.contains(&measure));
        let outcome = match generator.next(aim, &|board| !made.contains(&shape(board))) {
            Some(level) if is_in_range(aim.measure(&level)) => {
                if !aim.is_met_by(&level) {
                    console.note(format!("level {number}"), missed(aim, Some(aim.measure(&level))));
                }
                let title = format!("Seed {seed}, level {number}");
                made.insert(shape(&level.board));
                let text = solved_level(&title, &level.board, &level.solution);
                text.map(|text| (text, level.solution)).map_err(|error| error.to_string())
            }
            nearest => Err(missed(aim, nearest.map(|level| aim.measure(&level)))),
        };
        match outcome {
            Ok((text, _)) if prints_each_level => {
                let gap = if made.len() == 1 { "" } else { "\n" };
                console.write(|out| out.extend(gap.bytes().chain(text.bytes())));
            }
            Ok((text, solution)) => kept.push(to_keep(number, text, Verdict::Optimal(solution))),
            Err(cause) => {
                console.complain(Failure::Found, format!("level {number} is left out"), cause)
            }
        }
        console.level_done();
    }
    if !prints_each_level {
        destination.write(&kept, Spoilers::Kept, console);
    }
}

/// A new level, as if it had been read from a file of its own.
fn to_keep(number: usize, text: String, verdict: Verdict) -> Kept {
    let pack = Pack::new(text, Dialect::default());
    let source = Arc::new(Source { pack, ..Source::empty(Input::standard()) });
    Kept { source, index: 0, place: format!("level {number}"), verdict: Some(verdict) }
}

/// The room of `--from`, and the file that has it. `None` if there is none, which has been told. The
/// board may lack pieces, as a room does, but every character must be a tile.
fn given_room(path: &Path, console: &Console) -> Option<(Input, GivenRoom)> {
    let paths = [path.to_owned()];
    let source = match files::find(&paths, console).next()?.and_then(Input::open) {
        Ok(source) => source,
        Err(InputError { name, cause }) => {
            cause.tell(&name, console);
            return None;
        }
    };
    let first = (!source.pack.sections().is_empty()).then(|| source.pack.level(0));
    let room = first.and_then(|(level, text)| {
        let grid = &level.grid;
        let tiles = grid.letters(text).map(|(_, at, letter)| Some((at, grid.legend.tile(letter)?)));
        let tiles: Vec<_> = tiles.collect::<Option<_>>()?;
        let is_whole = grid.legend.pads_rows() || tiles.len() == grid.width() * grid.height();
        (is_whole && !tiles.is_empty()).then(|| GivenRoom::new(grid.width(), grid.height(), &tiles))
    });
    if room.is_none() {
        let cause = "its first board cannot be read as a room; 'soko check' says what is wrong, \
                     and a room in XSB needs at least one piece";
        console.complain(Failure::CouldNotRun, &source.input.name, cause);
    }
    Some((source.input, room?))
}

fn missed(aim: Aim, nearest: Option<usize>) -> String {
    let wanted = match aim {
        Aim::Hardest => String::new(),
        Aim::Pushes(pushes) => format!(" of {}", PushCount(pushes)),
        Aim::Difficulty(Difficulty(difficulty)) => format!(" of difficulty {difficulty}"),
    };
    let nearest = nearest.map(|figure| format!(" (the nearest had {figure})")).unwrap_or_default();
    format!("no new level{wanted} was found in time{nearest}; raise --time-limit or --size")
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("expected a width and a height, such as 10x8")
}
