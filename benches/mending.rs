//! The time to a first solution after a random edit of one tile: warm, from the solution of the level
//! before the edit, against cold. On one thread.
//!
//! `cargo bench --features bench --bench mending -- [PACK] [--seconds 2] [--edits 10]`

mod pack;

use std::time::{Duration, Instant};

use clap::Parser;
use fastrand::Rng;
use pack::{PackOptions, is_proved};
use soko::{Document, Level, Limits, Outcome};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    pack: PackOptions,
    /// The edits of each solved level
    #[arg(long, default_value_t = 10)]
    edits: usize,
}

/// The level with a floor square turned into a wall, or an inner wall into floor.
fn edited(rng: &mut Rng, level: &Level) -> Option<Level> {
    let mut rows: Vec<Vec<u8>> = level.xsb()?.lines().map(Vec::from).collect();
    let is_enclosed = |&(row, column): &(usize, usize)| {
        let is_wall = |line: &Vec<u8>| line.get(column) == Some(&b'#');
        let left = &rows[row][..column];
        let right = &rows[row][column + 1..];
        let above = &rows[..row];
        let below = &rows[row + 1..];
        left.contains(&b'#')
            && right.contains(&b'#')
            && above.iter().any(is_wall)
            && below.iter().any(is_wall)
    };
    let squares =
        (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |column| (row, column)));
    let plain = squares.filter(|&(row, column)| b"# -".contains(&rows[row][column]));
    let (row, column) = rng.choice(plain.filter(is_enclosed).collect::<Vec<_>>())?;
    rows[row][column] = if rows[row][column] == b'#' { b' ' } else { b'#' };
    Document::from_bytes(rows.join(&b'\n'), "edited.sok").levels().next()
}

/// The time until there is a solution or a proof of none, and the outcome.
fn timed<'a>(
    level: &'a Level,
    earlier: Option<&Outcome>,
    limits: &Limits,
) -> Option<(Duration, Outcome<'a>)> {
    let start = Instant::now();
    level.solve_anyhow(earlier, limits).map(|outcome| (start.elapsed(), outcome))
}

/// The median, the ninth decile and the mean of the warm times and of the cold ones, in milliseconds.
fn print_row(name: &str, times: &[[Duration; 2]]) {
    print!("{name:24}{:>8}", times.len());
    for side in 0..2 {
        let mut values: Vec<_> = times.iter().map(|pair| 1e3 * pair[side].as_secs_f64()).collect();
        values.sort_by(f64::total_cmp);
        let decile = |tenths| values.get(values.len() * tenths / 10).copied().unwrap_or(f64::NAN);
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        print!("{:>10.2}{:>10.2}{mean:>10.2}", decile(5), decile(9));
    }
    println!();
}

fn main() -> anyhow::Result<()> {
    let Options { pack, edits } = Options::parse();
    let rng = &mut Rng::with_seed(1);
    let limits = pack.limits(1)?;
    let mut kept = Vec::new();
    let mut broken = Vec::new();
    let mut unsolvable = 0;
    let mut open = 0;
    for level in pack.valid_levels()? {
        let Some(before) = level.solve(&limits).filter(|outcome| outcome.pushes().is_some()) else {
            continue;
        };
        for after in (0..edits).filter_map(|_| edited(rng, &level)) {
            let pair = timed(&after, Some(&before), &limits).zip(timed(&after, None, &limits));
            let Some(((warm_time, warm), (cold_time, cold))) = pair else { continue };
            match warm.pushes().or(cold.pushes()) {
                None if is_proved(&warm) || is_proved(&cold) => unsolvable += 1,
                None => open += 1,
                Some(_) if warm.nodes() == 0 => kept.push([warm_time, cold_time]),
                Some(_) => broken.push([warm_time, cold_time]),
            }
        }
    }
    println!("Left out: {unsolvable} edits that are unsolvable, and {open} undecided both ways.\n");
    println!("{:32}{:>30}{:>30}", "", "warm, ms", "cold, ms");
    let columns = format!("{:>10}{:>10}{:>10}", "median", "9 in 10", "mean");
    println!("{:24}{:>8}{columns}{columns}", "the old solution is", "edits");
    print_row("kept", &kept);
    print_row("broken", &broken);
    print_row("either", &[kept, broken].concat());
    Ok(())
}
