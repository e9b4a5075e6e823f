//! The flags that limit searches, or spare them.

use std::path::PathBuf;
use std::time::Duration;

use super::numbers::{positive, seconds};
use crate::cache::Cache;
use crate::solver::{Archive, Limits, MIB, MOST_THREADS, Pool};

#[derive(clap::Args)]
#[command(next_help_heading = "Searches of several boxes, and for the fewest moves")]
pub struct SearchFlags {
    #[command(flatten)]
    limits: LimitFlags,

    /// Keep verdicts in this folder, and start from those that are there
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct LimitFlags {
    /// Seconds of search for one level
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(default_value_t = Limits::default().time.as_secs_f64())]
    time_limit: f64,

    /// MiB for all searches together
    #[arg(long, value_name = "MIB", value_parser = positive, allow_negative_numbers = true)]
    #[arg(default_value_t = Limits::default().memory / MIB)]
    memory_limit: usize,

    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS.into()))]
    threads: Option<u16>,
}

impl SearchFlags {
    /// A pool with a worker for each thread.
    pub fn pool(&self) -> Pool {
        let cache =
            self.cache.clone().map(|folder| Box::new(Cache::new(folder)) as Box<dyn Archive>);
        Pool::new(self.limits(), self.limits().threads).keeping_in(cache)
    }

    pub fn limits(&self) -> Limits {
        self.limits.limits()
    }
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        Limits {
            time: duration(self.time_limit),
            memory: self.memory_limit.saturating_mul(MIB),
            threads: self.threads.map_or_else(|| Limits::default().threads, usize::from),
        }
    }
}

/// A limit that is too long to count is no limit.
pub fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
