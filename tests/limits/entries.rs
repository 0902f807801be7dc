//! The specification's own operations are public too, and each one that runs JavaScript keeps the limits.

use ref262::environment::{IsWithEnvironment, Strictness, new_object_environment};
use ref262::objects::Object;
use ref262::types::Completion;
use ref262::{Agent, Halt, Limits, Value};

use super::{MODES, fuel, memory};

type Entry = fn(&mut Agent, &Object) -> Completion<()>;

const ENTRIES: &[(&str, Entry)] = &[
    ("call", |agent, object| object.call(agent, &Value::Undefined, &[]).map(drop)),
    ("construct", |agent, object| object.construct(agent, &[], object).map(drop)),
    ("get", |agent, object| object.get(agent, &"x".into(), &object.into()).map(drop)),
    ("set", |agent, object| object.set(agent, &"x".into(), 1.into(), &object.into()).map(drop)),
    ("has_property", |agent, object| object.has_property(agent, &"inherited".into()).map(drop)),
    ("get_binding_value", |agent, object| {
        let record = new_object_environment(agent, object.clone(), IsWithEnvironment::Yes, None);
        record.get_binding_value(agent, &"x".into(), Strictness::Strict).map(drop)
    }),
];

fn check_each_entry(limits: &Limits, body: &str, expected: Halt) {
    let script = format!(
        "function run() {{ {body} }}
        Object.setPrototypeOf(Object.defineProperty(run, 'x', {{ get: run, set: run }}), new Proxy({{}}, {{ has: run }}))"
    );
    for (mode, (name, entry)) in MODES.into_iter().flat_map(|mode| ENTRIES.iter().map(move |entry| (mode, entry))) {
        let mut agent = Agent::builder().mode(mode).limits(limits.clone()).build();
        let object = agent.evaluate_script("run.js", &script).unwrap().into_object().unwrap();
        assert_eq!(entry(&mut agent, &object).unwrap_err().halt(), Some(expected), "{name} in {mode:?} mode");
        if expected == Halt::MemoryLimit {
            assert_eq!(agent.evaluate_script("after.js", "1 + 1").unwrap().as_number(), Some(2.0));
        }
    }
}

#[test]
fn the_memory_limit_holds_through_every_entry() {
    check_each_entry(
        &memory(2),
        "for (const all = []; all.length < 1e6; ) all.push(Array(99).fill(0));",
        Halt::MemoryLimit,
    );
}

#[test]
fn the_step_limit_holds_through_every_entry() {
    check_each_entry(&fuel(1000), "for (let i = 0; i < 1e6; i++);", Halt::StepLimit);
}

#[test]
fn an_agent_that_runs_inside_another_burns_its_own_fuel() {
    let burned_with = |inner: &'static str| {
        let mut agent = Agent::new();
        agent.define_function("inner", 0, move |_, _| Ok(Agent::new().evaluate_script("inner.js", inner)?)).unwrap();
        agent.evaluate_script("outer.js", "inner()").unwrap();
        agent.fuel_burned()
    };
    assert_eq!(burned_with("for (let i = 0; i < 999; i++) 'x'.repeat(1e4) < 'x'.repeat(1e4)"), burned_with("false"));
}
