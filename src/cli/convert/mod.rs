//! `soko convert`

mod order;
mod output;

use std::collections::HashMap;
use std::path::PathBuf;

use order::{Order, Rank};
use output::{Kept, Output, Target, left_out};

use super::batch::{Batch, Event};
use super::console::{Console, Failure};
use super::files::{self, PATHS_HELP};
use super::input::{Source, Trouble};
use super::limits::SearchFlags;
use super::selection::Selection;
use crate::check::{Shape, StoredSolutions, counted, form};
use crate::solver::{BoardFacts, Objective, Pool, Task};
use crate::syntax::Cursor;

/// Print levels in another form, or as a sheet of pictures
///
/// Titles, notes and solutions are kept. A level that is invalid or cannot be written in that form
/// is left out, named on standard error, and gives exit status 1.
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = PATHS_HELP)]
    paths: Vec<PathBuf>,

    /// The form to print
    #[arg(long, value_enum, value_name = "FORM")]
    to: Target,

    #[command(flatten)]
    levels: Selection,

    /// Leave out each level that is the same puzzle as an earlier one
    #[arg(long)]
    unique: bool,

    /// Put the levels with the least of this first
    #[arg(long, value_enum, value_name = "BY")]
    sort: Option<Order>,

    #[command(flatten)]
    limits: SearchFlags,
}

/// What the flags need to know of a valid level.
struct Measured {
    shape: Option<Shape>,
    rank: Rank,
    /// The words of its hint, for a picture.
    count: String,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let Arguments { paths, levels, limits, .. } = arguments;
    let mut output = Output::new(arguments.to, console);
    let (mut originals, mut waiting) = (HashMap::<Shape, String>::new(), Vec::new());
    let mut cursor = Cursor::default();
    let work = |source: &_, index, pool: &_| (index, measure(arguments, source, index, pool));
    Batch { levels, flags: limits, console }.run(files::find(paths), work, |event| match event {
        Event::Level(source, (index, (offset, measured))) => {
            let (line, column) = cursor.locate(source.pack.text(), offset);
            let place = format!("{}:{line}:{column}", source.input.name);
            let Measured { shape, rank, count } = match measured {
                Ok(measured) => measured,
                Err(fault) => {
                    return console.complain(Failure::Found, place, left_out(index, fault));
                }
            };
            if let Some(original) = shape.as_ref().and_then(|shape| originals.get(shape)) {
                return console.note(place, left_out(index, format!("it repeats {original}")));
            }
            originals.extend(shape.map(|shape| (shape, format!("level {} at {place}", index + 1))));
            let level = Kept { source, index, place, count };
            if arguments.sort.is_some() { waiting.push((rank, level)) } else { output.add(level) }
        }
        Event::EndOfFile(source) => {
            cursor = Cursor::default();
            levels
                .missing_from(&source.pack)
                .inspect(|cause| cause.tell(&source.input.name, console));
        }
        Event::Trouble(Trouble { name, cause }) => cause.tell(&name, console),
    });
    let unproved = waiting.iter().filter(|(rank, _)| !rank.is_proved).count();
    if unproved > 0 {
        let levels = counted(unproved, "level is", "levels are");
        console.note("--sort", format!("{levels} placed without a proved count"));
    }
    waiting.sort_by_key(|(rank, _)| rank.key);
    waiting.into_iter().for_each(|(_, level)| output.add(level));
    output.print();
}

/// Gives the place of the level in its document, or that of its first fault with the fault in words.
fn measure(
    arguments: &Arguments,
    source: &Source,
    index: usize,
    pool: &Pool,
) -> (usize, Result<Measured, String>) {
    let (level, text) = source.pack.level(index);
    let start = source.pack.start_of(index);
    let board = match &level.board {
        Ok(board) => board,
        Err(faults) => {
            let fault = form::describe(&level, &faults[0]);
            return (
                start + fault.span.start,
                Err(format!("{}: {}", fault.code.name(), fault.message)),
            );
        }
    };
    let facts = BoardFacts::new(board.clone());
    let solve = |objective| {
        let stored = StoredSolutions::known(text, &level);
        pool.solve(Task { objective, known: stored.as_deref(), ..Task::unexplained(&facts) }).0
    };
    let ranked =
        arguments.sort.and_then(Order::objective).map(|objective| (objective, solve(objective)));
    let rank = arguments
        .sort
        .map_or_else(Rank::default, |order| order.rank(board, ranked.as_ref().map(|it| &it.1)));
    let count = match ranked {
        _ if arguments.to != Target::Svg => String::new(),
        Some((Objective::FewestPushes, known)) => known.verdict.to_string(),
        _ => solve(Objective::FewestPushes).verdict.to_string(),
    };
    let shape = arguments.unique.then(|| Shape::of(&facts));
    (start + level.grid.first_row().start, Ok(Measured { shape, rank, count }))
}
