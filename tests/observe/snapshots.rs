//! Worked examples: each file in `snapshots/` shows a program, and then its state at one moment.

use ref262::explain::{GraphFormat, Rendering, View};
use ref262::observe::{Extent, Place};
use ref262::{Moment, Parsed, State};

use crate::{assert_worked_example, case, parse, run};

fn state_at(program: &Parsed, place: Place, hit: u64) -> State {
    Moment::Statement { place, hit }.find(Extent::Program, |builder| run(builder, program)).unwrap()
}

/// The state at the program's `debugger` statement.
fn at_debugger(program: &Parsed) -> State {
    let (source, offset) = (program.source(), program.source().text().find("debugger").unwrap());
    let position = source.position(offset as u32);
    state_at(program, Place { file: None, line: position.line, column: Some(position.column) }, 1)
}

/// Each program is given as its lines.
macro_rules! worked_examples {
    ($($name:ident: [$($line:literal),* $(,)?])*) => {$(
        #[test]
        fn $name() {
            let program = parse(&[$($line),*].join("\n"));
            assert_worked_example(stringify!($name), &program, &at_debugger(&program).to_string());
        }
    )*};
}

worked_examples! {
    var_is_undefined_before_its_declaration: ["debugger;", "var late = 1;"]
    function_declaration_has_its_value_before_the_first_statement: ["debugger;", "function early() {}"]
    function_expression_is_not_hoisted_with_its_var: ["debugger;", "var late = function () {};"]
    let_const_and_class_start_uninitialized: ["debugger;", "let a;", "const b = 1;", "class C {}"]
    let_without_initializer_becomes_undefined_when_reached: ["let reached;", "debugger;", "let notYet;"]
    global_record_keeps_var_on_the_object_and_let_beside_it: ["var onObject = 1;", "let beside = 2;", "debugger;"]
    assignment_to_an_undeclared_name_makes_a_deletable_global: ["var declared = 1;", "undeclared = 2;", "debugger;"]
    last_function_declaration_of_a_name_wins: [
        "const winner = twice();",
        "debugger;",
        "function twice() { return 'first'; }",
        "var twice;",
        "function twice() { return 'last'; }",
    ]
    overwritten_built_in_global_is_listed: ["parseInt = 1;", "debugger;"]
    global_accessor_is_opaque_and_is_not_called: [
        "Object.defineProperty(globalThis, 'trap', { get() { throw 1; } });",
        "debugger;",
    ]
    declarative_record_of_a_block_shadows_from_its_start: [
        "let x = 'outer';",
        "{",
        "  debugger;",
        "  let x = 'inner';",
        "}",
    ]
    var_in_a_block_belongs_to_the_function: [
        "function f() {",
        "  {",
        "    var hoisted = 1;",
        "    let local = 2;",
        "    debugger;",
        "  }",
        "}",
        "f();",
    ]
    switch_has_one_record_for_all_its_cases: [
        "switch (2) {",
        "  case 1: let skipped = 1;",
        "  case 2: let reached = 2;",
        "    debugger;",
        "}",
    ]
    catch_parameter_has_a_record_outside_the_block: [
        "try {",
        "  throw 'oops';",
        "} catch (error) {",
        "  let inner = 1;",
        "  debugger;",
        "}",
    ]
    sloppy_block_function_is_also_a_var_that_starts_undefined: ["{", "  debugger;", "  function inBlock() {}", "}"]
    sloppy_block_function_reaches_its_var_when_evaluated: ["{", "  function inBlock() {}", "  debugger;", "}"]
    strict_block_function_stays_in_its_block: ["'use strict';", "{", "  function inBlock() {}", "  debugger;", "}"]
    let_in_a_for_head_is_copied_for_each_iteration: [
        "const readers = [];",
        "for (let i = 0; i < 2; i++) readers.push(() => i);",
        "debugger;",
    ]
    var_in_a_for_head_is_shared: [
        "const readers = [];",
        "for (var i = 0; i < 2; i++) readers.push(() => i);",
        "debugger;",
    ]
    const_in_a_for_of_head_is_fresh_on_each_iteration: [
        "const readers = [];",
        "for (const letter of 'ab') readers.push(() => letter);",
        "debugger;",
    ]
    for_of_subject_sees_the_loop_variable_uninitialized: [
        "let peek;",
        "for (const item of (peek = () => item, []));",
        "debugger;",
    ]
    function_record_of_a_sloppy_call_has_another_inside_for_let: [
        "function f(a) {",
        "  var v = 1;",
        "  let l = 2;",
        "  debugger;",
        "}",
        "f(0);",
    ]
    function_record_of_a_strict_call_holds_everything: [
        "function f(a) {",
        "  'use strict';",
        "  var v = 1;",
        "  let l = 2;",
        "  debugger;",
        "}",
        "f(0);",
    ]
    missing_argument_is_undefined_and_extra_one_is_only_in_arguments: [
        "function few(a, b) { many(1, 2); }",
        "function many(c) {",
        "  debugger;",
        "}",
        "few(1);",
    ]
    default_parameter_puts_vars_in_a_record_of_their_own: [
        "function f(a, read = () => a) {",
        "  var a = 'body';",
        "  debugger;",
        "}",
        "f('parameter');",
    ]
    later_parameter_is_uninitialized_during_an_earlier_default: [
        "function pause() {",
        "  debugger;",
        "}",
        "function f(a = pause(), b = 2) {}",
        "f();",
    ]
    rest_and_pattern_parameters_are_plain_bindings: [
        "const f = ({ x }, ...rest) => {",
        "  debugger;",
        "};",
        "f({ x: 1 }, 2, 3);",
    ]
    mapped_arguments_follow_the_parameter: ["function f(a) {", "  a = 'changed';", "  debugger;", "}", "f('passed');"]
    strict_arguments_keep_what_was_passed: [
        "function f(a) {",
        "  'use strict';",
        "  a = 'changed';",
        "  debugger;",
        "}",
        "f('passed');",
    ]
    named_function_expression_binds_its_name_in_an_outer_record: [
        "(function self() {",
        "  'use strict';",
        "  debugger;",
        "})();",
    ]
    recursion_makes_a_record_for_each_call: [
        "'use strict';",
        "function down(n) {",
        "  if (n) down(n - 1);",
        "  else debugger;",
        "}",
        "down(2);",
    ]
    outer_record_is_where_the_function_was_made_and_not_its_caller: [
        "'use strict';",
        "const callee = () => {",
        "  debugger;",
        "};",
        "const caller = (unseen) => { callee(); };",
        "caller(1);",
    ]
    tail_call_replaces_its_caller: [
        "'use strict';",
        "function down(n) {",
        "  if (n) return down(n - 1);",
        "  debugger;",
        "}",
        "down(1000);",
    ]
    built_in_has_a_context_but_no_record: ["'use strict';", "[7].forEach((item) => {", "  debugger;", "});"]
    getter_runs_in_a_context_of_its_own: ["'use strict';", "({ get size() {", "  debugger;", "} }).size;"]
    closure_keeps_its_record_after_the_call_returns: [
        "'use strict';",
        "const counter = (count) => () => ++count;",
        "const next = counter(0);",
        "next();",
        "debugger;",
    ]
    closures_from_two_calls_have_two_records: [
        "'use strict';",
        "const keep = (value) => () => value;",
        "const one = keep(1), two = keep(2);",
        "debugger;",
    ]
    closures_from_one_call_share_its_record: [
        "'use strict';",
        "const pair = (n) => [() => n++, () => n];",
        "const [bump, read] = pair(0);",
        "bump();",
        "debugger;",
    ]
    cycle_that_nothing_reaches_is_not_listed: [
        "let kept = {}, lost = {};",
        "kept.self = kept;",
        "lost.self = lost;",
        "lost = null;",
        "debugger;",
    ]
    method_call_binds_this_to_the_object: [
        "'use strict';",
        "const point = { show() {",
        "  debugger;",
        "} };",
        "point.show();",
    ]
    detached_strict_method_gets_undefined_for_this: [
        "'use strict';",
        "const { show } = { show() {",
        "  debugger;",
        "} };",
        "show();",
    ]
    sloppy_function_wraps_a_primitive_this: ["function f() {", "  debugger;", "}", "f.call(7);"]
    arrow_function_record_has_no_this: [
        "'use strict';",
        "function outer() {",
        "  (() => {",
        "    debugger;",
        "  })();",
        "}",
        "outer.call('outer this');",
    ]
    bound_function_carries_this_and_arguments: [
        "'use strict';",
        "function f(a, b) {",
        "  debugger;",
        "}",
        "const bound = f.bind('bound this', 1);",
        "bound(2);",
    ]
    new_sets_this_and_new_target: [
        "'use strict';",
        "function Point() {",
        "  this.x = 1;",
        "  debugger;",
        "}",
        "new Point();",
    ]
    derived_constructor_has_no_this_before_super: [
        "class Derived extends Object {",
        "  constructor() {",
        "    debugger;",
        "    super();",
        "  }",
        "}",
        "new Derived();",
    ]
    base_constructor_gets_the_derived_new_target: [
        "class Base {",
        "  constructor() {",
        "    debugger;",
        "  }",
        "}",
        "class Derived extends Base {",
        "  constructor() { super(); }",
        "}",
        "new Derived();",
    ]
    class_has_an_inner_binding_before_its_outer_one: ["class Shape {", "  static {", "    debugger;", "  }", "}"]
    private_names_live_in_a_private_environment: [
        "class Counter {",
        "  #count = 0;",
        "  bump() {",
        "    this.#count++;",
        "    debugger;",
        "  }",
        "}",
        "new Counter().bump();",
    ]
    object_record_of_with_presents_properties_as_bindings: [
        "with ({ x: 1 }) {",
        "  x = 2;",
        "  var y = 3;",
        "  debugger;",
        "}",
    ]
    sloppy_direct_eval_adds_a_deletable_var_to_its_caller: [
        "function f() {",
        "  eval('var added = 1; let gone = 2;');",
        "  debugger;",
        "}",
        "f();",
    ]
    strict_eval_keeps_its_vars: ["'use strict';", "const read = eval('var own = 1; () => own');", "debugger;"]
    indirect_eval_runs_in_the_global_record: [
        "const f = (local) => (0, eval)('var made = () => {}');",
        "f(1);",
        "debugger;",
    ]
    function_constructor_closes_over_the_global_record: [
        "const f = (local) => Function('return local');",
        "const made = f(1);",
        "debugger;",
    ]
    module_record_holds_var_and_has_undefined_this: [
        "var v = 1;",
        "export function f() {}",
        "debugger;",
        "export default 2;",
    ]
    generator_is_suspended_before_its_first_statement: [
        "'use strict';",
        "function* count(from) { let step = 1; }",
        "const counter = count(5);",
        "debugger;",
    ]
    generator_runs_above_whoever_calls_next: [
        "'use strict';",
        "function* walk() {",
        "  yield;",
        "  debugger;",
        "}",
        "const walker = walk();",
        "walker.next();",
        "const pull = () => { walker.next(); };",
        "pull();",
    ]
    finished_generator_gives_up_its_context: [
        "'use strict';",
        "function* once(held) {}",
        "const done = once({});",
        "done.next();",
        "debugger;",
    ]
    delegating_generator_stays_suspended_with_its_delegate: [
        "'use strict';",
        "function* inner(b) { yield b; }",
        "function* outer(a) { yield* inner(2); }",
        "const both = outer(1);",
        "both.next();",
        "debugger;",
    ]
    async_function_body_runs_in_a_copy_of_its_context: [
        "'use strict';",
        "const load = async (id) => {",
        "  debugger;",
        "};",
        "load(1);",
    ]
    await_suspends_the_context_and_queues_a_job: [
        "'use strict';",
        "const load = async (id) => { await id; };",
        "load(1);",
        "debugger;",
    ]
    after_await_there_is_no_script_on_the_stack: [
        "'use strict';",
        "const load = async (id) => {",
        "  await id;",
        "  debugger;",
        "};",
        "load(1);",
    ]
    async_generator_queues_its_requests: [
        "'use strict';",
        "async function* feed() { yield 1; }",
        "const source = feed();",
        "source.next();",
        "source.next();",
        "debugger;",
    ]
    pending_promise_holds_its_reaction_and_queues_nothing: [
        "const never = new Promise(() => {});",
        "const react = () => {};",
        "never.then(react);",
        "debugger;",
    ]
    timers_wait_in_order_of_due_time: [
        "const slow = () => {}, fast = () => {}, cancelled = () => {};",
        "setTimeout(slow, 20);",
        "setTimeout(fast, 10);",
        "clearTimeout(setTimeout(cancelled, 5));",
        "debugger;",
    ]
    microtask_runs_while_a_timer_waits: [
        "'use strict';",
        "const timer = () => {};",
        "setTimeout(timer);",
        "queueMicrotask(() => {",
        "  debugger;",
        "});",
    ]
    weak_map_entry_lasts_only_as_long_as_its_key: [
        "const key = {}, table = new WeakMap();",
        "table.set(key, 'kept').set({}, 'gone');",
        "debugger;",
    ]
    proxy_shows_its_slots_and_runs_no_trap: [
        "const proxy = new Proxy({ a: 1 }, { ownKeys() { throw 1; } });",
        "debugger;",
    ]
    using_binding_is_immutable: ["{", "  using resource = { [Symbol.dispose]() {} };", "  debugger;", "}"]
}

