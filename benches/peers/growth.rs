//! Whether time and memory grow as the job does.

use std::process::Command;

use crate::RUNS;
use crate::measure::{Engine, Result, script};

/// Above this, QuickJS is timed too. It is quadratic in some of the operations, and would take minutes.
const MAX_LINEAR_GROWTH: f64 = 13.0;

/// Operations whose time must grow no faster than `N`.
const SCALING: &[(&str, &str)] = &[
    ("push", "const a = []; for (let i = 0; i < N; i++) a.push(i);"),
    ("shift", "const a = Array.from({ length: N }, (_, i) => i); while (a.length) a.shift();"),
    ("concatenation", "let s = ''; for (let i = 0; i < N; i++) s += i; s.charAt(N);"),
    (
        "Map with deletes",
        "const m = new Map(); for (let i = 0; i < N; i++) { m.set(i, i).set(-i - 1, i); m.delete(m.keys().next().value); }",
    ),
    ("Set with deletes", "const s = new Set(); for (let i = 0; i < N; i++) s.add(i); for (const i of s) s.delete(i);"),
    ("sort", "Array.from({ length: N }, (_, i) => (i * 7919) % 10007).sort((a, b) => a - b);"),
    ("join", "Array.from({ length: N }, (_, i) => i).join();"),
    ("split", "'one,two '.repeat(N).split(',').length + 'one,two '.repeat(N).split(/[, ]/).length;"),
    ("replace", "'one two '.repeat(N).replace(/t(w)o/g, '$1').replaceAll('one', (word) => word + 1);"),
    ("JSON", "JSON.parse(JSON.stringify(Array.from({ length: N }, (_, i) => ({ i, list: ['text', i / 3] }))));"),
    ("sparse array", "const a = []; for (let i = 0; i < N; i++) a[i * 2000] = i; a.forEach(() => {}); a.indexOf(-1);"),
    ("append and read", "let s = '', sum = 0; for (let i = 0; i < N; i++) { s += 'ab'; sum += s.charCodeAt(i); }"),
    ("one character at a time", "let s = ''; for (let i = 0; i < 25 * N; i++) s += 'x';"),
    (
        "a tokenizer on the rest of a string",
        "let s = '12 '.repeat(N / 2); while (s) s = s.slice(/^\\d+|^\\s+/.exec(s)[0].length);",
    ),
    ("template strings", "const all = []; for (let i = 0; i < N; i++) all.push(`item ${i} of ${N}: ${i % 7}`);"),
    ("closures", "const all = []; for (let i = 0; i < 3 * N; i++) all.push(() => i);"),
    (
        "keys, for-in and delete",
        "const o = {}; for (let i = 0; i < N; i++) o['k' + i] = i; for (const k in o) delete o[k];",
    ),
    ("objects with a key of their own", "const all = []; for (let i = 0; i < N; i++) all.push({ ['k' + i]: i });"),
    (
        "a proxy's get and set",
        "const p = new Proxy({ n: 0 }, { get: (o, k) => o[k], set: (o, k, v) => (o[k] = v, true) }); for (let i = 0; i < N; i++) p.n = p.n + 1;",
    ),
];

/// Loops that make a run, or a heap, `N` turns long.
const RUNS_OF_LENGTH: &[(&str, &str)] = &[
    ("calls in a loop", "const next = (n) => n + 1; for (let i = 0; i < N; ) i = next(i);"),
    ("a growing array", "const all = []; for (let i = 0; i < N; i++) all.push({ i, read: () => i });"),
    ("a growing list", "let list = null; for (let i = 0; i < N; i++) list = { list };"),
    ("a growing Map", "const map = new Map(); for (let i = 0; i < N; i++) map.set(i, {});"),
    ("a growing string", "let text = ''; for (let i = 0; i < N; i++) text += 'line ' + i;"),
    ("a growing queue", "for (let i = 0; i < N; i++) setTimeout(() => i);"),
    ("a growing stack", "function down(n) { return n && 1 + down(n - 1); } for (let i = 0; i < 8; i++) down(N / 8);"),
];

