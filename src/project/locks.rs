//! Reads and writes the `soko.lock` files.

use std::collections::HashMap;
use std::io::{self, Read};
use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use super::{FileSettings, SettingsError};
use crate::lock::{FileUpdate, Lock};
use crate::replace;
use crate::syntax::decode;
use crate::syntax::lines::line_ending;

type Parsed = Result<Arc<Lock>, Arc<SettingsError>>;

/// A lock's bytes, if there is one, and what they say.
type Seen = (Option<Vec<u8>>, Parsed);

/// Reads each lock only once.
#[derive(Default)]
pub struct Locks {
    current: HashMap<Arc<Path>, Seen>,
    /// A lock that still has these bytes need not be parsed again.
    earlier: HashMap<Arc<Path>, Seen>,
}

impl Locks {
    /// Gives a file's settings what the lock of its project holds.
    pub fn read_into(&mut self, settings: &mut FileSettings) -> Result<(), Arc<SettingsError>> {
        let Some(file_lock) = &mut settings.lock else { return Ok(()) };
        let path = &file_lock.path;
        let look = || match (read(path), self.earlier.remove(path)) {
            (Err(error), _) => (None, Err(Arc::new(unusable(path, error)))),
            (Ok(bytes), Some(seen @ (_, Ok(_)))) if bytes == seen.0 => seen,
            (Ok(bytes), _) => {
                let parsed =
                    bytes.as_deref().map_or(Ok(Lock::default()), |bytes| parse(path, bytes));
                (bytes, parsed.map(Arc::new).map_err(Arc::new))
            }
        };
        file_lock.lock = self.current.entry(Arc::clone(path)).or_insert_with(look).1.clone()?;
        Ok(())
    }

    /// Has each lock read again when it is next needed.
    pub fn expire(&mut self) {
        self.earlier = take(&mut self.current);
    }
}

/// Applies updates to what a lock holds at that moment, and gives the number of levels that have
/// something new. With `drops_gone_files`, the records of files that no longer exist go.
pub fn update_lock(
    path: &Path,
    updates: &[FileUpdate],
    drops_gone_files: bool,
) -> Result<usize, SettingsError> {
    let is_gone = |file: &str| {
        drops_gone_files
            && replace::folder_of(path).join(file).try_exists().is_ok_and(|exists| !exists)
    };
    let failed = |error| unusable(path, error);
    if !path.exists() {
        let (lock, recorded) = Lock::default().updated(updates, is_gone);
        if lock == Lock::default() {
            return Ok(0);
        }
        match replace::create(path, lock.to_text().as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|()| recorded).map_err(failed),
        }
    }
    let mut recorded = 0;
    let edit = |bytes: &[u8]| {
        let old = parse(path, bytes)?;
        let (new, count) = old.updated(updates, is_gone);
        recorded = count;
        let with_its_line_ends = || new.to_text().replace('\n', line_ending(&decode(bytes).text));
        Ok(if new == old { bytes.to_vec() } else { with_its_line_ends().into() })
    };
    let read = || read(path).and_then(|bytes| Ok(bytes.ok_or(io::ErrorKind::NotFound)?));
    replace::rewrite(path, || read().map_err(failed), edit, failed)?;
    Ok(recorded)
}

/// `None` if there is no such file.
fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match replace::open_for_reading(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        file => file?.read_to_end(&mut bytes).map(|_| Some(bytes)),
    }
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Lock, SettingsError> {
    let text = decode(bytes).text;
    Lock::parse(&text).map_err(|(span, message)| SettingsError::new(path, &text, span, message))
}

fn unusable(path: &Path, error: io::Error) -> SettingsError {
    SettingsError::new(path, "", 0..0, error.to_string())
}
