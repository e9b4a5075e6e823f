//! That looking for duplicates, and keeping a lock, take time and memory in step with the number of levels.
//!
//! Run with `cargo bench --features bench --bench duplicates`. The memory is measured on Linux only.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

const SIDE: usize = 12;
const LEVELS_A_FILE: usize = 100;
/// The second makes the lock that the third reads.
const COMMANDS: [&str; 4] = [
    "check --across-files --format json",
    "solve --write --format json",
    "check --across-files --format json",
    "convert --unique --to soko",
];

fn main() -> Result<()> {
    let small = tempfile::tempdir()?;
    let large = tempfile::tempdir()?;
    write_levels(small.path(), 10_000)?;
    write_levels(large.path(), 100_000)?;
    for command in COMMANDS {
        println!("soko {command}: 10,000 levels, 100,000, and the ratio");
        let [few, many] = [measure(command, small.path())?, measure(command, large.path())?];
        for (side, unit) in ["s", "MiB"].into_iter().enumerate() {
            let few = few[side];
            let many = many[side];
            println!("  {few:8.2} {unit:3} {many:8.2} {unit:3} {:6.1}", many / few);
        }
    }
    Ok(())
}

/// Every tenth level is an earlier one, upside down.
fn write_levels(folder: &Path, count: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    let mut levels = Vec::<Vec<String>>::new();
    for number in 1..=count {
        let twin = (number % 10 == 0).then(|| levels[rng.usize(..levels.len())].clone());
        levels.push(twin.map_or_else(|| room(rng), |rows| rows.into_iter().rev().collect()));
    }
    for (number, pack) in levels.chunks(LEVELS_A_FILE).enumerate() {
        let text: String = pack.iter().map(|rows| rows.join("\n") + "\n\n").collect();
        fs::write(folder.join(format!("{number:04}.dat")), text)?;
    }
    fs::write(folder.join("soko.toml"), "include = ['*.dat']")?;
    Ok(())
}

/// Scattered walls, and one box that is one push from its target.
fn room(rng: &mut Rng) -> Vec<String> {
    let row = |_| (0..SIDE).map(|_| if rng.f64() < 0.2 { '#' } else { '.' }).collect();
    let mut rows: Vec<String> = (0..SIDE).map(row).collect();
    let column = rng.usize(..SIDE - 3);
    rows[rng.usize(..SIDE)].replace_range(column..column + 3, "SBT");
    rows
}

/// The seconds and the peak MiB of one run, on one thread.
fn measure(command: &str, folder: &Path) -> Result<[f64; 2]> {
    let began = Instant::now();
    let mut soko = Command::new(env!("CARGO_BIN_EXE_soko"))
        .args(command.split(' ').chain(["--threads", "1"]))
        .arg(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut peak = f64::NAN;
    loop {
        peak = peak_kibibytes(soko.id()).unwrap_or(peak);
        if let Some(status) = soko.try_wait()? {
            anyhow::ensure!(status.success(), "soko {command}: {status}");
            return Ok([began.elapsed().as_secs_f64(), peak / 1024.0]);
        }
        sleep(Duration::from_millis(1));
    }
}

fn peak_kibibytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
