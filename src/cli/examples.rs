//! The examples at the end of each command's help.

use clap::Command;

use super::failure::EXIT_STATUSES;

/// What follows `ref262`, and what it does.
const EXAMPLES: &[(&str, &str)] = &[
    ("run app.js", "Run a program"),
    ("run -e 'console.log(typeof x); var x'", "Run code from the command line"),
    ("run app.js --timeout 2 --max-memory 256", "Run code that you do not trust"),
    ("trace app.js", "See each context, record and binding as it comes and goes"),
    ("trace app.js --name total", "Follow one name"),
    ("trace -e '[] == ![]' --detail spec", "See each operation of the specification"),
    ("trace app.js --within ToPrimitive --depth 3", "See how objects become primitives"),
    ("trace app.js --format jsonl", "Write every event as JSON"),
    ("state app.js --at 4", "See everything just before line 4"),
    ("state app.js --at 4 --hit 2 --view tutorial", "The second time, drawn as tutorials draw it"),
    ("state app.js --on ToPrimitive", "When that operation is first entered"),
    ("state app.js --format dot", "The end of the run, for Graphviz"),
    ("why app.js:4:12", "Ask about what stands at line 4, column 12"),
    ("why app.js:4:12-4:30 --tree", "Ask about that expression, with every operation"),
    ("why --output 1 -e 'setTimeout(console.log)'", "Ask why that line of output came when it did"),
    ("why -e 'early; let early'", "Ask about the uncaught error"),
    ("view app.js", "Write app.js.html, for stepping through the run"),
    ("view app.js -o run.html --max-events 5000", "Only the start of a long run"),
    ("coverage app.js", "Count the operations that it performs"),
    ("check app.js", "Print nothing if it is valid"),
    ("scopes app.js", "See what each name resolves to"),
    ("tokens app.js", "See each token, with its place"),
    ("ast app.js --format json", "Write the ESTree"),
    ("bytecode app.js --literal", "See every record operation"),
    ("repl", "Start a session; .help lists its commands"),
    ("dap", "An editor starts this, and then names the program"),
    ("spec ResolveBinding", "Find a clause and its code"),
    ("test262 test262 built-ins/Array", "Run one folder of a checkout"),
    ("test262 test262 built-ins/Array --coverage array.json", "Also write which clauses those tests enter"),
    ("completions bash", "Write the script; load it with source <(ref262 completions bash)"),
];
/// The first example of each of these is also in the overview.
const IN_OVERVIEW: [&str; 5] = ["run", "trace", "state", "why", "view"];

fn of(command: &str) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    EXAMPLES.iter().filter(move |(line, _)| line.split(' ').next() == Some(command))
}

fn section<'a>(examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> String {
    examples.fold("Examples:".to_owned(), |text, (line, effect)| format!("{text}\n  # {effect}\n  ref262 {line}"))
}

pub fn add_to(command: Command) -> Command {
    let overview = section(IN_OVERVIEW.iter().filter_map(|name| of(name).next()));
    command.after_help(format!("{overview}\n\n{EXIT_STATUSES}")).mut_subcommands(|command| {
        let note = command.get_after_help().map(|note| format!("{note}\n\n")).unwrap_or_default();
        let examples = section(of(command.get_name()));
        command.after_help(note + &examples)
    })
}
