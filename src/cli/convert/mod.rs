//! `soko convert`

mod measure;
mod order;

use std::collections::HashMap;
use std::path::PathBuf;

use measure::{Measured, Measures, Wanted};
use order::Order;

use super::batch::{Batch, Event};
use super::console::{Console, Failure};
use super::destination::DestinationFlags;
use super::export::{Kept, left_out};
use super::files::{self, PATHS_HELP};
use super::input::{InputError, Source};
use super::limits::SearchFlags;
use super::selection::Selection;
use crate::board::counted;
use crate::check::Shape;
use crate::syntax::{Cursor, Spoilers};

/// Write levels in another form, as a sheet of pictures, or as a web page to play
///
/// Titles, notes and solutions are kept word for word. Whatever is left out, such as an invalid
/// level, is named on standard error and gives exit status 1.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").args(["to", "output"]).required(true).multiple(true))]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = PATHS_HELP)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    destination: DestinationFlags,

    #[command(flatten)]
    levels: Selection,

    /// Leave out solutions, saved games and counts
    #[arg(long)]
    no_spoilers: bool,

    /// Leave out each level that is the same puzzle as an earlier one
    #[arg(long)]
    unique: bool,

    /// Put the levels with the least of this first
    #[arg(long, value_enum, value_name = "BY")]
    sort: Option<Order>,

    #[command(flatten)]
    limits: SearchFlags,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let Arguments { paths, levels, limits, .. } = arguments;
    let found: Vec<_> = files::find(paths, console).collect();
    let inputs = found.iter().flatten().map(|input| input.path.as_deref());
    let Some(destination) = arguments.destination.approve(inputs, console) else { return };
    let spoilers = if arguments.no_spoilers { Spoilers::LeftOut } else { Spoilers::Kept };
    let mut originals = HashMap::<Shape, String>::new();
    let mut ranked = Vec::new();
    let mut cursor = Cursor::default();
    let wanted = Wanted {
        shape: arguments.unique,
        order: arguments.sort,
        verdict: destination.target.shows_verdicts() && spoilers == Spoilers::Kept,
    };
    let work = |source: &Source, index, pool: &_| wanted.measure(&source.pack, index, pool);
    Batch { levels, flags: limits, console }.run(found.into_iter(), work, |event| match event {
        Event::Level(source, Measured { index, offset, measures }) => {
            let (line, column) = cursor.locate(source.pack.text(), offset);
            let place = format!("{}:{line}:{column}", source.input.name);
            let Measures { shape, rank, verdict } = match measures {
                Ok(measures) => measures,
                Err(error) => {
                    return console.complain(Failure::Found, place, left_out(index, error));
                }
            };
            if let Some(original) = shape.as_ref().and_then(|shape| originals.get(shape)) {
                return console.note(place, left_out(index, format!("it repeats {original}")));
            }
            if let Some(shape) = shape {
                originals.insert(shape, format!("level {} at {place}", index + 1));
            }
            ranked.push((rank, Kept { source, index, place, verdict }));
        }
        Event::EndOfFile(source) => {
            cursor = Cursor::default();
            levels.tell_missing(&source, console);
        }
        Event::Failed(InputError { name, cause }) => cause.tell(&name, console),
    });
    if arguments.sort.is_some() {
        let unproved = ranked.iter().filter(|(rank, _)| !rank.is_proved).count();
        if unproved > 0 {
            let levels = counted(unproved, "level is", "levels are");
            console.note("--sort", format!("{levels} placed without a proved count"));
        }
        ranked.sort_by_key(|(rank, _)| rank.key);
    }
    let kept: Vec<Kept> = ranked.into_iter().map(|(_, level)| level).collect();
    destination.write(&kept, spoilers, console);
}
