//! The command line: its arguments, and the commands that need no window.
//!
//! `args` and `values` say what can be typed. `setup` makes a world of it, with `resize` and
//! `place`. Each command then has its own file, and speaks to the user through `terminal`.

mod args;
mod failure;
mod identify;
mod output;
mod patterns;
mod place;
mod resize;
mod run;
mod runner;
mod setup;
mod summary;
mod terminal;
mod values;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::Failure;

/// All of the `lichen` program. It is not part of the library's API.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        None => window::open(&cli.window),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Identify(args)) => identify::identify(&args),
        Some(Command::Patterns { json }) => patterns::list(json),
        Some(Command::Completions { shell }) => completions(shell),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator would panic if it met a closed pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lichen", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())
}
