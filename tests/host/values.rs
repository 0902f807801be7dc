use std::cell::RefCell;
use std::iter;
use std::rc::Rc;
use std::time::Duration;

use ref262::host::{PromiseState, inspect};
use ref262::{Agent, Error, Halt, Limits, Value};

use crate::recording;

#[test]
fn arrays_and_objects_are_made_read_and_changed() -> Result<(), Error> {
    let mut agent = Agent::new();
    let array = agent.create_array([1.into(), "two".into()])?;
    let object = agent.create_object([("list", array.clone()), ("__proto__", Value::Null)])?;
    agent.set(&object, "n", 3)?;
    agent.set_element(&array, 2, true)?;
    agent.invoke(&array, "push", &[4.into()])?;
    assert_eq!(inspect(&object), "{ list: [ 1, 'two', true, 4 ], ['__proto__']: null, n: 3 }");
    assert_eq!(agent.keys(&object)?, ["list", "__proto__", "n"]);
    assert_eq!(inspect(&agent.get_element(&array, 1)?), "'two'");

    let constructor = agent.global("Set")?;
    let set = agent.construct(&constructor, &[array])?;
    assert_eq!(format!("{:?}", agent.elements(&set)?), r#"[1, "two", true, 4]"#);
    Ok(())
}

#[test]
fn what_a_value_cannot_do_is_a_type_error() {
    let mut agent = Agent::new();
    let frozen = agent.evaluate_script("a.js", "Object.freeze({ a: 1 })").unwrap();
    for error in [
        agent.set(&frozen, "a", 2).unwrap_err(),
        agent.set(&1.into(), "a", 2).unwrap_err(),
        agent.construct(&frozen, &[]).unwrap_err(),
        agent.invoke(&frozen, "a", &[]).unwrap_err(),
        agent.elements(&frozen).unwrap_err(),
        agent.keys(&Value::Null).unwrap_err(),
    ] {
        assert_eq!(error.exception().unwrap().name(), Some("TypeError"), "{error}");
    }
}

#[test]
fn settling_a_promise_runs_the_microtasks() -> Result<(), Error> {
    let (mut agent, lines) = recording(Agent::builder());
    let resolvers = Rc::new(RefCell::new(Vec::new()));
    let waiting = resolvers.clone();
    agent.define_function("ask", 0, move |agent, _| {
        let (promise, resolver) = agent.create_promise()?;
        waiting.borrow_mut().push(resolver);
        Ok(promise)
    })?;
    let result =
        agent.evaluate_script("a.js", "(async () => { console.log(await ask()); await ask() })().catch(String)")?;
    assert!(matches!(agent.promise_state(&result), Some(PromiseState::Pending)));

    resolvers.take().remove(0).resolve(&mut agent, 42)?;
    assert_eq!(lines.take(), ["42"]);
    let reason = agent.range_error("no").catch()?;
    resolvers.take().remove(0).reject(&mut agent, reason)?;
    assert_eq!(format!("{:?}", agent.promise_state(&result)), r#"Some(Fulfilled("RangeError: no"))"#);
    assert!(agent.promise_state(&1.into()).is_none());
    Ok(())
}

#[test]
fn a_rejection_that_nothing_handles_is_reported() {
    let mut agent = Agent::new();
    let (promise, resolver) = agent.create_promise().unwrap();
    assert!(matches!(resolver.reject(&mut agent, 1), Err(Error::UnhandledRejection(_))));
    assert!(matches!(agent.promise_state(&promise), Some(PromiseState::Rejected(_))));
}

#[test]
fn a_module_that_fails_after_the_loop_ran_dry_is_still_reported() {
    let mut agent = Agent::new();
    let (promise, resolver) = agent.create_promise().unwrap();
    agent.define_global("answer", promise).unwrap();
    agent.evaluate_module("a.mjs", "throw await answer").unwrap();
    assert!(matches!(agent.run_event_loop(), Err(Error::UnsettledAwait(_))));
    agent.run_event_loop().unwrap();
    assert_eq!(resolver.resolve(&mut agent, 5).unwrap_err().to_string(), "Uncaught 5");
}

/// Checks that each limit ends `work`, which would otherwise go on for ever or nearly.
pub fn assert_every_limit_holds(work: impl Fn(&mut Agent) -> Result<(), Error>) {
    for (limits, expected) in [
        (Limits { max_steps: Some(10_000), ..Limits::default() }, Halt::StepLimit),
        (Limits { max_memory: 1 << 20, ..Limits::default() }, Halt::MemoryLimit),
        (Limits { timeout: Some(Duration::from_millis(50)), ..Limits::default() }, Halt::TimeLimit),
    ] {
        let result = work(&mut Agent::builder().limits(limits).build());
        assert!(matches!(result, Err(Error::Halted(halt)) if halt == expected), "{expected:?}: {result:?}");
    }
}

#[test]
fn every_entry_keeps_every_limit() {
    const GREEDY: &str = "function greedy() { for (const all = []; ; ) all.push({}) }
        new Proxy(greedy, { get: greedy, set: greedy, ownKeys: greedy })";
    type Entry = fn(&mut Agent, &Value) -> Result<(), Error>;
    let entries: [Entry; 8] = [
        |agent, it| agent.get_element(it, 0).map(drop),
        |agent, it| agent.set(it, "a", 1),
        |agent, it| agent.set_element(it, 0, 1),
        |agent, it| agent.keys(it).map(drop),
        |agent, it| agent.elements(it).map(drop),
        |agent, it| agent.invoke(it, "a", &[]).map(drop),
        |agent, it| agent.construct(it, &[]).map(drop),
        |agent, it| agent.create_promise()?.1.resolve(agent, it.clone()),
    ];
    for entry in entries {
        assert_every_limit_holds(|agent| agent.evaluate_script("a.js", GREEDY).and_then(|it| entry(agent, &it)));
    }
    assert_every_limit_holds(|agent| agent.create_array(iter::repeat(Value::Null)).map(drop));
    assert_every_limit_holds(|agent| {
        agent.create_object((0..).map(|index| (&*format!("k{index}").leak(), Value::Null))).map(drop)
    });
    assert_every_limit_holds(|agent| {
        let endless = agent.evaluate_script("a.js", "(function* () { for (;;) yield 1 })()")?;
        agent.elements(&endless).map(drop)
    });
}
