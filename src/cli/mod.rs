//! The command line: arguments, files and terminal output.

mod batch;
mod certify;
mod check;
mod console;
mod convert;
mod destination;
mod export;
mod files;
mod fmt;
mod generate;
mod github;
mod input;
mod limits;
mod numbers;
mod ordered;
mod record;
mod selection;
mod signals;
mod snippet;
mod solve;
mod solved;
mod verify;
mod visible;
#[cfg(windows)]
mod wildcards;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use console::Console;

const AFTER_HELP: &str = "\
Examples:
  soko check levels/               Report the problems of every level file in a folder
  soko solve pack.sok --level 3    Print the fewest pushes for one level, and its solution
  echo 'SB..T' | soko solve -      Read standard input

Exit status: 0 if all is well, 1 if a command found what it looks for, 2 if it could not run.";

/// Check, solve, tidy and generate Sokoban level files, or serve them to an editor
#[derive(Parser)]
#[command(name = "soko", version, after_help = AFTER_HELP, max_term_width = 100)]
enum Command {
    Check(check::Arguments),
    Solve(solve::Arguments),
    Verify(verify::Arguments),
    Fmt(fmt::Arguments),
    Convert(convert::Arguments),
    Generate(generate::Arguments),
    /// Run the language server on standard input and output
    #[cfg(feature = "lsp")]
    Lsp {
        /// Accepted for editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
        /// End when this process does
        #[arg(long = "clientProcessId", value_name = "PID")]
        client_process_id: Option<u32>,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell that will load the script
        shell: Shell,
    },
}

/// Runs the `soko` program. It is public only for the binary's sake, and may end the process.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(tracing::Level::INFO).init();
    let command_line = std::env::args_os();
    #[cfg(windows)]
    let command_line = command_line.flat_map(wildcards::expand);
    match Command::parse_from(command_line) {
        Command::Check(arguments) => Console::run(|console| check::run(&arguments, console)),
        Command::Solve(arguments) => Console::run(|console| solve::run(&arguments, console)),
        Command::Verify(arguments) => Console::run(|console| verify::run(&arguments, console)),
        Command::Fmt(arguments) => Console::run(|console| fmt::run(&arguments, console)),
        Command::Convert(arguments) => Console::run(|console| convert::run(&arguments, console)),
        Command::Generate(arguments) => Console::run(|console| generate::run(&arguments, console)),
        #[cfg(feature = "lsp")]
        Command::Lsp { client_process_id, .. } => crate::lsp::serve(client_process_id),
        Command::Completions { shell } => Console::run(|console| {
            console
                .write(|out| clap_complete::generate(shell, &mut Command::command(), "soko", out));
        }),
    }
}
