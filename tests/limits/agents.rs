//! Agents share nothing.

use ref262::{Agent, Error, Halt, Value};

use crate::memory;

/// Leaves cycles behind in each place that an agent keeps things.
const UNTIDY: &str = "
    var self = { get: () => self, [Symbol.for('key' + Math.random())]: /a+/.exec('aa') };
    self.paused = (function* () { yield self; })(); self.paused.next();
    new WeakMap([[self, self]]); new FinalizationRegistry(Object).register(self, 1); new WeakRef(self);
    (async () => { await new Promise((resolve) => self.resolve = resolve); })();
    setInterval(() => self, 1000); Object.create(null)['name' + Math.random()] = self;";

#[test]
fn a_dropped_agent_leaves_nothing_behind() {
    // An agent books whatever its thread allocates during its turn, so it can weigh the agents that it makes.
    let mut scales = Agent::new();
    let make_one = |_: &mut Agent, _: &ref262::objects::Arguments<'_>| {
        Agent::new().evaluate_script("untidy.js", UNTIDY).unwrap();
        Ok(Value::Undefined)
    };
    scales.define_function("makeOne", 0, make_one).unwrap();
    let mut weight_after = |count: u32| {
        scales.evaluate_script("test.js", &format!("for (let n = 0; n < {count}; n++) makeOne();")).unwrap();
        scales.heap_bytes()
    };
    let (early, late) = (weight_after(10), weight_after(300));
    assert!(late < early + 300, "{early} bytes became {late}");
}

#[test]
fn agents_on_separate_threads_do_not_affect_each_other() {
    let work = |id: usize| {
        let mut agent = Agent::builder().limits(memory(8)).deterministic(true).build();
        let program = format!(
            "Object.prototype.owner = {id}; Array.prototype.map = () => {id}; var sum = 0;
            for (let n = 0; n < 20000; n++) {{ const o = {{ get: () => o }}; sum += o.owner + [].map(); }}
            if ({id} % 2) for (var all = []; ; ) all.push({{}});
            sum + Math.random()"
        );
        let result = agent.evaluate_script("test.js", &program);
        assert_eq!(matches!(result, Err(Error::Halted(Halt::MemoryLimit))), id % 2 == 1);
        (result.ok().and_then(|value| value.as_number()), agent.fuel_burned())
    };
    let alone = [0, 1, 2, 3].map(|id| std::thread::spawn(move || work(id)).join().unwrap());
    let together = [0, 1, 2, 3].map(|id| std::thread::spawn(move || work(id))).map(|thread| thread.join().unwrap());
    assert_eq!(together, alone);
    assert_eq!(together[2].0.map(f64::floor), Some(80_000.0));
}

#[test]
fn agents_on_one_thread_each_have_their_own_limit() {
    let [mut large, mut small] = [64, 1].map(|mebibytes| Agent::builder().limits(memory(mebibytes)).build());
    large.evaluate_script("test.js", "var kept = new ArrayBuffer(32 << 20)").unwrap();
    assert!(small.evaluate_script("test.js", "var kept = new ArrayBuffer(1 << 19)").is_ok());
    assert!(small.evaluate_script("test.js", "new ArrayBuffer(1 << 19)").is_err());
}
