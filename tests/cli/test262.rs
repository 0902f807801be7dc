use serde_json::Value;

use crate::Project;

fn test(front_matter: &str, code: &str) -> String {
    format!("/*---\n{front_matter}\n---*/\n{code}")
}

/// A checkout in which the tests under `good` pass and those under `bad` fail.
fn checkout() -> Project {
    let negative = |phase, name| format!("negative:\n  phase: {phase}\n  type: {name}");
    let module = |more: String| format!("flags: [module]\n{more}");
    let tests = [
        ("good/includes.js", test("includes:\n  - extra.js", "assert(extra)")),
        ("good/only-strict.js", test("flags: [onlyStrict]", "assert(function () { return !this }())")),
        ("good/raw.js", test("flags: [raw]", "if (typeof assert !== 'undefined') throw 1")),
        ("good/async.js", test("flags: [async]", "Promise.resolve().then($DONE)")),
        ("good/parse.js", test(&negative("parse", "SyntaxError"), "let let")),
        ("good/link.js", test(&module(negative("resolution", "SyntaxError")), "import a from './a_FIXTURE.js'")),
        ("good/a_FIXTURE.js", "throw 1".to_owned()),
        ("bad/strict.js", test("", "undeclared = 1")),
        ("bad/never-done.js", test("flags: [async]", "")),
        ("bad/wrong-phase.js", test(&negative("parse", "SyntaxError"), "throw new SyntaxError()")),
        ("bad/wrong-type.js", test(&negative("runtime", "TypeError"), "throw new RangeError()")),
        ("bad/loop.js", test("", "for (;;);")),
    ];
    let project = Project::new(&[
        ("harness/assert.js", "function assert(ok) { if (!ok) throw new Error('assertion') }"),
        ("harness/sta.js", ""),
        ("harness/extra.js", "var extra = true"),
        ("harness/doneprintHandle.js", "function $DONE() { print('Test262:AsyncTestComplete') }"),
    ]);
    tests.iter().for_each(|(name, text)| project.write(&format!("test/{name}"), text.as_bytes()));
    project
}

fn results(project: &Project, more: &[&str]) -> (i32, Value) {
    let outcome = project.run(&[&["test262", ".", "--format", "json", "--max-steps", "100000"], more].concat());
    (outcome.status, serde_json::from_str(&outcome.stdout).unwrap())
}

#[test]
fn tests_are_judged_as_their_front_matter_says() {
    let (status, results) = results(&checkout(), &[]);
    let folders = &results["folders"];
    assert_eq!(status, 1);
    assert_eq!([&results["total"], &folders["good"]["passed"], &folders["bad"]["failed"]], [11, 6, 5], "{results}");
}

#[test]
fn shards_split_the_tests_exactly() {
    let project = checkout();
    let failures = |shard| results(&project, &["bad", "--shard", shard]).1["failures"].as_array().unwrap().clone();
    let mut parts = [failures("1/2"), failures("2/2")].concat();
    parts.sort_by_key(|failure| failure["path"].to_string());
    assert_eq!(parts, failures("1/1"));
    project.run(&["test262", ".", "--shard", "3/2"]).fails(2, "K/N");
    project.run(&["test262", ".", "nothing"]).fails(2, "no test has nothing in its path");
}

#[test]
fn the_known_failures_must_be_exactly_the_failures() {
    let project = checkout();
    let status = |list: &str| {
        project.write("known.txt", list.as_bytes());
        results(&project, &["good", "bad/strict", "--known-failures", "known.txt"]).0
    };
    assert_eq!(status("# Why\nbad/strict.js # more\nbad/loop.js\n"), 0);
    assert_eq!(status(""), 1);
    assert_eq!(status("bad/strict.js\ngood/raw.js\n"), 1);
}

#[test]
#[cfg(unix)]
fn a_worker_that_hangs_costs_one_test() {
    let project = checkout();
    // Opening a pipe that has no writer blocks, where no limit can reach.
    let pipe = project.0.path().join("test/good/blocked.js");
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    let (_, results) = results(&project, &["good", "--jobs", "1", "--timeout", "1"]);
    assert_eq!([&results["passed"], &results["failed"]], [6, 1]);
    assert_eq!(results["failures"][0]["reason"], "it hung, and ignored the time limit");
}

#[test]
fn coverage_adds_up_over_tests_and_workers() {
    let project = Project::new(&[("harness/sta.js", "")]);
    (0..5).for_each(|n| project.write(&format!("test/{n}.js"), test("flags: [raw]", "+[]").as_bytes()));
    assert_eq!(results(&project, &["--jobs", "2", "--coverage", "out.json"]).0, 0);
    let report: Value = serde_json::from_slice(&std::fs::read(project.0.path().join("out.json")).unwrap()).unwrap();
    let mut clauses = report["clauses"].as_array().unwrap().iter();
    assert_eq!(clauses.find(|it| it["operation"] == "OrdinaryToPrimitive").unwrap()["count"], 5);
    project.run(&["test262", ".", "--coverage", "no/such/folder.json"]).fails(2, "cannot write");
}
