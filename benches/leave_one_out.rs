//! What each engine is worth: the levels of a pack that are proved and solved without it.
//!
//! `cargo bench --features bench --bench leave_one_out -- [PACK] [--seconds 2]`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Parser;
use soko::{Document, Level, Limits, Outcome, Status};

#[derive(Parser)]
struct Options {
    /// Any file of levels that soko reads
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/many_boxes.sok"))]
    pack: PathBuf,
    /// The time for each level, on one thread
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn print_row<'a>(name: &str, outcomes: impl Iterator<Item = Outcome<'a>>) {
    let (mut proved, mut solved, mut gap) = (0, 0, 0);
    for outcome in outcomes {
        proved += usize::from(matches!(outcome.status(), Status::Optimal | Status::Unsolvable));
        if let Some((pushes, lower_bound)) = outcome.pushes().zip(outcome.lower_bound()) {
            solved += 1;
            gap += pushes - lower_bound;
        }
    }
    println!("{name:32}{proved:>8}{solved:>8}{gap:>8}");
}

fn main() -> anyhow::Result<()> {
    let Options { pack, seconds, .. } = Options::parse();
    let bytes = std::fs::read(&pack).with_context(|| format!("cannot read {}", pack.display()))?;
    let document = Document::from_bytes(bytes, &pack.to_string_lossy());
    let levels: Vec<Level> = document.levels().filter(|level| level.xsb().is_some()).collect();
    ensure!(!levels.is_empty(), "{} has no valid level", pack.display());
    let mut limits = Limits::default();
    (limits.time, limits.threads) = (Duration::try_from_secs_f64(seconds)?, 1);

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
