//! What each engine is worth: the levels of a pack that are proved and solved without it, on one thread.
//!
//! `cargo bench --features bench --bench leave_one_out -- [PACK] [--seconds 2]`

mod pack;

use clap::Parser;
use pack::{PackOptions, is_proved};
use soko::{Level, Outcome};

fn print_row<'a>(name: &str, outcomes: impl Iterator<Item = Outcome<'a>>) {
    let (mut proved, mut solved, mut gap) = (0, 0, 0);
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
    let options = PackOptions::parse();
    let (levels, limits) = (options.valid_levels()?, options.limits(1)?);

    println!(
        "Of {} levels. The gap is the pushes between the bounds of those solved.\n",
        levels.len()
    );
    println!("{:32}{:>8}{:>8}{:>8}", "left out", "proved", "solved", "gap");
    print_row("none", levels.iter().filter_map(|level| level.solve(&limits)));
    for (row, name) in Level::engines().iter().enumerate() {
        print_row(name, levels.iter().filter_map(|level| level.solve_without(row, &limits)));
    }
    Ok(())
}
