//! `soko.lock`: the counts and solutions of levels whose own files can take none.
//!
//! `claims.rs` finds each level's record, `update.rs` works out the next lock, and `text.rs` reads and
//! writes its TOML. `project` has the file on disk.

mod claims;
mod record;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod text;
mod update;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use self::claims::Identity;
pub use self::record::Record;
pub use self::update::FileUpdate;
use crate::board::Board;

pub const FILE_NAME: &str = "soko.lock";

#[derive(Debug, Default)]
pub struct Lock {
    /// The key is a path from the project's folder, with `/` between its parts.
    by_file: BTreeMap<String, Vec<Arc<Record>>>,
    /// Each board with a file that has it. It is built once a level is missing from its own file.
    by_board: OnceLock<FxHashMap<Board, (String, Arc<Record>)>>,
}

impl PartialEq for Lock {
    fn eq(&self, other: &Self) -> bool {
        self.by_file == other.by_file
    }
}

impl Eq for Lock {}

/// The lock of a level file's project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileLock {
    /// Where the lock is, or would be.
    pub path: Arc<Path>,
    /// The level file, as the lock names it.
    pub file: String,
    /// It is empty until it has been read.
    pub lock: Arc<Lock>,
}
