//! The `soko` program.

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu", target_feature = "crt-static"))]
    look_users_up_in_files_alone();
    soko::run_command_line()
}

/// Without `HOME`, the user is looked up. A glibc that is linked statically would then load the
/// system's name-service modules, and abort if they are of another version.
#[cfg(all(target_os = "linux", target_env = "gnu", target_feature = "crt-static"))]
#[expect(unsafe_code, reason = "glibc's control has no safe wrapper")]
fn look_users_up_in_files_alone() {
    use std::ffi::{c_char, c_int};
    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, services: *const c_char) -> c_int;
    }
    // SAFETY: both strings are static and end with a zero, and no other thread has started.
    unsafe { __nss_configure_lookup(c"passwd".as_ptr(), c"files".as_ptr()) };
}