/// Five million objects that only the collector can free.
const CYCLES: &[(&str, &str)] = &[
    ("closures", "for (let n = 0; n < 5e6; n++) { const o = { get: () => o }; }"),
    (
        "suspended generators",
        "function* hold(it) { yield it; } for (let n = 0; n < 5e6; n++) { const o = {}; (o.held = hold(o)).next(); }",
    ),
    (
        "WeakMap entries",
        "const map = new WeakMap(); for (let n = 0; n < 5e6; n++) { const key = {}; map.set(key, { key }); }",
    ),
];

/// The argument with which this program calls itself, so that a number of agents have a process to themselves.
pub const MAKE_AGENTS: &str = "make-agents";

pub fn scaling() -> Result<()> {
    println!("\n| operation | time at 1,000,000 ÷ time at 100,000 | the same in QuickJS |\n| --- | --- | --- |");
    for (name, text) in SCALING {
        let seconds = |engine: &Engine, size: u32| -> Result<f64> {
            let timed = format!(
                "const N = {size}, start = performance.now();\n{text}\nconsole.log(performance.now() - start);"
            );
            let path = script("scaling", &timed)?;
            let times = (0..RUNS).map(|_| engine.run(&path, 1)?.output.number());
            Ok(times.collect::<Result<Vec<f64>>>()?.into_iter().fold(f64::INFINITY, f64::min))
        };
        let growth = |engine: Engine| -> Result<f64> { Ok(seconds(&engine, 1_000_000)? / seconds(&engine, 100_000)?) };
        let ours = growth(Engine::ref262(&["run"]))?;
        let theirs = (ours > MAX_LINEAR_GROWTH).then(|| growth(Engine::quickjs())).transpose()?;
        println!("| {name} | {ours:.1} | {}|", theirs.map(|growth| format!("{growth:.1} ")).unwrap_or_default());
    }
    Ok(())
}

pub fn observing() -> Result<()> {
    // Each with the smaller of its two sizes. A page holds less than the others can write.
    let commands: [(&[&str], usize); 4] = [
        (&["trace"], 10_000),
        (&["state", "--format", "json"], 10_000),
        (&["scopes"], 10_000),
        (&["view", "--max-events", "2000000", "-o", "-"], 2_000),
    ];
    let part = |n| format!("function f{n}(a) {{ let b = a + {n}; return () => b; }}\nconst c{n} = f{n}(1);\n");
    println!("\n| time, memory at ten times the size | trace | state | scopes | view |\n{}|", "| --- ".repeat(5));
    for (name, run) in
        [("a longer program", None)].into_iter().chain(RUNS_OF_LENGTH.iter().map(|it| (it.0, Some(it.1))))
    {
        let text = |size| run.map_or_else(|| (0..size).map(part).collect(), |run| format!("const N = {size};\n{run}"));
        print!("| {name} |");
        for (arguments, size) in commands {
            if run.is_some() && arguments == ["scopes"] {
                print!(" |");
                continue;
            }
            let measure = |size| Engine::ref262(arguments).run(&script("observed", &text(size))?, RUNS);
            let (small, large) = (measure(size)?, measure(10 * size)?);
            print!(" {:.1}, {:.1} |", large.seconds / small.seconds, large.peak_bytes / small.peak_bytes);
        }
        println!();
    }
    Ok(())
}

pub fn memory() -> Result<()> {
    println!("\n| what comes and goes | peak memory |\n| --- | --- |");
    for (name, text) in CYCLES {
        let peak = Engine::ref262(&["run"]).run(&script("cycles", text)?, 1)?.peak_bytes;
        println!("| five million cycles through {name} | {:.0} MB |", peak / 1e6);
    }
    for count in ["1000", "10000", "100000"] {
        let peak = Engine::measure(Command::new(std::env::current_exe()?).args([MAKE_AGENTS, count]), 0)?.peak_bytes;
        println!("| {count} agents | {:.1} MB |", peak / 1e6);
    }
    Ok(())
}

pub fn make_agents(count: u32) -> Result<()> {
    const PROGRAM: &str = "var self = { get: () => self, ['name' + Math.random()]: [1].map(String) };
        setInterval(() => self, 1000); (async () => { await new Promise((resolve) => self.resolve = resolve); })();";
    for _ in 0..count {
        ref262::Agent::new().evaluate_script("agent.js", PROGRAM)?;
    }
    Ok(())
}
