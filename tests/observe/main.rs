//! States, traces, timelines and explanations, through the library.

mod debugging;
mod formats;
mod lookup;
mod operations;
mod snapshots;
mod stable;
mod states;
mod stepping;
mod stored;
mod timeline;
mod traces;
mod viewer;
mod why;

use std::fs;
use std::path::{Path, PathBuf};

use ref262::host::{FileLoader, Stream};
use ref262::observe::{Recorder, Timeline};
use ref262::{Agent, AgentBuilder, Error, Parsed, Source};

fn parse(text: &str) -> Parsed {
    Parsed::script_or_module(Source::new("script.js", text)).unwrap()
}

/// A program in `tests/cases`, under its path from the root of the crate, where tests run.
fn case(path: impl AsRef<Path>) -> Parsed {
    let path = Path::new("tests/cases").join(path);
    let source = Source::new(path.to_str().unwrap().replace('\\', "/"), fs::read_to_string(&path).unwrap());
    let is_module = path.extension().is_some_and(|extension| extension == "mjs");
    if is_module { Parsed::new(source, ref262::syntax::tree::Goal::Module) } else { Parsed::script_or_module(source) }
        .unwrap()
}

fn cases(folder: &str) -> Vec<PathBuf> {
    let names = fs::read_dir(Path::new("tests/cases").join(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().ends_with("js")).map(|name| Path::new(folder).join(name)).collect()
}

fn run(builder: AgentBuilder, program: &Parsed) -> (Agent, Result<(), Error>) {
    let mut agent = builder.module_loader(FileLoader).output(|_: Stream, _: &str| Ok(())).build();
    let result = agent.evaluate(program).and_then(|_| agent.run_event_loop());
    (agent, result)
}

fn record(program: &Parsed) -> (Timeline, Option<Error>) {
    let recorder = Recorder::new();
    let (_, result) = run(Agent::builder().observer(recorder.clone()), program);
    (recorder.finish(), result.err())
}

/// Compares with the file of that name in `snapshots/`, which shows the program and then `shown`.
#[track_caller]
fn assert_worked_example(name: &str, program: &Parsed, shown: &str) {
    let lines = program.source().text().lines().zip(1..).map(|(line, number)| format!("{number:>3} | {line}\n"));
    let mut settings = insta::Settings::clone_current();
    let (folder, name) = name.split_once('/').unwrap_or(("", name));
    settings.set_snapshot_path(Path::new("../../snapshots").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, format!("Program\n{}\n{shown}", lines.collect::<String>())));
}
