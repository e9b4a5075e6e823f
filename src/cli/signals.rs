//! Lets a command that changes files finish its writing when it is told to end.

#[cfg(unix)]
pub use unix::finish_on_signal;

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::mem::MaybeUninit;
    use std::{ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// At Ctrl-C, SIGTERM or SIGHUP the process does this last work, and then dies of that signal, so
    /// that a shell's loop stops too. A signal that is ignored, as under `nohup`, stays so.
    pub fn finish_on_signal(last_work: impl FnOnce() + Send + 'static) {
        let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = Signals::new(heeded) else { return };
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                last_work();
                _ = emulate_default_handler(signal);
            }
        });
    }

    #[expect(unsafe_code, reason = "asking for a signal's action has no safe wrapper")]
    fn is_ignored(signal: c_int) -> bool {
        let mut action = MaybeUninit::<libc::sigaction>::zeroed();
        // SAFETY: with no new action, the call only writes the present one to `action`. All zeros are
        // a valid `sigaction` too.
        unsafe {
            libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
            action.assume_init().sa_sigaction == libc::SIG_IGN
        }
    }
}

/// At Ctrl-C the process does this last work, and then ends as one without a handler would.
#[cfg(windows)]
pub fn finish_on_signal(last_work: impl FnOnce() + Send + 'static) {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let mut last_work = Some(last_work);
    _ = ctrlc::set_handler(move || {
        if let Some(work) = last_work.take() {
            work();
        }
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}
