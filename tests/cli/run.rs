use crate::{Project, ref262};

#[test]
fn files_share_a_realm_and_timers_wait_for_the_last() {
    let first = "let a = 1; setTimeout(console.log, 0, 'timer'); queueMicrotask(() => console.log('job'))";
    let project = Project::new(&[("a.js", first)]);
    project.pipe("console.log(a++)", &["run", "a.js", "-", "-e", "console.log(a)"]).prints("job\n1\n2\ntimer\n");
}

#[test]
fn a_file_is_a_script_unless_it_must_be_a_module() {
    let probe = "console.log(this === undefined)";
    let project = Project::new(&[("a.js", probe), ("a.mjs", probe), ("b.js", "export {}; console.log(typeof this)")]);
    project.run(&["run", "a.js", "a.mjs", "b.js"]).prints("false\ntrue\nundefined\n");
    project.run(&["run", "--module", "a.js", "a.js"]).prints("false\ntrue\n");
    project.run(&["run", "--script", "a.mjs"]).prints("false\n");
    ref262(&["run", "-e", "import 'a'; let b = ;"]).fails(1, "[eval]:1:21");
    ref262(&["run", "-e", "with ({}) {} let b; let b;"]).fails(1, "[eval]:1:25");
}

#[test]
fn imports_are_relative_to_the_importing_file() {
    let project = Project::new(&[
        ("src/main.mjs", "import { data } from './my lib/a.mjs'; console.log(data)"),
        ("src/my lib/a.mjs", "export { default as data } from '../data.json' with { type: 'json' }"),
        ("src/data.json", "\u{FEFF}{\"a\": 1}"),
        ("src/script.js", "import('./main.mjs').then(() => console.log('once'))"),
    ]);
    project.run(&["run", "src/main.mjs", "src/script.js"]).prints("{ a: 1 }\nonce\n");
}

#[test]
fn an_uncaught_error_shows_its_line_and_its_stack() {
    let project = Project::new(&[("a.js", "function fail() {\n\tthrow new TypeError('no');\n}\nfail();\n")]);
    let outcome = project.run(&["run", "a.js"]);
    let expected =
        "a.js:2:2\n 2 |     throw new TypeError('no');\n   |     ^\nUncaught TypeError: no\n    at fail (a.js:2:";
    assert!(outcome.status == 1 && outcome.stderr.starts_with(expected), "{outcome:?}");
    ref262(&["run", "-e", "Promise.reject(new RangeError('late'))"]).fails(1, "Uncaught (in promise) RangeError: late");
    ref262(&["run", "--host=mixed", "-e", "require('fs')"]).fails(1, "CommonJS");
    ref262(&["run", "--host=mixed", "-e", "module.exports = {}"]).fails(1, "CommonJS");
}

#[test]
fn a_report_is_short_and_holds_no_control_characters() {
    let filler = "0;".repeat(50_000);
    let outcome = Project::new(&[]).pipe(&format!("{filler}throw new Error('\x1b[2J');{filler}"), &["run", "-"]);
    outcome.fails(1, "Error: \\u{1b}[2J");
    assert!(outcome.stderr.len() < 400 && !outcome.stderr.contains('\x1b'), "{outcome:?}");
}

#[test]
fn warnings_go_to_standard_error() {
    let outcome =
        ref262(&["run", "-e", "console.error(1); console.warn(2); console.assert(0, '%s', 3); console.trace(4)"]);
    outcome.fails(0, "1\n2\nAssertion failed: 3\nTrace: 4\n    at [eval]:1:");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn a_real_timer_waits_out_its_full_delay() {
    let script = "while (performance.now() < 30); const start = performance.now();
        setTimeout(() => console.log(performance.now() - start >= 20), 20)";
    ref262(&["run", "-e", script]).prints("true\n");
    ref262(&["run", "--deterministic", "-e", "setTimeout(() => console.log(performance.now()), 1e9)"])
        .prints("1000000000\n");
}

#[test]
fn a_profile_names_hot_functions_shapes_caches_and_failed_guesses() {
    let program = "function sum(point) { return point.x + point.y; }
for (let i = 0; i < 20; i++) sum({ x: i, y: 1 });
sum({ y: 0.5, x: 1 });
sum({ x: 'a', y: 1 });
const grown = { x: 1 };
grown.y = 2;";
    let report = ref262(&["run", "--profile", "-e", program]).stderr;
    let lines: Vec<String> = report.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for expected in [
        "[eval]:1:1 22 calls of sum",
        "[eval]:1:36 GetProperty x, polymorphic: {x, y} has it in slot 0; {y, x} has it in slot 1",
        "[eval]:1:30 specialized Binary -> AddIntegers: hot, with integer and integer",
        "[eval]:1:30 deoptimized AddIntegers -> AddNumbers: met integer and double",
        "[eval]:1:30 deoptimized AddNumbers -> Binary: met string and integer",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected}\n{report}");
    }
    for (place, transition) in [("[eval]:2:", "{} -> {x, y}"), ("[eval]:6:", "{x} -> {x, y}")] {
        assert!(lines.iter().any(|line| line.starts_with(place) && line.ends_with(transition)), "{report}");
    }
}

#[test]
fn a_throw_keeps_its_place_through_a_finally_that_catches_another() {
    ref262(&["run", "-e", "try { throw 1; } finally {\n  try { throw 2; } catch {}\n}"]).fails(1, "[eval]:1:7");
}

#[test]
fn an_async_function_is_one_frame_of_a_stack() {
    let program = "async function load() { console.log(new Error().stack.split('at load').length - 1); } load();";
    ref262(&["run", "-e", program]).prints("1\n");
}

#[test]
fn a_failed_destructuring_quotes_its_pattern() {
    ref262(&["run", "-e", "const { name } = undefined;"]).fails(1, "Cannot destructure { name } from undefined");
}
