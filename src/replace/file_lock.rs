//! Keeps runs of soko from each other's half-written files.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

/// Another soko holds its lock for one write. Any other program may hold one for good.
const PATIENCE: Duration = Duration::from_secs(5);
const INTERVAL: Duration = Duration::from_millis(2);

/// Opens a file once no other soko is overwriting it. Until then Windows would refuse to read it, and
/// macOS would give half of it.
pub fn open_for_reading(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if cfg!(not(target_os = "linux")) {
        wait_for(|| file.try_lock_shared())?;
    }
    Ok(file)
}

/// Opens a file, and keeps other runs of soko out until it is closed.
pub fn open_for_writing(path: &Path) -> io::Result<File> {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let file = File::options().read(true).write(true).open(path).map_err(|error| {
        if cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) {
            io::Error::other("it is left as it is, since another program has it open")
        } else {
            error
        }
    })?;
    wait_for(|| file.try_lock())?;
    Ok(file)
}

/// A file system without locks is left to the writer's comparison of contents.
fn wait_for(try_lock: impl Fn() -> Result<(), TryLockError>) -> io::Result<()> {
    let started = Instant::now();
    while let Err(TryLockError::WouldBlock) = try_lock() {
        if started.elapsed() > PATIENCE {
            return Err(io::Error::other(
                "it is left as it is, since another program has locked it",
            ));
        }
        thread::sleep(INTERVAL);
    }
    Ok(())
}
