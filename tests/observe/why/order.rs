//! Explanations of when a line of output came.

use ref262::observe::Op;

use super::{assert_each_says, only, question};
use crate::parse;

#[test]
fn the_ticks_of_an_await_are_counted() {
    // Each count is checked against a chain of reactions that runs beside it, one link in each tick.
    for (awaited, ticks) in [
        ("1", 1),
        ("Promise.resolve()", 1),
        ("{ then(resolve) { resolve(); } }", 2),
        ("(async () => Promise.resolve())()", 3),
        ("(async () => await Promise.resolve())()", 2),
        ("Promise.resolve().then(() => Promise.resolve())", 4),
        ("Promise.all([1, 2])", 2),
    ] {
        let clock = "let n = 0; (function tick() { if (n < 9) queueMicrotask(() => { n++; tick(); }); })();";
        let explanation = only(&format!("{clock} (async () => {{ await {awaited}; console.log(n); }})();"), "output 1");
        assert_eq!((explanation.ticks, explanation.name), (Some(ticks), ticks.to_string()), "{awaited}");
    }
}

#[test]
fn the_causes_of_a_line_lead_back_to_the_script() {
    let text = "const p = new Promise((resolve) =>\n  setTimeout(() =>\n    resolve(1)));\np.then((it) =>\n  console.log(it));";
    let causes: Vec<_> = only(text, "output 1").causes.iter().map(|cause| (cause.op, cause.line.unwrap())).collect();
    let (enqueued, settled, registered) = ((Op::EnqueueJob, 3), (Op::Enter, 3), (Op::Enter, 4));
    let timer = [(Op::RunJob, 2), (Op::EnqueueJob, 2)];
    let chain = [(Op::Output, 5), (Op::RunJob, 4), enqueued, settled, timer[0], registered, timer[1]];
    assert!(
        chain.iter().try_fold(causes.iter(), |mut rest, link| rest.any(|it| it == link).then_some(rest)).is_some(),
        "{causes:?}"
    );
}

#[test]
fn a_job_is_compared_with_the_one_that_printed_before_it() {
    assert_each_says(&[
        (
            "setTimeout(console.log, 9, 'a');\nsetTimeout(console.log, 5, 'b');",
            "output 2",
            "although its job was enqueued later … due at 5 ms … at 9 ms",
        ),
        (
            "setTimeout(console.log, 0, 'a');\nqueueMicrotask(() => console.log('b'));",
            "output 2",
            "no task starts while a microtask is waiting",
        ),
        (
            "setTimeout(() => {}, 5000);\nsetTimeout(() => queueMicrotask(() => console.log('a')), 10);",
            "output 1",
            "went ahead of job 1 … not due until 5000 ms, and the clock was at 10 ms",
        ),
        (
            "queueMicrotask(() => console.log('a'));\nprocess.nextTick(console.log, 'b');",
            "output 1",
            "went ahead of job 1 … emptied before",
        ),
        ("console.log('a\\nb');", "output 2", "\"b\" was printed synchronously"),
    ]);
    let missed = question("output 3").about(&parse("console.log('a\\nb');")).unwrap_err();
    assert_eq!(missed.to_string(), "there is no line 3 of output: the program prints 2 lines");
}
