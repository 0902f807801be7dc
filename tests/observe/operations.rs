//! The events of operations, and the traces, states and counts that come from them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use ref262::explain::{Coverage, Filter, Level, TraceFormat, TraceOptions};
use ref262::observe::{Control, Detail, Event, EventRecord, Extent, Op, WithOperations};
use ref262::{Agent, Moment, Parsed, State};
use serde_json::{Value, json};

use crate::traces::trace;
use crate::{assert_worked_example, case, cases, parse, run};

fn tree(program: &Parsed, filter: Filter) -> String {
    trace(program, TraceOptions { level: Some(Level::Spec), filter, ..TraceOptions::default() })
}

fn json_lines(program: &Parsed, level: Level, filter: Filter) -> String {
    trace(program, TraceOptions { format: TraceFormat::Jsonl, level: Some(level), filter, ..TraceOptions::default() })
}

fn events(text: &str, filter: Filter) -> Vec<Value> {
    json_lines(&parse(text), Level::Spec, filter).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn only(operation: &str) -> Filter {
    Filter { clauses: vec![operation.into()], ..Filter::default() }
}

fn within(operation: &str, depth: u32) -> Filter {
    Filter { within: vec![operation.into()], depth: Some(depth), ..Filter::default() }
}

fn programs() -> impl Iterator<Item = Parsed> {
    ["examples", "rules"].into_iter().flat_map(cases).map(case)
}

/// Checks that each `Leave` ends the last open `Enter` of its context, and gives how many are never left.
#[track_caller]
fn assert_nested(lines: &str, name: &str) -> usize {
    let mut open = HashMap::<_, Vec<_>>::new();
    for line in lines.lines() {
        let event: EventRecord = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&event).unwrap(), line);
        let own = open.entry(event.context).or_default();
        match event.op {
            Op::Enter => own.push(event.clause),
            Op::Leave => assert_eq!(own.pop(), Some(event.clause), "{name}: {line}"),
            _ => {}
        }
    }
    open.values().map(Vec::len).sum()
}

