//! For each objective, the levels of a pack that are proved and the moves of their solutions, on one
//! thread.
//!
//! `cargo bench --features bench --bench moves -- [PACK] [--seconds 2] [--against SOLUTIONS]`

mod pack;

use std::path::PathBuf;

use clap::Parser;
use pack::{PackOptions, is_proved};
use soko::{Objective, Outcome};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    pack: PackOptions,
    /// A file of solutions to compare with: a line of LURD for each level
    #[arg(long, value_name = "SOLUTIONS")]
    against: Option<PathBuf>,
}

/// The moves of both solutions, if they have the same pushes.
fn moves_of((outcome, other): (&Outcome, &str)) -> Option<(usize, usize)> {
    let pushes = other.bytes().filter(u8::is_ascii_uppercase).count();
    let solution = outcome.solution().filter(|_| outcome.pushes() == Some(pushes))?;
    Some((solution.len(), other.len()))
}

fn main() -> anyhow::Result<()> {
    let Options { pack, against } = Options::parse();
    let levels = pack.valid_levels()?;
    let limits = pack.limits(1)?;
    let others = against.map(std::fs::read_to_string).transpose()?.unwrap_or_default();

    println!(
        "Of {} levels. The excess is in moves, over the other solutions that have as many pushes.\n",
        levels.len()
    );
    println!("{:16}{:>8}{:>10}{:>10}{:>10}", "objective", "proved", "moves", "compared", "excess");
    for objective in [Objective::Pushes, Objective::PushesMoves, Objective::Moves] {
        let outcomes: Vec<_> =
            levels.iter().filter_map(|level| level.solve_for(objective, &limits)).collect();
        let proved = outcomes.iter().filter(|outcome| is_proved(outcome)).count();
        let moves: usize =
            outcomes.iter().filter_map(Outcome::solution).map(|moves| moves.len()).sum();
        print!("{:16}{proved:>8}{moves:>10}", format!("{objective:?}"));
        let pairs: Vec<_> = outcomes.iter().zip(others.lines()).filter_map(moves_of).collect();
        let (ours, theirs) =
            pairs.iter().fold((0, 0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        if theirs > 0 {
            print!("{:>10}{:>9.1}%", pairs.len(), 100.0 * (ours as f64 / theirs as f64 - 1.0));
        }
        println!();
    }
    Ok(())
}
