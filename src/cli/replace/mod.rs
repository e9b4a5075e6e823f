//! Gives a file new contents, and loses nothing that another program saves meanwhile.

#[cfg(target_os = "linux")]
mod swap;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::mem::forget;
use std::path::Path;

use parking_lot::Mutex;
use tempfile::NamedTempFile;

use super::file_lock;
use super::input::{Cause, Input, InputError};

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
pub fn rewrite(
    input: &Input,
    mut edit: impl FnMut(&[u8]) -> Result<Vec<u8>, Cause>,
) -> Result<bool, InputError> {
    let Some(path) = &input.path else { return Ok(false) };
    for _ in 0..MOST_ATTEMPTS {
        let old = input.read()?;
        let new = edit(&old).map_err(|cause| input.error(cause))?;
        if new == old {
            return Ok(false);
        }
        if replace(path, &old, &new).map_err(|error| input.error(error.into()))? {
            return Ok(true);
        }
    }
    let cause = io::Error::other("it is left as it is, since another program keeps changing it");
    Err(input.error(cause.into()))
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
    use crate::project::FileSettings;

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
            assert!(rewrite(&Input::file(&path, FileSettings::default()), edit).is_ok());
            assert_eq!(fs::read_to_string(&path).unwrap(), "saved, edited");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1 + usize::from(is_linked));
        }
    }
}
