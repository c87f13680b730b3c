//! The command line: its arguments, and the commands that need no window.
//!
//! `args` and `values` say what can be typed. `setup` makes a world of it, with `resize` and
//! `place`. Each command then has its own file, and speaks to the user through `terminal`.

mod aliases;
mod args;
mod collide;
mod failure;
mod identify;
mod interrupt;
mod output;
mod patterns;
mod place;
mod resize;
mod run;
mod runner;
mod setup;
mod stats;
mod summary;
mod terminal;
mod values;
mod window;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use crate::text::printable;
use args::{Cli, Subcommand};
use failure::Failure;

/// All of the `lichen` program. It is not part of the library's API.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| made_printable(error).exit());
    #[cfg(feature = "gui")]
    let is_for_window = cli.command.is_none();
    let Err(failure) = perform(cli) else {
        return ExitCode::SUCCESS;
    };
    failure.lines().into_iter().for_each(terminal::say);
    #[cfg(feature = "gui")]
    if is_for_window {
        let lines: Vec<_> = failure.lines().iter().map(|line| printable(line)).collect();
        crate::app::alert(&lines.join("\n"));
    }
    ExitCode::from(failure.exit_code())
}

fn perform(mut cli: Cli) -> Result<(), Failure> {
    cli.find_rule().map_err(|error| {
        Failure::Usage(format!(
            "invalid value for '--rule <RULE>': {}",
            failure::with_file_hint(&error)
        ))
    })?;
    match cli.command {
        None => window::open(&cli.window),
        Some(Subcommand::Run(args)) => run::run(&args),
        Some(Subcommand::Identify(args)) => identify::identify(&args),
        Some(Subcommand::Collide(args)) => collide::collide(&args),
        Some(Subcommand::Patterns { words, json }) => patterns::list(&words.join(" "), json),
        Some(Subcommand::Completions { shell }) => completions(shell),
    }
}

/// Spells out the control characters of the argument that an error quotes.
fn made_printable(mut error: clap::Error) -> clap::Error {
    let unsafe_quotes = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if printable(text) != *text => Some((kind, printable(text))),
        _ => None,
    });
    for (kind, text) in unsafe_quotes.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
        // A tip quotes it again, already mixed with clap's own escape codes.
        error.remove(ContextKind::Suggested);
    }
    error
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator would panic if it met a closed pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lichen", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())
}
