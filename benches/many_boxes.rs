//! How many levels of some packs are proved and solved in a given time, beside the crate `soukoban`.
//!
//! `cargo bench --features bench --bench many_boxes -- [PACK]... [--every 1] [--seconds 2] [--threads 1] [--no-peer]`

mod pack;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use clap::Parser;
use pack::{PackOptions, is_proved};
use soko::{Level, Limits};
use soukoban::map::Map;
use soukoban::solver::{Algorithm, Solver, Strategy};

/// Smaller searches say more about fixed costs than about the cost of a position.
const LEAST_POSITIONS_TO_WEIGH: usize = 50_000;

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    pack: PackOptions,
    /// The threads for each level; soukoban has one
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Leave soukoban out
    #[arg(long)]
    no_peer: bool,
}

/// One solver on one level.
#[derive(Default)]
struct Run {
    time: Duration,
    is_proved: bool,
    pushes: Option<usize>,
    nodes: u64,
    positions: usize,
    bytes: usize,
}

fn run_soko(level: &Level, limits: &Limits) -> Option<Run> {
    let start = Instant::now();
    let outcome = level.solve(limits)?;
    Some(Run {
        time: start.elapsed(),
        is_proved: is_proved(&outcome),
        pushes: outcome.pushes(),
        nodes: outcome.nodes(),
        positions: outcome.positions(),
        bytes: outcome.bytes(),
    })
}

/// `None`: soukoban does not take the level.
fn run_soukoban(level: &Level, limit: Duration) -> Option<Run> {
    let map: Map = level.xsb()?.parse().ok()?;
    let start = Instant::now();
    let solver = &Solver::new(map, Strategy::PushOptimal);
    let (finished, waiting) = mpsc::channel::<()>();
    let solution = std::thread::scope(|scope| {
        scope.spawn(move || {
            _ = waiting.recv_timeout(limit);
            solver.request_stop();
        });
        let _finished = finished;
        solver.search(Algorithm::AStar).ok()
    });
    let pushes = solution.map(|actions| actions.iter().filter(|action| action.is_shift()).count());
    Some(Run { time: start.elapsed(), is_proved: pushes.is_some(), pushes, ..Run::default() })
}

fn print_counts(name: &str, runs: &[Run], limit: Duration) {
    let proved = |within| runs.iter().filter(|run| run.is_proved && run.time <= within).count();
    let [soon, later, last] = [limit / 100, limit / 10, Duration::MAX].map(proved);
    let solved = runs.iter().filter(|run| run.pushes.is_some()).count();
    println!("{name:10}{soon:>10}{later:>10}{last:>10}{solved:>10}");
}

fn print_costs(runs: &[Run]) {
    let seconds: f64 = runs.iter().map(|run| run.time.as_secs_f64()).sum();
    let nodes: u64 = runs.iter().map(|run| run.nodes).sum();
    println!("\n{:.0} nodes a second", nodes as f64 / seconds);
    let large = || runs.iter().filter(|run| run.positions >= LEAST_POSITIONS_TO_WEIGH);
    let positions: usize = large().map(|run| run.positions).sum();
    if let Some(bytes) = large().map(|run| run.bytes).sum::<usize>().checked_div(positions) {
        println!("{bytes} bytes a position, over all engines");
    }
}

fn print_ratio(ours: &[Run], theirs: &[Run]) {
    let both =
        || ours.iter().zip(theirs).filter(|(ours, theirs)| ours.is_proved && theirs.is_proved);
    let our_time: Duration = both().map(|(ours, _)| ours.time).sum();
    let their_time: Duration = both().map(|(_, theirs)| theirs.time).sum();
    let differing = both().filter(|(ours, theirs)| ours.pushes != theirs.pushes).count();
    if !our_time.is_zero() {
        let ratio = their_time.div_duration_f64(our_time);
        let count = both().count();
        println!(
            "{ratio:.1} times as fast on the {count} levels that both prove; {differing} counts differ"
        );
    }
}

fn main() -> anyhow::Result<()> {
    let Options { pack, threads, no_peer } = Options::parse();
    let levels = pack.valid_levels()?;
    let limits = pack.limits(threads)?;
    let ours: Vec<_> = levels.iter().filter_map(|level| run_soko(level, &limits)).collect();
    let peer = |level| run_soukoban(level, limits.time).unwrap_or_default();
    let theirs: Option<Vec<_>> = (!no_peer).then(|| levels.iter().map(peer).collect());

    let [soon, later, last] = [100, 10, 1].map(|part| format!("{:?}", limits.time / part));
    println!("Of {} levels, those proved within a time, and solved at all:\n", levels.len());
    println!("{:10}{soon:>10}{later:>10}{last:>10}{:>10}", "", "solved");
    print_counts("soko", &ours, limits.time);
    theirs.iter().for_each(|theirs| print_counts("soukoban", theirs, limits.time));
    print_costs(&ours);
    theirs.iter().for_each(|theirs| print_ratio(&ours, theirs));
    Ok(())
}
