//! The web's globals and the engines' extensions, where the hosts differ or a limit applies.
//! `tests/cases/host` compares the rest with Node.

use ref262::host::HostKind;
use ref262::{Agent, Error, Halt, Limits, Mode};

use crate::{printed_by, recording};

/// What a script prints, and then the error that ends it, if any.
fn outcome(host: HostKind, script: &str) -> String {
    let (mut agent, lines) = recording(Agent::builder().host(host));
    let error = agent.evaluate_script("test.js", script).err();
    lines.take().into_iter().chain(error.map(|error| error.to_string())).collect::<Vec<_>>().join("\n")
}

fn halt(limits: Limits, script: &str) -> Option<Halt> {
    match Agent::builder().limits(limits).build().evaluate_script("test.js", script) {
        Err(Error::Halted(halt)) => Some(halt),
        _ => None,
    }
}

#[test]
fn the_host_none_adds_nothing_to_errors_or_to_join() {
    let script = "console.log(['captureStackTrace', 'stackTraceLimit'].filter(it => it in Error), 'stack' in Error());
        const ring = []; ring.push(ring); ring.join()";
    let printed = outcome(HostKind::None, script);
    assert!(printed.starts_with("[] false\n") && printed.contains("RangeError: Maximum call stack"), "{printed}");
    assert_eq!(outcome(HostKind::Browser, script), "[ 'captureStackTrace', 'stackTraceLimit' ] true");
}

#[test]
fn every_host_has_the_regexp_statics() {
    for &host in HostKind::ALL {
        assert_eq!(outcome(host, "/(b)/.test('abc'); console.log(RegExp.$1, RegExp.leftContext)"), "b a");
    }
}

#[test]
fn a_subclass_of_regexp_has_no_legacy_features() {
    let script = "class Mine extends RegExp {}
        const attempt = (work) => { try { return work(); } catch (error) { return error.name; } };
        console.log(attempt(() => Mine.$1), attempt(() => new Mine('a').compile('b')));
        new Mine('a').test('a');
        console.log(attempt(() => RegExp.lastMatch), attempt(() => RegExp.input));
        /b/.test('b');
        console.log(RegExp.lastMatch)";
    assert_eq!(printed_by(script), ["TypeError TypeError", "TypeError TypeError", "b"]);
}

#[test]
fn both_modes_leave_the_same_statics_after_a_split() {
    let script = "for (const pattern of [/,/, /(,)?/, /$/, /(?:)/u, /(b)|c/]) for (const limit of [1, 2, 9]) {
        /x/.test('x');
        'a,b😀,c'.split(pattern, limit);
        console.log(RegExp.leftContext, RegExp.lastMatch, RegExp.$1);
    }";
    let [literal, optimized] = [Mode::Literal, Mode::Optimized].map(|mode| {
        let (mut agent, lines) = recording(Agent::builder().mode(mode));
        agent.evaluate_script("test.js", script).unwrap();
        lines.take()
    });
    assert_eq!(literal, optimized);
    assert_eq!(literal[2], "a,b😀 , ");
}

#[test]
fn a_dom_exception_is_shown_and_reported_by_its_name_and_message() {
    let printed = outcome(HostKind::Mixed, "console.log(new DOMException('m', 'AbortError')); atob('*')");
    assert!(printed.starts_with("DOMException [AbortError]: m\n    at test.js:1:13\n"), "{printed}");
    assert!(printed.contains("InvalidCharacterError: Invalid character"), "{printed}");
}

#[test]
fn a_window_has_a_fixed_place_and_an_alert_that_prints() {
    let script = "alert({}); alert(); alert(undefined);
        console.log(`${new URL('a', location)}`, location.search === '', navigator.onLine, navigator.languages);
        try { location.href = '/b'; } catch (error) { console.log(error.name); }";
    let expected = "[object Object]\n\nundefined\nhttp://localhost/a true false [ 'en-US' ]\nNotSupportedError";
    assert_eq!(outcome(HostKind::Browser, script), expected);
}

#[test]
fn node_has_a_smaller_navigator_and_no_location() {
    let script = "console.log(navigator.userAgent, 'onLine' in navigator, typeof location, typeof alert)";
    assert_eq!(outcome(HostKind::Node, script), "Node.js/26 false undefined undefined");
}

#[test]
fn only_a_string_follows_the_colon_of_a_failed_assertion() {
    let script = "console.assert(false, '%s!', 'x'); console.assert(false, { a: 1 }, 2); console.assert(false)";
    assert_eq!(printed_by(script), ["Assertion failed: x!", "Assertion failed { a: 1 } 2", "Assertion failed"]);
}

#[test]
fn what_the_web_globals_keep_counts_as_memory() {
    let setup = "const text = 'é'.repeat(1e5), bytes = new Uint8Array(1e5), params = new URLSearchParams(), kept = [];";
    for work in [
        "structuredClone(bytes)",
        "new TextEncoder().encode(text)",
        "new TextDecoder().decode(bytes)",
        "btoa(text)",
        "new URL('a:' + text)",
        "params.append('a', text)",
    ] {
        let limits = Limits { max_memory: 4 << 20, ..Limits::default() };
        let script = format!("{setup} for (let i = 0; i < 100; i++) kept.push({work});");
        assert_eq!(halt(limits, &script), Some(Halt::MemoryLimit), "{work}");
    }
}

#[test]
fn the_web_globals_burn_fuel_for_the_size_of_their_input() {
    let setup = "const text = 'a'.repeat(1e5), list = Array(1000).fill(0), params = new URLSearchParams(text);";
    let limits = || Limits { max_steps: Some(50_000), ..Limits::default() };
    assert_eq!(halt(limits(), &format!("{setup} for (let i = 0; i < 1000; i++) btoa('');")), None);
    for work in ["structuredClone(list)", "atob(text)", "URL.canParse(text)", "params.has('b')", "`${params}`"] {
        let script = format!("{setup} for (let i = 0; i < 1000; i++) {work};");
        assert_eq!(halt(limits(), &script), Some(Halt::StepLimit), "{work}");
    }
}
