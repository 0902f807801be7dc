//! What the library gives the viewer. How that is drawn is tested in a browser, by `web/check.sh`.

use ref262::explain::Recording;
use ref262::host::{HostKind, Stream};
use ref262::observe::{Op, Timeline};
use ref262::viewer::{Patience, Survey};
use ref262::{Agent, AgentBuilder, Error, Parsed, Source, State};
use serde_json::Value as Json;

fn parse(text: &str) -> Result<Parsed, Error> {
    Parsed::script_or_module(Source::new("a.js", text))
}

fn run(text: &str, builder: AgentBuilder) -> (Agent, Result<(), Error>) {
    let mut agent = builder.output(|_: Stream, _: &str| Ok(())).build();
    let result = parse(text).and_then(|it| agent.start_program(&it)).and_then(|()| agent.run_until_exit());
    (agent, result)
}

fn survey_in(host: HostKind, text: &str) -> Json {
    let patience = Patience { steps: 2000, fuel: 50_000, jobs: 200, lines: 20_000 };
    serde_json::to_value(Survey::of(patience, |builder| run(text, builder.host(host)))).unwrap()
}

fn survey(text: &str) -> Json {
    survey_in(HostKind::Mixed, text)
}

fn recording(text: &str) -> Json {
    serde_json::to_value(Recording::of_window(1, 20_000, |builder| run(text, builder).1)).unwrap()
}

fn items(list: &Json) -> &[Json] {
    list.as_array().unwrap()
}

#[test]
fn a_run_that_does_not_end_is_called_what_it_is_at_its_place() {
    for (text, title, line) in [
        ("\nwhile (true) {}", "endless loop", 2),
        ("for (const n of [1, 2]) {\n while (n) {\n for (let i = 0; i < 99; i++); } }", "endless loop", 2),
        ("function f() { for (let i = 0; i < 99; i++); }\nfor (;;) f();", "endless loop", 2),
        ("\n\nsetInterval(() => {}, 10);", "interval", 3),
        ("(async () => { for (;;)\n await 0; })();", "Microtasks", 2),
        ("(function again() {\n setTimeout(again); })();", "Tasks", 2),
        ("function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(50);", "has not finished", 1),
        ("function down() {\n down(); } down();", "Runaway recursion", 2),
        ("'use strict';\nconst down = () => down(); down();", "like runaway recursion", 2),
        ("throw new RangeError('Maximum call stack size exceeded');", "Uncaught error", 1),
        ("\nPromise.reject(3);", "Unhandled rejection", 2),
        ("\n<script>let a;</script>", "Syntax error", 2),
    ] {
        let fault = &survey(text)["fault"];
        assert!(fault["title"].as_str().unwrap().contains(title) && fault["place"]["line"] == line, "{text}: {fault}");
    }
}

#[test]
fn pasted_markup_is_told_from_jsx() {
    let message = |text| parse(text).unwrap_err().to_string();
    assert!(message("<script src=a.js>").contains("HTML") && message("<!DOCTYPE html>").contains("HTML"));
    assert!(message("x = <div />").contains("JSX"));
}

#[test]
fn a_survey_has_all_the_output_and_the_steps_of_as_much_as_it_follows() {
    let text = "console.log('early'); for (let i = 0; i < 1000; i++); console.error('late');";
    let found = survey(text);
    let printed = Timeline::record(&parse(text).unwrap()).0.events().find(|it| it.op == Op::Output).unwrap().step;
    let [early, late] = items(&found["console"]["lines"]) else { panic!("{found}") };
    assert!(early["step"] == printed && early["isForErrors"] == false, "{early}");
    assert!(late["text"] == "late" && late["step"].is_null() && late["isForErrors"] == true, "{late}");
    assert!(found["fault"].is_null() && found["isWhole"] == false);
}

