//! The choice of levels by `--level 1,4-7`.

use std::ops::RangeInclusive;

use super::console::Console;
use super::input::{Cause, Source};
use super::numbers::range;
use crate::check::no_levels;
use crate::syntax::Pack;

/// Which levels of each file to take. By default, all.
#[derive(Clone, Default, clap::Args)]
pub struct Selection {
    /// Take only these levels of each file, counted from 1, as in 1,4-7
    #[arg(long = "level", value_name = "N", value_delimiter = ',', value_parser = range)]
    #[arg(allow_negative_numbers = true)]
    numbers: Vec<RangeInclusive<usize>>,
}

impl Selection {
    pub fn is_all(&self) -> bool {
        self.numbers.is_empty()
    }

    /// The indexes of the chosen levels, in file order and each once.
    pub fn indexes(&self, pack: &Pack) -> Vec<usize> {
        let is_taken = |index: &usize| {
            self.is_all() || self.numbers.iter().any(|range| range.contains(&(index + 1)))
        };
        (0..pack.sections().len()).filter(is_taken).collect()
    }

    /// Complains of what is asked for and not there.
    pub fn tell_missing(&self, source: &Source, console: &Console) {
        if let Some(cause) = self.missing_from(&source.pack) {
            cause.tell(&source.input.name, console);
        }
    }

    fn missing_from(&self, pack: &Pack) -> Option<Cause> {
        if let Some(found) = no_levels::check(pack) {
            return Some(Cause::NoLevels(found.message));
        }
        let count = pack.sections().len();
        let beyond = self.numbers.iter().filter(|range| *range.end() > count);
        let wanted = beyond.map(|range| (count + 1).max(*range.start())).min()?;
        Some(Cause::NoSuchLevel { wanted, count })
    }
}
