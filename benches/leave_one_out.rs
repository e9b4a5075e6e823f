//! What each engine is worth: the levels of some packs that are proved and solved without it, on one thread.
//!
//! `cargo bench --features bench --bench leave_one_out -- [PACK]... [--every 1] [--seconds 2] [--rows 1,2]`

mod pack;

use clap::Parser;
use pack::{PackOptions, is_proved};
use soko::{Level, Outcome};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    pack: PackOptions,
    /// The rows of the schedule to leave out in turn, from 0 [default: all]
    #[arg(long, value_delimiter = ',')]
    rows: Vec<usize>,
}

fn print_row<'a>(name: &str, outcomes: impl Iterator<Item = Outcome<'a>>) {
    let mut proved = 0;
    let mut solved = 0;
    let mut gap = 0;
    for outcome in outcomes {
        proved += usize::from(is_proved(&outcome));
        if let Some((pushes, lower_bound)) = outcome.pushes().zip(outcome.lower_bound()) {
            solved += 1;
            gap += pushes - lower_bound;
        }
    }
    println!("{name:32}{proved:>8}{solved:>8}{gap:>8}");
}

fn main() -> anyhow::Result<()> {
    let Options { pack, rows } = Options::parse();
    let levels = pack.valid_levels()?;
    let limits = pack.limits(1)?;

    println!(
        "Of {} levels. The gap is the pushes between the bounds of those solved.\n",
        levels.len()
    );
    println!("{:32}{:>8}{:>8}{:>8}", "left out", "proved", "solved", "gap");
    print_row("none", levels.iter().filter_map(|level| level.solve(&limits)));
    let is_wanted = |(row, _): &(usize, String)| rows.is_empty() || rows.contains(row);
    for (row, name) in Level::engines().into_iter().enumerate().filter(is_wanted) {
        print_row(&name, levels.iter().filter_map(|level| level.solve_without(row, &limits)));
    }
    Ok(())
}
