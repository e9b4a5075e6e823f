//! Replaces a file in one step, so that no reader and no crash meets half of it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use rustix::fs::{CWD, RenameFlags, renameat_with};
use tempfile::NamedTempFile;
use xattr::FileExt;

/// Gives a copy the owner, the permissions and the attributes of a file, among which is its ACL.
/// Tells whether it can then take that file's place, which it cannot if the file has other names.
pub fn takes_identity(copy: &NamedTempFile, file: &File) -> bool {
    let copy = copy.as_file();
    let take = || -> io::Result<bool> {
        let metadata = file.metadata()?;
        fchown(copy, Some(metadata.uid()), Some(metadata.gid()))?;
        // The folder may have given the copy an ACL that the file lacks.
        for name in copy.list_xattr()? {
            if file.get_xattr(&name)?.is_none() {
                copy.remove_xattr(name)?;
            }
        }
        for name in file.list_xattr()? {
            copy.set_xattr(&name, &file.get_xattr(&name)?.unwrap_or_default())?;
        }
        copy.set_permissions(metadata.permissions())?;
        // Another soko that finds the copy in the file's place must wait as well.
        Ok(metadata.nlink() <= 1 && copy.try_lock().is_ok())
    };
    take().unwrap_or(false)
}

/// Tells whether the file still held these bytes, and so is replaced.
pub fn if_unchanged(copy: NamedTempFile, path: &Path, old: &[u8]) -> io::Result<bool> {
    if fs::read(path)? != old {
        return Ok(false);
    }
    // A save can come between the comparison and the swap. Exchanging the two files keeps it in sight.
    let exchange = || renameat_with(CWD, copy.path(), CWD, path, RenameFlags::EXCHANGE);
    if exchange().is_err() {
        copy.persist(path)?;
        return Ok(true);
    }
    let is_unchanged = fs::read(copy.path()).is_ok_and(|displaced| displaced == old);
    if !is_unchanged {
        exchange()?;
    }
    Ok(is_unchanged)
}
