//! The `soko` program.

fn main() -> std::process::ExitCode {
    soko::run_command_line()
}
