//! Node's built-in modules. The cases `tests/cases/hosts/library-*` compare them with Node; here is what it cannot show.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use ref262::host::{HostKind, Output, Stream};
use ref262::{Agent, Error, Limits};

use super::{printed_by, recording};

const PRELUDE: &str = "const load = process.getBuiltinModule;";

fn printed(script: &str) -> Vec<String> {
    printed_by(&format!("{PRELUDE} try {{ {script} }} catch (error) {{ console.log(error.message) }}"))
}

#[test]
fn an_output_that_takes_lines_gets_each_once_it_is_whole() {
    let (mut agent, lines) = recording(Agent::builder());
    let script = r"const out = process.stdout; out.write('a'); console.log('b'); out.write('c\nd'); out.write('e')";
    agent.evaluate_script("test.js", script).unwrap();
    assert_eq!(*lines.borrow(), ["ab", "c"]);
    agent.run_until_exit().unwrap();
    assert_eq!(*lines.borrow(), ["ab", "c", "de"]);
}

#[test]
fn an_output_that_takes_parts_gets_each_at_once() {
    struct Terminal(Rc<RefCell<String>>);
    impl Output for Terminal {
        fn print(&mut self, stream: Stream, text: &str) -> io::Result<()> {
            self.print_part(stream, &format!("{text}\n")).map(drop)
        }

        fn print_part(&mut self, _: Stream, text: &str) -> io::Result<bool> {
            self.0.borrow_mut().push_str(text);
            Ok(true)
        }
    }
    let screen = Rc::new(RefCell::new(String::new()));
    let mut agent = Agent::builder().output(Terminal(screen.clone())).build();
    agent.evaluate_script("test.js", "process.stdout.write('a'); console.log('b'); process.stdout.write('c')").unwrap();
    assert_eq!(*screen.borrow(), "ab\nc");
    drop(agent);
    assert_eq!(*screen.borrow(), "ab\nc");
}

#[test]
fn the_environment_starts_empty_and_can_be_written() {
    assert_eq!(
        printed("console.log(process.env); process.env.A = 'b'; console.log(process.env)"),
        ["{}", "{ A: 'b' }"]
    );
}

#[test]
fn a_warning_is_printed_after_the_running_code() {
    let script = "process.emitWarning('old', { code: 'X', detail: 'more' }); console.log('first')";
    assert_eq!(printed(script), ["first", "(node:1) [X] Warning: old\nmore"]);
}

#[test]
fn what_is_absent_is_refused_by_name() {
    for (script, name) in [
        ("load('util').parseArgs({})", "util.parseArgs"),
        ("new (class extends load('buffer').Blob {})", "buffer.Blob"),
        ("process.stdin", "process.stdin"),
        ("load('util').inspect(1, { getters: true })", "The option getters of util.inspect"),
    ] {
        assert!(printed(script)[0].starts_with(&format!("{name} is in Node but not in ref262.")), "{script}");
    }
}

#[test]
fn only_node_lets_an_object_choose_how_the_console_shows_it() {
    let script = "console.log({ [Symbol.for('nodejs.util.inspect.custom')]: () => 'mine' })";
    for (host, is_custom) in [(HostKind::Node, true), (HostKind::Mixed, false)] {
        let (mut agent, lines) = recording(Agent::builder().host(host));
        agent.evaluate_script("test.js", script).unwrap();
        assert_eq!(*lines.borrow() == ["mine"], is_custom);
    }
}

#[test]
fn endless_nesting_is_a_range_error() {
    for script in [
        "const make = () => ({ get next() { return make() } }); load('assert').deepEqual(make(), make())",
        "const it = new (load('events'))(); it.on('a', it.emit.bind(it, 'a')).emit('a')",
        "const make = () => ({ valueOf: make }); Buffer.from(make())",
        "const { inspect } = load('util'), it = { [inspect.custom]: () => inspect(it) }; inspect(it)",
    ] {
        assert_eq!(printed(script), ["Maximum call stack size exceeded"], "{script}");
    }
}

fn run_within(limits: Limits, script: &str) -> Result<(), Error> {
    let (mut agent, _) = recording(Agent::builder().limits(limits));
    agent.evaluate_script("test.js", &format!("{PRELUDE} {script}")).map(drop)
}

#[test]
fn large_work_meets_the_limits() {
    let limits = || Limits { max_steps: Some(1_000_000), max_memory: 32 << 20, ..Limits::default() };
    for script in [
        "Buffer.alloc(1e9)",
        "Buffer.concat(Array(1000).fill(Buffer.alloc(1e6)))",
        "Buffer.alloc(1e7).toJSON()",
        "const grow = (n) => n ? (it => [it, it])(grow(n - 1)) : []; load('assert').deepEqual(grow(60), grow(60))",
        "load('path').join(...Array(1000).fill('a'.repeat(1e6)))",
        "for (const text = 'a'.repeat(1e6); ; ) process.stdout.write(text)",
    ] {
        assert!(matches!(run_within(limits(), script), Err(Error::Halted(_))), "{script}");
    }
}

#[test]
fn each_listener_costs_a_fixed_number_of_steps() {
    let script = "const emitter = new (load('events'))().setMaxListeners(0);
        for (let count = 0; count < 10000; count++) emitter.once('a', () => {});
        emitter.emit('a')";
    run_within(Limits { max_steps: Some(1_000_000), ..Limits::default() }, script).unwrap();
}
