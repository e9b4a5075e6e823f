//! `soko convert`

mod measure;
mod order;
mod output;

use std::collections::HashMap;
use std::path::PathBuf;

use measure::{Measured, Measures, Wanted};
use order::Order;
use output::{Kept, Target, left_out};

use super::batch::{Batch, Event};
use super::console::{Console, Failure};
use super::files::{self, PATHS_HELP};
use super::input::{InputError, Source};
use super::limits::SearchFlags;
use super::selection::Selection;
use crate::check::{Shape, counted};
use crate::syntax::Cursor;

/// Print levels in another form, or as a sheet of pictures
///
/// Titles, notes and solutions are kept word for word. Whatever is left out, such as an invalid
/// level, is named on standard error and gives exit status 1.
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

pub fn run(arguments: &Arguments, console: &Console) {
    let Arguments { paths, levels, limits, .. } = arguments;
    let mut originals = HashMap::<Shape, String>::new();
    let mut ranked = Vec::new();
    let mut cursor = Cursor::default();
    let wanted = Wanted {
        shape: arguments.unique,
        order: arguments.sort,
        count: arguments.to == Target::Svg,
    };
    let work = |source: &Source, index, pool: &_| wanted.measure(&source.pack, index, pool);
    Batch { levels, flags: limits, console }.run(files::find(paths, console), work, |event| {
        match event {
            Event::Level(source, Measured { index, offset, measures }) => {
                let (line, column) = cursor.locate(source.pack.text(), offset);
                let place = format!("{}:{line}:{column}", source.input.name);
                let Measures { shape, rank, count } = match measures {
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
                ranked.push((rank, Kept { source, index, place, count }));
            }
            Event::EndOfFile(source) => {
                cursor = Cursor::default();
                levels.tell_missing(&source, console);
            }
            Event::Failed(InputError { name, cause }) => cause.tell(&name, console),
        }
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
    output::print(arguments.to, &kept, console);
}
