//! Which host a program gets, and what an error says of the others.

use ref262::host::HostKind;
use ref262::{Agent, Parsed, Source};

fn host_of(name: &str, text: &str) -> HostKind {
    HostKind::for_program(&Parsed::by_name(Source::new(name, text)).unwrap())
}

#[test]
fn a_program_that_only_node_could_run_gets_node() {
    assert_eq!(host_of("a.cjs", "return"), HostKind::Node);
    for text in [
        "import 'lodash'",
        "export * from 'node:path'",
        "async () => await import('@scope/name')",
        "require('./a'); return",
        "exports.a = 1",
        "({ module })",
        "{ let module } class A { static { for (;;) `${[module]}` } }",
        "function f(exports) { typeof exports } require",
        "typeof module.exports",
    ] {
        assert_eq!(host_of("a.js", text), HostKind::Node, "{text}");
    }
}

#[test]
fn any_other_program_gets_mixed() {
    for text in [
        "import './a.js'; import '../b.js'; import '/c.js'; import 'https://example.com/d.js'; import(name)",
        "'require'; a.module; ({ exports: 1 }); // require()\nrequire: for (;;) break require",
        "if (typeof (module) === 'object') module.exports = require('a')",
        "const module = {}; module.x",
        "import require from './a.js'; require()",
        "(function require({ module }, ...exports) { require(module, exports) })",
        "function f() { module; { var module } }",
        "try {} catch (module) { module } for (const exports of []) exports; switch (1) { case require: let require }",
    ] {
        assert_eq!(host_of("a.js", text), HostKind::Mixed, "{text}");
    }
}

#[test]
fn a_missing_global_is_named_with_a_host_that_has_it() {
    let report = |host, text| Agent::builder().host(host).build().evaluate_script("a.js", text).unwrap_err().report();
    assert!(report(HostKind::Browser, "process").ends_with("of the host `browser`; `node` has it (--host node)"));
    assert!(report(HostKind::Node, "window").ends_with("(--host browser)"));
    assert!(report(HostKind::Mixed, "__dirname").ends_with("(--host node)"));
    assert!(report(HostKind::Browser, "document").contains("in none of ref262's hosts"));
    assert!(!report(HostKind::Mixed, "delete globalThis.process; process").contains("note:"));
    assert!(!report(HostKind::None, "misspelt").contains("note:"));
}
