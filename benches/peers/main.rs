//! Times ref262 beside QuickJS, Node and engine262, and prints the ratios as Markdown.
//!
//! `cargo bench` runs every section, and `cargo bench -- WORD...` those that are named.

mod explaining;
mod growth;
mod measure;
mod programs;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use measure::{Engine, Measurement, Result, geometric_mean, script};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
type Section = fn() -> Result<()>;

const RUNS: usize = 3;

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [word, count] = &wanted[..]
        && word == growth::MAKE_AGENTS
    {
        return growth::make_agents(count.parse()?);
    }
    // A child's peak memory is at least this process's, so `memory` comes while that is small.
    let sections: [(&str, Section); 9] = [
        ("memory", growth::memory),
        ("programs", programs::native),
        ("wasm", programs::wasm),
        ("workloads", workload_speeds),
        ("literal", literal),
        ("start", start),
        ("scaling", growth::scaling),
        ("observing", growth::observing),
        ("why", explaining::why),
    ];
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    sections.into_iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, section)| section())
}

/// Each workload's name and text, which repeats its work `ROUNDS` times.
fn workloads() -> Result<Vec<(String, String)>> {
    let files = programs::named_files(&Path::new(ROOT).join("benches/workloads"))?;
    files.into_iter().map(|(path, name)| Ok((name, fs::read_to_string(path)?))).collect()
}

fn with_rounds(name: &str, text: &str, rounds: u32) -> Result<PathBuf> {
    script(&format!("{name}-{rounds}"), &format!("var ROUNDS = {rounds};\n{text}"))
}

fn require_same_output(name: &str, ours: &Measurement, theirs: &Measurement) -> Result<()> {
    if ours.output == theirs.output { Ok(()) } else { Err(format!("the engines disagree on {name}").into()) }
}

fn workload_speeds() -> Result<()> {
    let scripts = workloads()?.into_iter().map(|(name, text)| Ok((with_rounds(&name, &text, 1000)?, name)));
    programs::compare("workload", &scripts.collect::<Result<Vec<_>>>()?)
}

/// Compares the time of a round, with that of a run of no rounds taken off, since engine262 can do only a few.
fn literal() -> Result<()> {
    println!("\n| workload | literal speed ÷ engine262's |\n| --- | --- |");
    let (ours, engine262) = (Engine::ref262(&["run", "--literal"]), Engine::peer("ENGINE262", "engine262", &[]));
    let mut ratios = Vec::new();
    for (name, text) in workloads()? {
        let [none, few, many] = [0, 3, 100].map(|rounds| with_rounds(&name, &text, rounds));
        let (none, few, many) = (none?, few?, many?);
        let theirs = engine262.run(&few, 1)?;
        require_same_output(&name, &ours.run(&few, 1)?, &theirs)?;
        let their_round = (theirs.seconds - engine262.run(&none, 1)?.seconds) / 3.0;
        let our_round = (ours.run(&many, RUNS)?.seconds - ours.run(&none, RUNS)?.seconds) / 100.0;
        println!("| {name} | {:.0} |", their_round / our_round);
        ratios.push(their_round / our_round);
    }
    println!("| **geometric mean** | **{:.0}** |", geometric_mean(ratios.into_iter()));

    let loop_of = |turns: u32| {
        script("traced", &format!("const next = (n) => n + 1; for (let i = 0; i < {turns}; ) i = next(i);"))
    };
    for (detail, turns) in [("all", 5_000), ("spec", 1_000)] {
        let tracer = Engine::ref262(&["trace", "--format", "jsonl", "--detail", detail]);
        let (short, long) = (tracer.run(&loop_of(turns)?, RUNS)?, tracer.run(&loop_of(10 * turns)?, RUNS)?);
        let (rate, growth) = (long.output.lines as f64 / long.seconds / 1e6, long.peak_bytes / short.peak_bytes);
        println!(
            "\nA JSON-lines trace at `--detail {detail}`: {rate:.1} million events a second, and {growth:.2} times the memory at ten times the length."
        );
    }
    Ok(())
}

fn start() -> Result<()> {
    println!("\n| start | speed ÷ QuickJS's |\n| --- | --- |");
    let typescript = fs::read_to_string(programs::install()?.join("node_modules/typescript/lib/typescript.js"))?;
    let uncalled = format!("function neverCalled() {{\n{typescript}\n}}");
    for (name, text, runs) in [("an empty script", "", 100), ("typescript.js to its first statement", &uncalled, RUNS)]
    {
        let path = script("start", text)?;
        let (ours, quickjs) = (Engine::ref262(&["run"]).run(&path, runs)?, Engine::quickjs().run(&path, runs)?);
        println!("| {name} | {:.2} |", quickjs.seconds / ours.seconds);
    }

    const AGENTS: u32 = 2000;
    let begun = Instant::now();
    (0..AGENTS).for_each(|_| drop(ref262::Agent::new()));
    println!("\nA fresh agent and realm, made and dropped: {:.3} ms.", (begun.elapsed() / AGENTS).as_secs_f64() * 1e3);
    Ok(())
}
