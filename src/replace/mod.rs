//! Gives a file new contents, and loses nothing that another program saves meanwhile.

mod file_lock;
#[cfg(target_os = "linux")]
mod swap;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::mem::forget;
use std::path::Path;

use parking_lot::Mutex;
use tempfile::NamedTempFile;

pub use self::file_lock::open_for_reading;

/// Each of several writers at once may have to start again for each of the others.
const MOST_ATTEMPTS: usize = 100;

/// This lock is held while a temporary file exists.
static REPLACING: Mutex<()> = Mutex::new(());

/// Waits for the file that is being replaced and lets no other start, so that the process can end.
pub fn stop_replacing() {
    forget(REPLACING.lock());
}

/// Puts what `edit` makes of a file's bytes in their place, and tells whether that changed them. If
/// the file is saved meanwhile, it starts again from what was saved.
pub fn rewrite<E>(
    path: &Path,
    read: impl Fn() -> Result<Vec<u8>, E>,
    mut edit: impl FnMut(&[u8]) -> Result<Vec<u8>, E>,
    failure: impl Fn(io::Error) -> E,
) -> Result<bool, E> {
    for _ in 0..MOST_ATTEMPTS {
        let old = read()?;
        let new = edit(&old)?;
        if new == old {
            return Ok(false);
        }
        if replace(path, &old, &new).map_err(&failure)? {
            return Ok(true);
        }
    }
    Err(failure(io::Error::other("it is left as it is, since another program keeps changing it")))
}

/// Makes a file, whole or not at all. It fails if another program has made one meanwhile.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _replacing = REPLACING.lock();
    // The usual temporary file is private, and this one gets the permissions of any new file.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Tells whether the file still held `old`, and so is replaced.
fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file, so it cannot be changed in place"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let _replacing = REPLACING.lock();
    let mut copy = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    copy.write_all(new)?;
    copy.as_file().sync_all()?;
    let mut file = file_lock::open_for_writing(&path)?;
    #[cfg(target_os = "linux")]
    if swap::takes_identity(&copy, &file) {
        return swap::if_unchanged(copy, &path, old);
    }
    if !holds(&mut file, old)? {
        return Ok(false);
    }
    overwrite(&mut file, new, copy).map(|()| true)
}

fn holds(file: &mut File, bytes: &[u8]) -> io::Result<bool> {
    let mut held = Vec::with_capacity(bytes.len());
    file.take(bytes.len() as u64 + 1).read_to_end(&mut held)?;
    Ok(held == bytes)
}

/// The file stays the same file, with its other names and all its attributes. The spare copy outlives
/// a write that fails.
fn overwrite(file: &mut File, bytes: &[u8], spare: NamedTempFile) -> io::Result<()> {
    let written = (file.rewind())
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.set_len(bytes.len() as u64))
        .and_then(|()| file.sync_all());
    written.or_else(|error| {
        let (_, kept) = spare.keep()?;
        Err(io::Error::other(format!("{error}; the whole text is in {}", kept.display())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_during_the_work_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.soko");
        let saves: [fn(&Path); 2] = [
            |path| fs::write(path, "saved").unwrap(),
            |path| {
                fs::write(path.with_extension("new"), "saved").unwrap();
                fs::rename(path.with_extension("new"), path).unwrap();
            },
        ];
        for (save, is_linked) in [(saves[0], false), (saves[1], false), (saves[0], true)] {
            fs::write(&path, "first").unwrap();
            if is_linked {
                fs::hard_link(&path, folder.path().join("twin")).unwrap();
            }
            let edit = |bytes: &[u8]| {
                if bytes == b"first" {
                    save(&path);
                }
                Ok([bytes, b", edited"].concat())
            };
            assert!(rewrite(&path, || fs::read(&path), edit, |error| error).is_ok());
            assert_eq!(fs::read_to_string(&path).unwrap(), "saved, edited");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1 + usize::from(is_linked));
        }
    }
}
