//! Gives a file new contents, whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::process;

use parking_lot::Mutex;
use tempfile::NamedTempFile;

/// What a shell reports for a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Held while a temporary file exists.
static REPLACING: Mutex<()> = Mutex::new(());

/// Makes Ctrl-C do this last work, and wait for the file that is being replaced, so that no
/// temporary file stays behind.
pub fn finish_on_interrupt(last_work: impl Fn() + Send + 'static) {
    _ = ctrlc::set_handler(move || {
        last_work();
        let _between_files = REPLACING.lock();
        process::exit(INTERRUPTED);
    });
}

/// Keeps the file's links and permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let old = fs::metadata(&path)?;
    if !old.is_file() {
        return Err(io::Error::other("not a regular file, so it cannot be changed in place"));
    }
    if old.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let _replacing = REPLACING.lock();
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(bytes)?;
    take_owner(new.as_file(), &old);
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    if has_other_names(&old) {
        return overwrite(&path, bytes, new);
    }
    new.persist(&path)?;
    Ok(())
}

/// Swapping a new file in would split a hard link. The spare copy outlives a write that fails.
fn overwrite(path: &Path, bytes: &[u8], spare: NamedTempFile) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let written = (file.write_all(bytes))
        .and_then(|()| file.set_len(bytes.len() as u64))
        .and_then(|()| file.sync_all());
    written.or_else(|error| {
        let (_, kept) = spare.keep()?;
        Err(io::Error::other(format!("{error}; the whole text is in {}", kept.display())))
    })
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(unix)]
fn take_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only a privileged user may give a file away; anyone else becomes its owner.
    _ = fchown(new, Some(old.uid()), Some(old.gid()));
}

/// The standard library counts links on Unix alone.
#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) {}
