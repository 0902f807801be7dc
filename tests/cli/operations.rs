use serde_json::Value;

use crate::{Project, ref262};

fn trace(program: &str, options: &[&str]) -> String {
    let outcome = ref262(&[&["trace", "-e", program], options].concat());
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    outcome.stdout
}

#[test]
fn naming_an_operation_turns_on_spec_detail() {
    for name in ["ToPrimitive", "to_primitive", "sec-toprimitive", "7.1.1"] {
        assert_eq!(trace("[] + '';", &["--op", name]).lines().nth(1), Some("     ToPrimitive([], ~default~) → \"\""));
    }
    assert!(trace("({}).x", &["--op", "[[Get]]"]).contains("{}.[[Get]](\"x\", {})"));
    ref262(&["trace", "-e", "1", "--op", "ToPrimitive", "--detail", "all"]).fails(2, "--detail spec");
}

#[test]
fn an_unknown_operation_gets_the_nearest_names() {
    ref262(&["trace", "-e", "1", "--op", "ToPrimtive"]).fails(2, "the nearest is ToPrimitive");
    ref262(&["trace", "-e", "1", "--op", "PushContxt"]).fails(2, "PushContext");
    ref262(&["state", "-e", "1", "--on", "zzzz"]).fails(2, "no operation has that name");
}

#[test]
fn a_file_can_be_picked_at_any_detail() {
    let project = Project::new(&[("main.mjs", "import './lib/a.mjs'; !1;"), ("lib/a.mjs", "let a = +'2';")]);
    for detail in ["all", "spec"] {
        let lines = project.run(&["trace", "main.mjs", "--file", "a.mjs", "--format=jsonl", "--detail", detail]).stdout;
        assert!(lines.contains("InitializeBinding") && !lines.contains("ToBoolean"));
        assert!(lines.contains("StringToNumber") == (detail == "spec"));
    }
}

#[test]
fn limits_end_a_trace_of_operations() {
    let outcome = ref262(&["trace", "-e", "for (;;) +[];", "--op", "ToPrimitive", "--max-steps", "100"]);
    outcome.fails(3, "--max-steps");
    assert!(outcome.stdout.contains("ToPrimitive"));
}

#[test]
fn state_stops_on_an_operation() {
    let state = |hit| ref262(&["state", "-e", "!1; !2;", "--on", "ToBoolean", "--hit", hit]);
    assert!(state("2").stdout.contains("Operations, innermost first\n  ToBoolean(2), in C1\n"));
    state("99").fails(2, "ToBoolean is entered only");
    ref262(&["state", "-e", "1", "--hit", "2"]).fails(2, "--hit needs");
}

#[test]
fn coverage_lists_what_was_entered_even_before_an_error() {
    let program = "console.log(+[]); null.x";
    let text = ref262(&["coverage", "-e", program]);
    text.fails(1, "TypeError");
    assert!(text.stdout.contains("         1  7.1.1.1       OrdinaryToPrimitive\n"), "{text:?}");
    let report: Value = serde_json::from_str(&ref262(&["coverage", "-e", program, "--format", "json"]).stdout).unwrap();
    assert_eq!(
        (&report["version"], report["clauses"].as_array().unwrap().len()),
        (&1.into(), text.stdout.lines().count() - 1)
    );
}

#[test]
fn the_repl_traces_at_the_level_that_it_is_given() {
    let outcome = Project::new(&[]).pipe(".trace spec\n!1\n.trace bindings\n!2\n.trace more\n", &["repl"]);
    outcome.fails(0, ".trace takes");
    assert!(outcome.stdout.contains("ToBoolean(1) → true") && !outcome.stdout.contains("ToBoolean(2)"), "{outcome:?}");
}

#[test]
fn a_clause_that_no_run_announces_is_refused_with_the_reason() {
    ref262(&["state", "-e", "class A {}", "--on", "ClassDefinitionEvaluation"]).fails(2, "`ref262 spec 15.7.14`");
    ref262(&["trace", "-e", "for (;;) break", "--op", "LoopContinues"]).fails(2, "It is compiled away");
}
