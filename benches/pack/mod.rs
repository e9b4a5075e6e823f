//! What the benchmarks that solve a whole pack have in common.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use soko::{Document, Level, Limits, Outcome, Status};

#[derive(clap::Parser)]
pub struct PackOptions {
    /// Any files of levels that soko reads
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/many_boxes.sok"))]
    packs: Vec<PathBuf>,
    /// Take only one level in so many
    #[arg(long, default_value_t = NonZero::<usize>::MIN)]
    every: NonZero<usize>,
    /// The time for each level
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl PackOptions {
    /// Those of all the packs, in order.
    pub fn valid_levels(&self) -> anyhow::Result<Vec<Level>> {
        let packs: anyhow::Result<Vec<_>> = self.packs.iter().map(|path| read(path)).collect();
        Ok(packs?.into_iter().flatten().step_by(self.every.get()).collect())
    }

    pub fn limits(&self, threads: usize) -> anyhow::Result<Limits> {
        let mut limits = Limits::default();
        limits.time = Duration::try_from_secs_f64(self.seconds)?;
        limits.threads = threads;
        Ok(limits)
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<Level>> {
    let name = path.to_string_lossy();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let document = Document::from_bytes(bytes, &name);
    let levels: Vec<_> = document.levels().filter(|level| level.xsb().is_some()).collect();
    ensure!(!levels.is_empty(), "{name} has no valid level");
    Ok(levels)
}

pub fn is_proved(outcome: &Outcome) -> bool {
    matches!(outcome.status(), Status::Optimal | Status::Unsolvable)
}
