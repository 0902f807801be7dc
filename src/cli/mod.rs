//! The command line. It uses only the library's public API.

mod check;
mod failure;
mod input;
mod run;
mod runner;
mod test262;

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

/// A reference model of ECMAScript that shows its execution contexts and Environment Records as it runs
#[derive(Parser)]
#[command(version, after_help = failure::EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run files in order in one realm, then the event loop
    Run(run::Run),
    /// Report syntax errors and early errors, without running
    Check(check::Check),
    /// Run a test262 checkout on all cores
    Test262(test262::Test262),
    #[command(name = test262::WORKER_COMMAND, hide = true)]
    Test262Worker(test262::Worker),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Test262(command) => command.execute(),
        Command::Test262Worker(command) => command.execute(),
    };
    ExitCode::from(result.map_or_else(|failure| failure.report(), |()| 0))
}