#[test]
fn each_example_at_its_telling_moment() {
    let moments = [
        ("await.js", 5, 1),
        ("call-stack.js", 3, 1),
        ("closures.js", 9, 1),
        ("dead-zone.js", 4, 1),
        ("eval-and-with.js", 8, 1),
        ("generator.js", 5, 1),
        ("live-binding.mjs", 6, 1),
        ("parameters.js", 5, 1),
        ("phases.js", 6, 1),
        ("queues.js", 14, 1),
        ("this-binding.js", 4, 1),
    ];
    assert_eq!(moments.len(), crate::cases("examples").len());
    for (file, line, hit) in moments {
        let program = case(format!("examples/{file}"));
        let state = state_at(&program, Place { file: Some(file.to_owned()), line, column: None }, hit);
        let name = format!("example_{}", file.split('.').next().unwrap().replace('-', "_"));
        assert_worked_example(&name, &program, &state.to_string());
    }
}

#[test]
fn one_state_in_every_view() {
    let program =
        parse("var total = 1;\nlet tax = 2;\nfunction add(n) {\n  var fee;\n  debugger;\n  let sum;\n}\nadd(3);");
    let (state, rendering) = (at_debugger(&program), Rendering::default());
    for (name, shown) in [
        ("view_tutorial", Rendering { view: View::Tutorial, ..rendering }.text(&state)),
        ("view_es3", Rendering { view: View::Es3, ..rendering }.text(&state)),
        ("view_dot", rendering.graph(&state, GraphFormat::Dot)),
        ("view_mermaid", rendering.graph(&state, GraphFormat::Mermaid)),
    ] {
        assert_worked_example(name, &program, &shown);
    }
}
