//! What the benchmarks that solve a whole pack have in common.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use soko::{Document, Level, Limits, Outcome, Status};

#[derive(clap::Parser)]
pub struct PackOptions {
    /// Any file of levels that soko reads
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/many_boxes.sok"))]
    pack: PathBuf,
    /// The time for each level
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl PackOptions {
    pub fn valid_levels(&self) -> anyhow::Result<Vec<Level>> {
        let name = self.pack.to_string_lossy();
        let bytes = std::fs::read(&self.pack).with_context(|| format!("cannot read {name}"))?;
        let document = Document::from_bytes(bytes, &name);
        let levels: Vec<_> = document.levels().filter(|level| level.xsb().is_some()).collect();
        ensure!(!levels.is_empty(), "{name} has no valid level");
        Ok(levels)
    }

    pub fn limits(&self, threads: usize) -> anyhow::Result<Limits> {
        let mut limits = Limits::default();
        (limits.time, limits.threads) = (Duration::try_from_secs_f64(self.seconds)?, threads);
        Ok(limits)
    }
}

pub fn is_proved(outcome: &Outcome) -> bool {
    matches!(outcome.status(), Status::Optimal | Status::Unsolvable)
}