#[test]
fn operations_nest_in_each_context_and_only_add_to_the_other_events() {
    for program in programs() {
        let (name, lines) = (program.source().name(), json_lines(&program, Level::Spec, Filter::default()));
        let never_left = assert_nested(&lines, name);
        assert!(
            lines.contains(r#""op":"Enter""#) && (never_left == 0 || lines.contains(r#""op":"SuspendContext""#)),
            "{name}"
        );
        let is_new =
            |line: &&str| ["Enter", "Leave", "Evaluate"].iter().any(|op| line.contains(&format!(r#","op":"{op}""#)));
        let numbered: Vec<_> = lines.lines().filter(|line| !is_new(line)).collect();
        assert!(numbered.into_iter().eq(json_lines(&program, Level::All, Filter::default()).lines()), "{name}");
    }
}

#[test]
fn a_state_can_be_taken_inside_any_operation() {
    let entries = Rc::new(RefCell::new(HashMap::<_, u32>::new()));
    for program in programs() {
        let seen = entries.clone();
        let observer = move |event: &Event<'_>, agent: &Agent| {
            if let Detail::Enter(activation, _) | Detail::Leave(activation, _) = event.detail
                && *seen.borrow_mut().entry((activation.operation, event.op)).and_modify(|hit| *hit += 1).or_insert(1)
                    <= 3
            {
                let state = State::capture_at(event, agent, Extent::All).unwrap();
                assert_eq!(serde_json::from_value::<State>(json!(state)).unwrap().operations, state.operations);
                assert!(event.op == Op::Leave || state.to_string().contains(activation.operation.name));
            }
            Control::Continue
        };
        let _ = run(Agent::builder().observer(WithOperations(observer)), &program);
        // Each bar that the tree opens is closed again, whatever is suspended or thrown.
        let text = tree(&program, Filter::default());
        assert!(!text.lines().last().unwrap().contains('│'), "{}", program.source().name());
    }
    assert!(entries.borrow().len() > 100);
}

#[test]
fn an_event_has_the_arguments_and_then_the_result_or_what_was_thrown() {
    let [enter, leave] = &events("`${[]}`", only("ToPrimitive"))[..] else { panic!() };
    let (array, hint) =
        (json!({ "type": "object", "text": "Array(0)", "id": 1 }), json!({ "type": "spec", "text": "~string~" }));
    assert_eq!((&enter["clause"], &enter["arguments"]), (&json!("sec-toprimitive"), &json!([array, hint])));
    assert_eq!((&leave["op"], &leave["value"]["text"]), (&json!("Leave"), &json!("\"\"")));

    let [.., leave] = &events("try { `${{ toString() { throw 7; } }}` } catch {}", only("ToPrimitive"))[..] else {
        panic!()
    };
    assert_eq!((&leave["thrown"]["text"], &leave["value"]), (&json!("7"), &Value::Null));
}

#[test]
fn a_descriptor_has_only_the_fields_that_are_present() {
    let events = events("({ a: 1 }).a", only("OrdinaryGetOwnProperty"));
    let descriptor = "{ [[Value]]: 1, [[Writable]]: true, [[Enumerable]]: true, [[Configurable]]: true }";
    assert_eq!(events.last().unwrap()["value"], json!({ "type": "spec", "text": descriptor }));
}

#[test]
fn a_filter_by_place_keeps_each_leave_with_its_enter() {
    let program = parse("function f(a) {\n  return a + 1;\n}\nfor (let i = 0; i < 2; i++) {\n  f({});\n}");
    for line in [2, 4, 5] {
        let lines = json_lines(&program, Level::Spec, Filter { lines: vec![line..=line], ..Filter::default() });
        assert!(lines.contains("Enter") && assert_nested(&lines, "script.js") == 0);
    }
}

#[test]
fn depth_counts_from_each_statement_or_from_the_chosen_operation() {
    let entered = |filter| {
        let events = events("+{ valueOf() { return !0; } }", filter).into_iter().filter(|event| event["op"] == "Enter");
        events.map(|event| event["operation"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let top = entered(Filter { depth: Some(1), ..Filter::default() });
    assert!(
        top.contains(&"ToNumber".into()) && top.contains(&"ToBoolean".into()) && !top.contains(&"ToPrimitive".into())
    );
    assert_eq!(entered(within("ToPrimitive", 2))[..3], ["ToPrimitive", "GetMethod", "OrdinaryToPrimitive"]);
}

#[test]
fn small_objects_show_their_contents_and_no_javascript_runs() {
    for (source, shown) in [
        ("[1, , 'a']", r#"[1, <hole>, "a"]"#),
        ("{ a: [1], 'b c': { d: {} } }", r#"{ a: [1], "b c": { d: Object #4 } }"#),
        ("new (class Point { x = 1 })", "Point { x: 1 }"),
        ("{ get a() { throw 1; } }", "{ a: <accessor> }"),
        ("new Array(2 ** 32 - 1)", "Array(4294967295) #1"),
        ("new Proxy({}, { ownKeys() { throw 1; } })", "Proxy #4"),
        ("{ '\\x1b[2J': '\\u202e' }", r#"{ "\u001b[2J": "\u{202e}" }"#),
    ] {
        let text = tree(&parse(&format!("!({source});")), only("ToBoolean"));
        assert!(text.contains(&format!("ToBoolean({shown}) → true")), "{text}");
    }
}

#[test]
fn deep_recursion_does_not_widen_the_tree_without_bound() {
    let text = tree(&parse("function down(n) { n && +{ valueOf() { down(n - 1); } }; } down(40);"), Filter::default());
    assert!(text.contains("[120] ") && text.lines().all(|line| line.matches('│').count() < 24));
}

#[test]
fn trees_read_as_worked_examples() {
    for (name, text, filter) in [
        ("loose_equality", "[] == ![];", within("IsLooselyEqual", 5)),
        ("one_operation", "const o = { valueOf: () => 2 };\no * o;\n`${o}`;", only("ToPrimitive")),
        ("throw", "try {\n  +{ valueOf() { throw new RangeError('no'); } };\n} catch {}", within("ToNumber", 3)),
    ] {
        let program = parse(text);
        assert_worked_example(&format!("operations_{name}"), &program, &tree(&program, filter));
    }
}

#[test]
fn a_state_on_an_operation_has_what_is_open_and_what_it_was_given() {
    let state = State::of_script("+[1];\n+[2];", Moment::operation("OrdinaryToPrimitive").hit(2)).unwrap();
    let open: Vec<_> = state.operations.iter().rev().take(3).map(|it| &*it.details.operation).collect();
    assert_eq!((state.line, open), (Some(2), vec!["OrdinaryToPrimitive", "ToPrimitive", "ToNumber"]));
    let array = &state.operations.last().unwrap().details.arguments.as_ref().unwrap()[0];
    assert_eq!(state.object(array.id.unwrap()).unwrap().properties[0].value.text, "2");

    let miss = |moment| State::of_script("+[1];", moment).unwrap_err().to_string();
    assert_eq!(miss(Moment::operation("OrdinaryToPrimitive").hit(2)), "OrdinaryToPrimitive is entered only once");
    assert_eq!(miss(Moment::operation("Await")), "Await is never entered");
}

#[test]
fn coverage_counts_the_entries_that_a_trace_shows_and_adds_up_over_runs() {
    let (text, coverage) = ("[] + {}; [1] == 1;", Coverage::new());
    let _ = run(Agent::builder().observer(coverage.clone()), &parse(text));
    let (mut report, events) = (coverage.report(), events(text, Filter::default()));
    for covered in &report.clauses {
        let is_entry =
            |event: &&Value| event["op"] == "Enter" && event["clause"] == *covered.clause && event["closure"].is_null();
        assert_eq!(events.iter().filter(is_entry).count() as u64, covered.count, "{}", covered.operation);
    }
    report.merge(coverage.report());
    let ordinary = report.clause("sec-ordinarytoprimitive").unwrap();
    assert_eq!(
        (ordinary.count, Vec::from_iter(ordinary.calls.clone())),
        (6, ["sec-call", "sec-get-o-p", "sec-iscallable"].map(String::from).into())
    );
}

fn entered(text: &str, filter: Filter) -> Vec<Value> {
    events(text, filter).into_iter().filter(|event| event["op"] == "Enter").collect()
}

#[test]
fn for_in_over_null_breaks_in_its_head() {
    let head = events("for (const k in null);", only("ForIn/OfHeadEvaluation"));
    assert_eq!(head[1]["value"]["text"], "a break completion");
    assert_eq!(entered("for (const k in null);", only("ForIn/OfBodyEvaluation")), [] as [Value; 0]);
}

#[test]
fn every_turn_of_a_loop_has_the_same_level_and_stands_under_the_loop() {
    let program = "for (let i = 0; i < 2; i++) 0;";
    let levels: Vec<_> = entered(program, only("IsLessThan")).iter().map(|event| event["level"].clone()).collect();
    assert_eq!(levels, [1, 1, 1]);
    assert!(!tree(&parse(program), only("IsLessThan")).contains("1 0;"));
}

#[test]
fn an_async_function_passes_back_the_words_of_its_clauses() {
    let all = events("async function f() { await 1; } f();", only("RunSuspendedContext"));
    let results: Vec<_> = all.iter().filter(|event| event["op"] == "Leave").map(|it| &it["value"]["text"]).collect();
    assert_eq!(results, ["~empty~", "~unused~"]);
}

#[test]
fn promise_all_shows_its_element_functions_and_the_array_that_they_finish() {
    let all = entered("Promise.all([1, 2]);", only("PerformPromiseAll"));
    let closures: Vec<_> = all.iter().map(|event| event["closure"].as_str()).collect();
    assert_eq!(closures, [None, Some("fulfilledSteps"), Some("fulfilledSteps")]);
    assert!(
        tree(&parse("Promise.all([1, 2]);"), only("CreateArrayFromList")).contains("CreateArrayFromList(« 1, 2 »)")
    );
}

/// `spec/exceptions/unreached.tsv` excuses these calls, since test262 never makes them.
#[test]
fn the_calls_that_test262_does_not_reach_are_made() {
    let set_mutable_binding = "sec-declarative-environment-records-setmutablebinding-n-v-s";
    for (program, caller, callee) in [
        (
            "(function () { eval('var x'); x = (delete x, 1); })();",
            set_mutable_binding,
            "sec-declarative-environment-records-createmutablebinding-n-d",
        ),
        (
            "({}) instanceof Object.setPrototypeOf(function () {}, null);",
            "sec-instanceofoperator",
            "sec-ordinaryhasinstance",
        ),
        (
            "const g = (async function* () { await 0; })(); g.next(); g.return();",
            "sec-asyncgeneratordrainqueue",
            "sec-asyncgeneratorawaitreturn",
        ),
    ] {
        let coverage = Coverage::new();
        let mut agent = Agent::builder().observer(coverage.clone()).build();
        agent.evaluate_script("a.js", program).unwrap();
        agent.run_event_loop().unwrap();
        assert!(coverage.report().clause(caller).unwrap().calls.contains(callee), "{program}");
    }
}

#[test]
fn an_operation_stands_under_the_line_and_the_job_that_perform_it() {
    let program = "async function m() {\n(await 1) * 2;\n}\nm().then(\n() => 3 * 4);\n5 * 6;";
    let text = tree(&parse(program), only("Number::multiply"));
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    assert_eq!(
        lines,
        [
            "6 5 * 6;",
            "Number::multiply(5, 6) → 30",
            "in job 1",
            "2 (await 1) * 2;",
            "Number::multiply(1, 2) → 2",
            "in job 2",
            "5 () => 3 * 4",
            "Number::multiply(3, 4) → 12",
        ]
    );
}
