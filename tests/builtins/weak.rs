use crate::{check, check_within, memory};

#[test]
fn a_weak_ref_keeps_its_target_until_the_job_ends() {
    let create = "var ref = (() => new WeakRef({}))(); $262.gc(); var during = typeof ref.deref();";
    check(&[create, "$262.gc(); [during, typeof ref.deref()]"], "object,undefined");
}

#[test]
fn a_weak_map_value_does_not_keep_its_own_key_alive() {
    let create = "var map = new WeakMap, kept = {};
        var refs = [kept, {}, Symbol()].map(key => { const value = { key }; map.set(key, value); return new WeakRef(value); });";
    check(&[create, "$262.gc(); refs.map(ref => typeof ref.deref())"], "object,undefined,undefined");
}

#[test]
fn a_chain_of_ephemerons_lives_and_dies_with_its_head() {
    let create = "var map = new WeakMap, head = {};
        var tail = (key => { for (let i = 0; i < 20000; i++) map.set(key, key = {}); return new WeakRef(key); })(head);";
    let collect = "$262.gc(); typeof tail.deref()";
    check(&[create, collect], "object");
    check(&[create, "head = null", collect], "undefined");
}

#[test]
fn dead_weak_entries_give_their_memory_back() {
    let script = "var map = new WeakMap, set = new WeakSet;
        for (let i = 0; i < 30000; i++) { const key = {}; map.set(key, [key]); set.add(key); }
        'done'";
    check_within(&memory(2), &[script], "done");
}

#[test]
fn cycles_through_internal_slots_are_collected() {
    for link in [
        "new Map([[o, o]])",
        "new Set([o]).values()",
        "[o].values().map(() => o)",
        "Iterator.zip([[o]])",
        "Iterator.concat([o])",
        "Iterator.from({ o })",
        "Proxy.revocable(o, o)",
        "Promise.all([o, new Promise(resolve => o.resolve = resolve)])",
        "Array.fromAsync([o, new Promise(resolve => o.resolve = resolve)])",
        "(stack => (stack.adopt(o, Object), stack))(new DisposableStack)",
        "(registry => (registry.register(globalThis, o), registry))(new FinalizationRegistry(() => o))",
    ] {
        let create = format!("var ref = (o => (o.link = {link}, new WeakRef(o)))({{}});");
        check(&[&create, "$262.gc(); typeof ref.deref()"], "undefined");
    }
}

#[test]
fn a_registry_reports_dead_targets_in_a_later_task() {
    let create = "var log = [], registry = new FinalizationRegistry(held => log.push(held)), kept = {}, token = {};
        (() => {
            const cycle = {};
            registry.register(cycle.self = cycle, 'cycle');
            registry.register(kept, 'kept');
            registry.register({}, 'unregistered', token);
            registry.register(Symbol(), 'symbol');
        })();";
    let collect = "$262.gc(); registry.unregister(token); Promise.resolve().then(() => log.push('microtask'));";
    check(&[create, collect, "log"], "microtask,cycle,symbol");
    check(&[create, collect, "kept = null; log = [];", "$262.gc()", "log"], "kept");
}

#[test]
fn what_a_setter_returns_is_not_kept() {
    let create = "var ref, target = { set x(value) { return value; } };
        function assign(value) { var a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r; target.x = value; }
        (() => { for (let turn = 0; turn < 30; turn++) { const value = {}; ref = new WeakRef(value); assign(value); } })();";
    check(&[create, "$262.gc(); typeof ref.deref()"], "undefined");
}
