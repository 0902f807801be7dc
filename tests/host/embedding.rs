use ref262::host::inspect;
use ref262::syntax::tree::Goal;
use ref262::{Agent, Error, Halt, Limits, Parsed, Source, Value};

use crate::{printed_by, recording};

#[test]
fn errors_say_what_kind_of_failure_they_are() {
    let fail = |script| Agent::new().evaluate_script("a.js", script).unwrap_err();
    assert!(matches!(fail("let a; let a;"), Error::Syntax { .. }));
    assert!(matches!(fail("throw 1"), Error::Uncaught(_)));
    assert!(matches!(fail("Promise.reject(1)"), Error::UnhandledRejection(_)));
    assert_eq!(fail("\n  throw new RangeError('far')").to_string(), "Uncaught RangeError: far");
    assert_eq!(fail("\n  throw 1").location().unwrap().to_string(), "a.js:2:3");
}

#[test]
fn a_limit_cannot_be_caught() {
    let limits = Limits { max_steps: Some(1000), ..Limits::default() };
    let (mut agent, lines) = recording(Agent::builder().limits(limits));
    let result = agent.evaluate_script("a.js", "try { for (;;); } catch { console.log(1) } finally { console.log(2) }");
    assert!(matches!(result, Err(Error::Halted(Halt::StepLimit))));
    assert!(lines.take().is_empty());
}

#[test]
fn waiting_jobs_count_towards_the_memory_limit() {
    for queue in ["setTimeout", "queueMicrotask"] {
        let mut agent = Agent::builder().limits(Limits { max_memory: 2 << 20, ..Limits::default() }).build();
        let result = agent.evaluate_script("a.js", &format!("for (;;) {queue}(Object)"));
        assert!(matches!(result, Err(Error::Halted(Halt::MemoryLimit))));
    }
}

#[test]
fn a_native_function_can_throw_and_call_back() {
    let mut agent = Agent::new();
    agent.define_function("fail", 0, |agent, _| Err(agent.type_error("no"))).unwrap();
    agent
        .define_function("apply", 1, |agent, it| agent.call(&it[0], it.this, &[]).map_err(|e| e.throw(agent)))
        .unwrap();
    let script = "const seen = []; queueMicrotask(() => seen.push('job'));
        try { apply(fail) } catch (error) { seen.push(error.message) }
        seen.push(apply(() => 1)); seen";
    assert_eq!(inspect(&agent.evaluate_script("a.js", script).unwrap()), "[ 'no', 1, 'job' ]");
}

#[test]
fn one_parse_serves_agents_that_share_nothing() {
    let counter = Parsed::new(Source::new("a.js", "var n = (n ?? 0) + 1; n"), Goal::Script).unwrap();
    let (mut first, mut second) = (Agent::new(), Agent::new());
    let counts = [first.evaluate(&counter), first.evaluate(&counter), second.evaluate(&counter)];
    assert_eq!(counts.map(|count| count.unwrap().to_string()), ["1", "2", "1"]);
}

#[test]
fn values_pass_in_and_out_through_globals() {
    let mut agent = Agent::new();
    agent.define_global("base", 40).unwrap();
    agent
        .evaluate_script("a.js", "const add = async (n) => { await new Promise(setTimeout); return base + n }")
        .unwrap();
    let add = agent.global("add").unwrap();
    let promise = agent.call(&add, &Value::Undefined, &[2.into()]).unwrap();
    assert_eq!(agent.await_value(promise).unwrap().as_number(), Some(42.0));
    assert!(agent.global("missing").is_err());
}

#[test]
fn the_test262_globals_are_there_only_on_request() {
    assert_eq!(printed_by("console.log(typeof $262, typeof print)"), ["undefined undefined"]);
    let (mut agent, lines) = recording(Agent::builder().test262(true));
    let script = "const other = $262.createRealm(); other.evalScript('var x = []'); Promise.reject();
        print(other.global.x instanceof Array, typeof x, typeof $262.IsHTMLDDA, $262.IsHTMLDDA == null)";
    agent.evaluate_script("a.js", script).unwrap();
    assert_eq!(lines.take(), ["false undefined undefined true"]);
}

#[test]
fn call_and_apply_of_another_realm_are_told_apart() {
    let (mut agent, lines) = recording(Agent::builder().test262(true));
    let script = "const { max } = $262.createRealm().global.Math; print(max.call(0, 1, 2), max.apply(0, [3, 4]))";
    agent.evaluate_script("a.js", script).unwrap();
    assert_eq!(lines.take(), ["2 4"]);
}

#[test]
fn logging_shared_or_deep_objects_ends() {
    let deep = printed_by("let a = []; for (let i = 0; i < 1e5; i++) a = [a]; console.dir(a, { depth: null })");
    assert!(deep[0].contains("[Array]"));
    let shared =
        printed_by("let a = {}; for (let i = 0; i < 99; i++) a = { a, b: a }; console.dir(a, { depth: null })");
    assert!(shared[0].contains("b: [Object]"));
}

#[test]
fn a_deterministic_agent_draws_the_same_numbers_each_time() {
    let draw = || printed_by("console.log(Math.random()); console.log(Math.random())");
    assert_eq!(draw(), draw());
    assert_ne!(draw()[0], draw()[1]);
}
