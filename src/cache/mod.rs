//! The cache: what searches have found, kept on disk between runs.
//!
//! The boards of one family go to one of a fixed number of files, a line each, so the size is
//! bounded with no index and no sweep. Lines are appended whole and carry a checksum. So processes
//! need no lock: at worst one loses a line of another's, and that level is searched again.

mod entry;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Once;

use tempfile::NamedTempFile;

use crate::solver::{Archive, Known, Record, carry};

const FILES: u64 = 512;
/// A file that would grow past this keeps only its newer half.
const FILE_BYTES: usize = 128 << 10;
const LINE_BYTES: usize = FILE_BYTES / 2;

pub struct Cache {
    folder: PathBuf,
    has_warned: Once,
}

impl Cache {
    /// The folder is made when there is something to keep.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, has_warned: Once::new() }
    }

    fn path_of(&self, record: &Record) -> PathBuf {
        self.folder.join(format!("verdicts-{:03x}", record.family() % FILES))
    }

    /// A file that cannot be read counts as empty.
    fn read(&self, record: &Record) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Ok(file) = File::open(self.path_of(record)) {
            _ = file.take(2 * FILE_BYTES as u64).read_to_end(&mut bytes);
        }
        bytes
    }

    fn append(&self, record: &Record, line: &str) -> io::Result<()> {
        let path = self.path_of(record);
        let old = self.read(record);
        if lines(&old).any(|kept| kept == line.as_bytes()) {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        // The line end comes first, so that a line that was cut short spoils no other.
        let added = format!("\n{line}");
        if old.len() + added.len() <= FILE_BYTES {
            return File::options()
                .create(true)
                .append(true)
                .open(path)?
                .write_all(added.as_bytes());
        }
        let newer_half = &old[old.len().saturating_sub(FILE_BYTES - LINE_BYTES - 1)..];
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(&[newer_half, added.as_bytes()].concat())?;
        file.persist(path)?;
        Ok(())
    }

    fn warn_once(&self, error: &io::Error) {
        self.has_warned.call_once(|| {
            tracing::warn!(
                "verdicts are not kept, since {:?} cannot be written: {error}",
                self.folder
            );
        });
    }
}

/// The newest line comes first.
fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.rsplit(|&byte| byte == b'\n')
}

impl Archive for Cache {
    fn look_up(&self, record: &Record) -> Known {
        let file = self.read(record);
        let family: Vec<_> =
            lines(&file).filter_map(|line| entry::read(line, record.family())).collect();
        let carried = carry(record, &family);
        if carried.has_refuted_bound {
            // The family's other bounds may have come from the wrong one, so none is used.
            self.purge(record);
            return Known::clone(&record.known);
        }
        carried.known
    }

    /// Deletes the family's file. The other families in it are searched again.
    fn purge(&self, record: &Record) {
        match fs::remove_file(self.path_of(record)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => self.warn_once(&error),
            _ => {}
        }
    }

    fn put(&self, record: Record) {
        let Some(line) = entry::write(&record).filter(|line| line.len() <= LINE_BYTES) else {
            return;
        };
        if let Err(error) = self.append(&record, &line) {
            self.warn_once(&error);
        }
    }
}
