//! Notices the death of an editor whose end of the pipe another process still holds.

use std::sync::Arc;
use std::thread;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use tokio::sync::Notify;

use crate::workspace::durations::BETWEEN_LOOKS_AT_THE_EDITOR;

pub fn watch(process_id: u32, gone: Arc<Notify>) {
    // An editor that cannot be seen to begin with, as from inside a container, has not died.
    if !is_alive(process_id) {
        return;
    }
    thread::spawn(move || {
        while is_alive(process_id) {
            thread::sleep(BETWEEN_LOOKS_AT_THE_EDITOR);
        }
        gone.notify_one();
    });
}

fn is_alive(process_id: u32) -> bool {
    let Ok(mut system) = System::new() else { return false };
    let pid = Pid::from_u32(process_id);
    let no_details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, no_details);
    system.process(pid).is_some_and(|process| process.status() != ProcessStatus::Zombie)
}
