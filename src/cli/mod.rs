//! The command line. It uses only the library's public API.

mod check;
mod choices;
mod clauses;
mod completions;
mod coverage;
mod dap;
mod examples;
mod failure;
mod input;
mod programs;
mod repl;
mod run;
mod runner;
mod spec;
mod stages;
mod state;
mod test262;
mod trace;
mod view;
mod why;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

/// A reference model of ECMAScript that shows its execution contexts and Environment Records as it runs
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run files in order in one realm, then the event loop
    Run(run::Run),
    /// Show what happens, step by step
    Trace(trace::Trace),
    /// Show the stack, records, heap and queues at one moment
    State(state::State),
    /// Explain a value at a place, when a line of output came, or else the uncaught error
    Why(why::Why),
    /// Write one self-contained HTML page for stepping through the run
    View(view::View),
    /// List the clauses of the specification that a run enters
    Coverage(coverage::Coverage),
    /// Report syntax errors and early errors, without running
    Check(check::Check),
    /// List scopes, their bindings and what each name resolves to, without running
    Scopes(stages::Stage),
    /// List a program's tokens
    Tokens(stages::Stage),
    /// Show a program's syntax tree; as JSON it is ESTree
    Ast(stages::Stage),
    /// Show what a program compiles to
    Bytecode {
        #[command(flatten)]
        stage: stages::Stage,
        #[command(flatten)]
        mode: run::ModeOption,
    },
    /// Evaluate line by line
    Repl(repl::Repl),
    /// Debug a program from an editor, by the Debug Adapter Protocol on standard input and output
    Dap(dap::Dap),
    /// Give a clause's number, its link, and the code that implements it
    Spec(spec::Spec),
    /// Run a test262 checkout on all cores
    Test262(test262::Test262),
    /// Write a script that completes commands and options in a shell
    Completions(completions::Completions),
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
    let mut grammar = examples::add_to(Cli::command());
    let cli = Cli::from_arg_matches(&grammar.get_matches_mut()).unwrap_or_else(|error| error.exit());
    let command = match cli.command {
        Some(command) => command,
        None if io::stdin().is_terminal() => Command::Repl(repl::Repl::default()),
        None => grammar.error(ErrorKind::MissingSubcommand, "name a command, such as `ref262 run -`").exit(),
    };
    let result = match command {
        Command::Scopes(stage) => stage.scopes(),
        Command::Tokens(stage) => stage.tokens(),
        Command::Ast(stage) => stage.ast(),
        Command::Bytecode { stage, mode } => stage.bytecode(mode.mode()),
        Command::Repl(command) => command.execute(),
        Command::Dap(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Trace(command) => command.execute(),
        Command::State(command) => command.execute(),
        Command::Why(command) => command.execute(),
        Command::View(command) => command.execute(),
        Command::Coverage(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Spec(command) => command.execute(),
        Command::Test262(command) => command.execute(),
        Command::Completions(command) => command.execute(&Cli::command()),
        Command::Test262Worker(command) => command.execute(),
    };
    ExitCode::from(result.map_or_else(|failure| failure.report(), |()| 0))
}
