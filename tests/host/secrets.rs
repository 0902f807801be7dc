//! A program learns nothing of the environment, nor of a file that is not JavaScript or JSON.

use ref262::Agent;
use ref262::host::HostKind;

use crate::commonjs::{folder_with, run_in};

/// Each has the word `§ecret` or `hunter2`. The first sign is one that no message has of its own.
const FILES: &[(&str, &str)] = &[
    ("passwd", "§ecret:x:0:0:hunter2:/root:/bin/sh"),
    (".env", "KEY=hunter2"),
    ("runs.env", "globalThis.console.log('hunter2')"),
    ("passwd.json", "§ecret:x:0:0:hunter2"),
    ("late.json", "{\"hunter2\": §ecret}"),
    ("broken/package.json", "§ecret=hunter2"),
    ("node_modules/target/package.json", "{\"exports\": \"hunter2\"}"),
    ("node_modules/main/package.json", "{\"main\": \"../../.env\"}"),
];

#[test]
fn no_error_quotes_a_file_that_is_not_javascript() {
    let folder = folder_with(FILES.iter().copied());
    let mut specifiers = vec!["./passwd", "./.env", "./runs.env", "./passwd.json", "./late.json", "./broken"];
    specifiers.extend(["./.env?a.js", "./.env#a.js", "target", "main"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(".env", folder.path().join("link.js")).unwrap();
        specifiers.push("./link.js");
    }
    for &host in HostKind::ALL {
        for specifier in &specifiers {
            for form in ["import '$'", "import '$' with { type: 'json' }", "import('$')", "require('$')"] {
                let program = form.replace('$', specifier);
                let report = run_in(&folder, Agent::builder().host(host), &program).expect_err(&program).report();
                assert!(!report.contains('§') && !report.contains("hunter2"), "{host}: {report}");
            }
        }
    }
}

#[test]
fn no_host_shows_an_environment_variable_or_reads_a_file_that_was_not_imported() {
    assert!(std::env::var_os("CARGO_MANIFEST_DIR").is_some());
    let folder = folder_with([("other.js", "'hunter2'")]);
    let path = serde_json::to_string(&folder.path().join("other.js")).unwrap();
    let program = format!(
        "console.log(Object.keys(globalThis.process?.env ?? {{}}).length);
        import('node:fs').then((fs) => fs.readFile({path}, 'utf8', (error, text) => console.log(text ?? 'refused')))
            .catch(() => console.log('refused'));"
    );
    for &host in HostKind::ALL {
        assert_eq!(run_in(&folder, Agent::builder().host(host), &program).unwrap(), "0\nrefused", "{host}");
    }
}
