//! `soko.toml`: what a repository says about its level files, to the command line and the editor alike.

mod error;
#[cfg(feature = "cli")]
mod locks;
#[cfg(feature = "cli")]
mod lookup;
#[cfg(feature = "cli")]
mod parse;
#[cfg(feature = "cli")]
mod pattern;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod tiles;

pub use self::error::SettingsError;
#[cfg(feature = "cli")]
pub use self::locks::{Locks, update_lock};
#[cfg(feature = "cli")]
pub use self::lookup::{Projects, Survey, plain_path};
use crate::check::Code;
use crate::lock::FileLock;
use crate::syntax::Dialect;

pub const FILE_NAME: &str = "soko.toml";

/// How one file is read and reported.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileSettings {
    pub dialect: Dialect,
    /// The codes that are not reported.
    pub allowed: Vec<Code>,
    /// Whether it holds levels, whatever its name.
    pub is_included: bool,
    /// Every file of a project has one.
    pub lock: Option<FileLock>,
}