#[test]
fn an_error_has_the_step_of_its_throw_also_where_a_browser_goes_on() {
    let text = "setTimeout(() => console.log(1)); null.x;";
    let thrown = Timeline::record(&parse(text).unwrap()).0.events().find(|it| it.op == Op::Throw).unwrap().step;
    assert_eq!(survey(text)["fault"]["step"], thrown);
    let in_browser = survey_in(HostKind::Browser, text);
    let [report, later] = items(&in_browser["console"]["lines"]) else { panic!("{in_browser}") };
    assert!(report["fault"]["step"] == thrown && later["text"] == "1" && in_browser["fault"].is_null());
}

#[test]
fn the_virtual_clock_and_the_seed_are_mentioned_only_to_a_program_that_uses_them() {
    let remarks = |text| survey(text)["remarks"].to_string();
    assert!(remarks("Date.now()").contains("virtual") && remarks("Math.random()").contains("seeded"));
    assert_eq!(remarks("setTimeout(() => {})"), "[]");
}

#[test]
fn every_event_has_a_sentence_of_its_own() {
    let text = "export {}; class A { #a } for (let i = 0; i < 1; i++) { let b; } for (const c of [1]);
        clearTimeout(setTimeout(() => {})); await 0; try { x; } catch {}
        (0, eval)('var v; function g(a = 1) { var w; with (this) w = 1; } g(); u = 1; delete u;'); console.log(1);";
    let (mut told, recordings) = (Vec::new(), [recording(text), recording("1")]);
    for event in recordings.iter().flat_map(|it| items(&it["events"])) {
        let (op, sentence) = (event["op"].as_str().unwrap(), event["sentence"].as_str().unwrap());
        assert!(!sentence.starts_with(op) && sentence.ends_with('.'), "{op}: {sentence}");
        told.push(op);
    }
    let untold: Vec<_> = Op::ALL.iter().map(|op| op.as_str()).filter(|op| !told.contains(op)).collect();
    assert_eq!(untold, ["CreateImportBinding", "Enter", "Leave", "Evaluate"]);
}

fn states(text: &str) -> Vec<State> {
    let (timeline, _) = crate::record(&crate::parse(text));
    timeline.steps().map(|step| timeline.state(step).unwrap()).collect()
}

#[test]
fn an_awaiting_context_is_in_every_state_until_it_ends() {
    let states = states(
        "{ const timer = new Promise((done) => setTimeout(done));
    for (const _ of [1, 2]) (async () => { await timer; await 0; })(); }",
    );
    let waiting = &states.iter().find(|state| state.suspended.len() == 2).unwrap().suspended;
    for id in waiting.iter().map(|context| context.id) {
        let is_there = states.iter().map(|it| it.stack.iter().chain(&it.suspended).any(|context| context.id == id));
        let mut changes: Vec<_> = is_there.collect();
        changes.dedup();
        assert_eq!(changes, [false, true, false]);
    }
    assert!(states.iter().flat_map(|state| &state.queues.microtask).all(|job| job.context.is_some()));
}

