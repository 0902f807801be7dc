//! A stable state does not shift when an unrelated line is added above.

use ref262::explain::{GraphFormat, Rendering, View};
use ref262::observe::{Extent, ValueType};
use ref262::{Moment, Parsed, Source, State};

use crate::{case, cases, run};

const UNRELATED: &[&str] = &[
    "",
    "// A comment.",
    "[1, 2].map(x => ({ x }));",
    "{ let unrelated = {}; (() => unrelated)(); }",
    "new (class { #unrelated = new Map([[{}, []]]); })();",
    "(function* () { yield {}; })();",
    "try { null.unrelated; } catch {}",
    "clearTimeout(setTimeout(() => {}));",
];

/// Each has its `debugger` on its last line.
const PROGRAMS: &[&str] = &[
    "function F() {} function G() {} G.prototype = {}; var made = [new F(), new G()], text = 'Object #4 E5 C2';\ndebugger;",
    "class A { #a = {}; run() { class B extends A { #b; static m() { stop(); } } B.m(); } }
     new A().run(); function stop() {\ndebugger; }",
    "function* count(n) { yield [n]; } const counter = count({}); counter.next();
     const never = new Promise(() => {}); (async (kept) => { await never; })([]);\ndebugger;",
    "const key = {}, weak = new WeakMap([[key, []], [Math, {}]]), set = new Set([key]), bound = key.valueOf.bind(set);
     const both = { get it() {}, set it(to) {} }, proxy = new Proxy(both, {});\ndebugger;",
    "(() => { setTimeout(() => {}, 5); queueMicrotask(() => {}); })(); Promise.resolve({}).then(() => {});\ndebugger;",
    "const traced = new Error(); Error.captureStackTrace(traced); with (traced) with ({ __proto__: traced })\ndebugger;",
    "Object.prototype.inherited = {}; (function (first) { eval('var second = arguments'); [1].forEach(() => {\ndebugger; }); })([]);",
];

fn state(text: &str, moment: Moment) -> State {
    let program = Parsed::script_or_module(Source::new("tests/cases/examples/program.js", text)).unwrap();
    moment.find(Extent::Program, |builder| run(builder, &program)).unwrap()
}

fn at_last_line(text: &str) -> State {
    state(text, Moment::line(text.lines().count() as u32))
}

/// The JSON, each text and a graph of the stable state.
fn forms(state: &State) -> String {
    let stable = state.stable();
    assert_eq!(stable.stable(), stable);
    let json = serde_json::to_string(&stable).unwrap();
    assert_eq!(serde_json::from_str::<State>(&json).unwrap(), stable);
    let text = |view| Rendering { view, in_full: true, with_step: true }.text(&stable);
    let graph = Rendering::default().graph(&stable, GraphFormat::Dot);
    [stable.to_string(), text(View::Spec), text(View::Tutorial), text(View::Es3), graph, json].join("\n")
}

#[test]
fn an_unrelated_line_shifts_nothing() {
    for program in PROGRAMS {
        let original = at_last_line(program);
        let expected = forms(&original);
        for line in UNRELATED.iter().copied().chain([&*UNRELATED.join("\n")]) {
            let shifted = at_last_line(&format!("{line}\n{program}"));
            assert_ne!(shifted, original);
            assert_eq!(forms(&shifted), expected, "{line} above {program}");
        }
    }
}

#[test]
fn an_unrelated_line_shifts_nothing_at_any_statement_of_an_example() {
    for path in cases("examples") {
        let program = case(&path);
        let text = program.source().text();
        let mut lines: Vec<_> =
            crate::record(&program).0.events().filter(|it| it.details.statement.is_some()).collect();
        lines.retain(|it| it.file.as_deref() == Some(program.source().name()));
        // A directive counts only at the top.
        let start = if text.contains("use strict") && text.lines().any(|it| it.starts_with(['"', '\''])) {
            "'use strict';"
        } else {
            ""
        };
        for line in lines.iter().filter_map(|it| it.line).collect::<std::collections::BTreeSet<_>>() {
            let original = state(&format!("{start}\n{text}"), Moment::line(line + 1));
            let shifted = state(&format!("{start}\n{}\n{text}", UNRELATED[2..5].join("\n")), Moment::line(line + 4));
            assert_eq!(forms(&shifted), forms(&original), "{path:?}:{line}");
        }
    }
}

#[test]
fn a_timer_that_has_already_run_shifts_nothing() {
    let later = "setTimeout(() => { setTimeout(() => {}, 5); const kept = [];\ndebugger; }, 20);";
    assert_eq!(forms(&at_last_line(&format!("setTimeout(() => ({{}}), 1);\n{later}"))), forms(&at_last_line(later)));

    let module = "await 0; const kept = []; setTimeout(() => {}, 5);\ndebugger;";
    let waited = format!("await new Promise((resolve) => setTimeout(resolve, 10));\n{module}");
    assert_eq!(forms(&at_last_line(&waited)), forms(&at_last_line(module)));
}

#[test]
fn an_unrelated_line_shifts_nothing_at_an_error_or_at_the_end() {
    let program = "const kept = [{}]; (function fail(local) { local.a.b; })({});";
    for moment in [Moment::Error, Moment::End] {
        let shifted = state(&format!("{}\n{program}", UNRELATED.join("\n")), moment.clone());
        assert_eq!(forms(&shifted), forms(&state(program, moment)));
    }
}

#[test]
fn each_reference_still_leads_to_its_object_and_strings_are_untouched() {
    let text = "[{}, {}]; const inner = { text: 'Object #4' }, outer = { inner, again: inner };\ndebugger;";
    let stable = at_last_line(text).stable();
    let id = |name| stable.lookup(name).unwrap().value.as_ref().unwrap().id.unwrap();
    let property = |id, key| stable.object(id).unwrap().property(key).unwrap().value.clone();
    assert_eq!((id("inner"), id("outer"), stable.heap.len()), (1, 2, 2));
    assert_eq!([property(2, "inner").id, property(2, "again").id], [Some(1); 2]);
    assert_eq!((property(1, "text").kind, &*property(1, "text").text), (ValueType::String, "\"Object #4\""));
}

#[test]
fn a_stable_state_reads_as_a_worked_example() {
    let text = "[1, 2].map((x) => ({ x }));\nfunction* count(from) {\n  yield from;\n}\nconst counter = count([]);\nsetTimeout(count, 5);\n(function stop(local) {\n  debugger;\n})({});";
    let state = State::of_script(text, Moment::line(8)).unwrap();
    crate::assert_worked_example("view_stable", &crate::parse(text), &state.stable().to_string());
}
