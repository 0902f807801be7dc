//! What a literal run must not skip, and what an optimized one must not change.

use ref262::{Limits, Mode};

use super::{agent, check};

#[test]
fn a_literal_run_visits_each_element_that_the_clause_visits() {
    const LENGTH: u64 = 2000;
    let setup =
        format!("var holes = Array({LENGTH}), dense = Array({LENGTH}).fill(0), bytes = new Uint8Array({LENGTH});");
    for statement in [
        "dense.shift()",
        "dense.unshift(1)",
        "dense.splice(0, 1)",
        "holes.indexOf(1)",
        "holes.join('')",
        "holes.reverse()",
        "bytes.fill(1)",
    ] {
        let [literal, optimized] = [Mode::Literal, Mode::Optimized].map(|mode| {
            let mut agent = agent(mode, Limits::default());
            agent.evaluate_script("setup.js", &setup).unwrap();
            let before = agent.fuel_burned();
            agent.evaluate_script("test.js", statement).unwrap();
            agent.fuel_burned() - before
        });
        assert!(literal >= LENGTH && optimized < LENGTH / 10, "{statement}: {literal} and {optimized}");
    }
}

#[test]
fn a_global_is_resolved_before_the_right_side_of_an_assignment_runs() {
    // A `var` that finds its property already there leaves it configurable.
    let script =
        "'use strict'; var x; delete globalThis.x; try { x = (globalThis.x = 1, 2); } catch (error) { error.name }";
    check(&["globalThis.x = 0", script], "ReferenceError");

    let watch = "globalThis.x = 0; var log = [];
        Object.setPrototypeOf(globalThis, new Proxy({}, { has: (_, key) => key === 'x' && !!log.push('has') }));";
    check(&[watch, "var x; delete globalThis.x; x = log.push('right side'); log"], "has,right side,has");

    check(&["globalThis.x = 0", "var x; x = ($262.evalScript('let x = 1'), 2); [x, globalThis.x]"], "2,0");
}

#[test]
fn a_value_that_is_not_iterable_is_named_by_its_expression() {
    for statement in [
        "for (const x of o.items);",
        "[...o.items];",
        "Math.max(1, ...o.items);",
        "const [x] = o.items;",
        "var [x] = o.items;",
        "[o.x] = o.items;",
        "(function* () { yield* o.items; })().next();",
    ] {
        check(
            &[&format!("var o = {{}}; try {{ {statement} }} catch (error) {{ error.message }}")],
            "o.items is not iterable",
        );
    }
    let script = "var o = { items: 1 }, message;
        (async () => { for await (const x of o.items); })().catch(error => { message = error.message; });";
    check(&[script, "message"], "o.items is not iterable");
    check(&["try { const [[x]] = [5]; } catch (error) { error.message }"], "5 is not iterable");
}

#[test]
fn a_class_in_a_heritage_has_private_names_of_its_own() {
    let script = "function* classes() {
            return class extends (yield class { static #x = 'inner'; static x() { return this.#x; } }) {
                static #x = 'outer';
                static both() { return this.#x + Object.getPrototypeOf(this).x(); }
            };
        }
        const running = classes();
        running.next(running.next().value).value.both()";
    check(&[script], "outerinner");
}