#[test]
fn a_promise_that_nothing_holds_is_drawn_while_a_job_answers_it() {
    let found = recording("new Promise((done) => setTimeout(done, 0, 7)).then(() => {});");
    let is_it = |it: &str| it.contains(r#""origin":"from line 1","state":"fulfilled""#) && it.contains(r#""text":"7""#);
    assert!(items(&found["values"]).iter().filter_map(Json::as_str).any(is_it));
}

#[test]
fn the_promise_that_a_job_will_settle_is_in_the_states_of_its_handler() {
    let states = states("Promise.resolve().then(function first() { 0; }).then(function second() {});");
    let inside = states.iter().find(|state| state.stack.iter().any(|context| context.name == "first")).unwrap();
    assert_eq!(inside.heap.iter().filter(|object| object.slot("Reactions").is_some()).count(), 1);
}

#[test]
fn the_prototype_of_an_anonymous_function_is_not_named_after_another() {
    let state = states("var made = (0, function () {}).prototype;").pop().unwrap();
    assert_eq!(state.lookup("made").unwrap().value.as_ref().unwrap().text, "(anonymous).prototype");
}

#[test]
fn no_card_covers_another_and_a_loop_that_drops_its_objects_is_laid_out_once() {
    let found = recording(
        "class P { #x = 1 } let list = null; for (let i = 0; i < 5; i++) list = { list, p: new P, f: () => i };",
    );
    for layout in items(&found["layouts"]) {
        let corners: Vec<_> =
            items(&layout["cards"]).iter().map(|card| (card[0].as_i64(), card[1].as_i64().unwrap())).collect();
        let is_apart =
            |(at, one): (usize, &(_, i64))| corners[..at].iter().all(|it| it.0 != one.0 || it.1.abs_diff(one.1) > 23);
        assert!(corners.len() > 10 && corners.iter().enumerate().all(is_apart), "{layout}");
    }
    let found = recording("for (let i = 0; i < 300; i++) { const pair = { left: {} }; }");
    assert!(items(&found["chapters"]).len() > 100 && items(&found["layouts"]).len() < 10);
}

#[test]
fn an_interval_is_counted_by_the_jobs_that_have_run() {
    let found = survey("let n = 0; setInterval(() => console.log(++n), 1000);");
    assert_eq!(items(&found["console"]["lines"]).last().unwrap()["text"], "200");
    assert!(found["fault"]["message"].as_str().unwrap().contains("fired 200 times"), "{found}");
}

#[test]
fn a_long_array_shows_the_elements_that_were_written_last() {
    let found = recording("const all = Array(50).fill(0); all[30] = 7; all[20] = 8;");
    let last_card =
        items(&found["values"]).iter().filter_map(Json::as_str).rfind(|it| it.contains("\"rows\"")).unwrap();
    let card: Json = serde_json::from_str(last_card).unwrap();
    let rows = items(&card["rows"]).iter().map(|row| format!("{}:{}", row["key"], row["text"]).replace('"', ""));
    assert!(rows.collect::<Vec<_>>().join(" ").contains("7:0 :… more 20:8 :… more 30:7 :… more"), "{card}");
}

#[test]
fn the_first_await_is_marked_at_its_place_and_told_from_the_return_of_the_call() {
    let found = recording("async function f() {\n  await 0;\n}\nf();");
    let sentence = |step: &Json| found["events"][step.as_u64().unwrap() as usize]["sentence"].as_str().unwrap();
    let at = items(&found["event"]).iter().position(|it| sentence(it).contains("its body leaves the stack")).unwrap();
    assert_eq!(found["spots"][found["spot"][at].as_u64().unwrap() as usize]["line"], 2);
    assert!(sentence(&found["event"][at + 1]).starts_with("The call of"));
}

fn sentences(text: &str) -> String {
    let found = recording(text);
    Vec::from_iter(items(&found["events"]).iter().map(|it| it["sentence"].as_str().unwrap()))
        .join("\n")
        .replace('\u{2}', "`")
}

#[test]
fn a_derived_constructor_leaves_with_what_new_gives() {
    let told = sentences("class A {} class B extends A { constructor() { super(); } } new B;");
    assert!(told.contains("`B` leaves the stack, and `new` gives `B #"), "{told}");
    let told = sentences("class B extends Object { constructor() {} } try { new B; } catch {}");
    assert!(told.contains("`B` leaves the stack with no object for `new` to give."), "{told}");
}

#[test]
fn the_loser_of_a_race_is_not_said_to_resolve_it() {
    let told = sentences("Promise.race([1, 2]);");
    assert_eq!(told.matches("It will call the resolve function of #").count(), 2, "{told}");
}

#[test]
fn a_reaction_that_the_program_did_not_ask_for_is_not_given_a_line_of_it() {
    let text = "await null;\nexport {};";
    assert!(sentences(text).contains("to do steps of the specification's own later (#"));
    assert!(!recording(text).to_string().contains("then("));
}

#[test]
fn a_loop_that_prints_for_ever_is_followed_only_for_so_many_lines() {
    let found = survey("for (;;) console.log(1);");
    assert_eq!(found["console"]["calls"], 20_000);
    assert_eq!(found["fault"]["title"], "This looks like an endless loop");
}
