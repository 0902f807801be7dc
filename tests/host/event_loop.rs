use std::cell::RefCell;
use std::rc::Rc;

use ref262::host::HostKind;
use ref262::observe::{Control, Detail, Event, Op};
use ref262::{Agent, Error, Parsed, Source};

use crate::{printed_by, recording};

#[test]
fn a_delay_counts_from_the_call_that_sets_it() {
    let script = "setTimeout(() => console.log(20), 20);
        setTimeout(() => { while (performance.now() < 500); setTimeout(() => console.log(15), 5) }, 10)";
    assert_eq!(printed_by(script), ["20", "15"]);
}

fn printed_in(host: HostKind, script: &str) -> (Vec<String>, i32) {
    let (mut agent, lines) = recording(Agent::builder().host(host));
    agent.start_program(Parsed::for_host(Source::new("a.js", script), host).unwrap()).unwrap();
    agent.run_until_exit().unwrap();
    (lines.take(), agent.exit_code())
}

#[test]
fn a_short_pause_does_not_reorder_timers() {
    let script =
        "setTimeout(console.log, 3, 'late'); Date.now(); Date.now(); Date.now(); setTimeout(console.log, 1, 'early')";
    for host in [HostKind::Node, HostKind::Browser, HostKind::Mixed] {
        assert_eq!(printed_in(host, script).0, ["early", "late"], "{host}");
    }
}

#[test]
fn an_interval_that_takes_time_keeps_the_rhythm_of_its_host() {
    let script = "const times = [], id = setInterval(() => {
            const start = performance.now();
            if (times.push(start) === 4) clearInterval(id), console.log(times.join());
            while (performance.now() < start + (times.length === 1 ? 130 : 30));
        }, 100)";
    assert_eq!(printed_in(HostKind::Browser, script).0, ["100,231,300,400"]);
    assert_eq!(printed_in(HostKind::Node, script).0, ["100,231,331,431"]);
}

#[test]
fn a_browser_clamps_the_seventh_nested_timer() {
    let script =
        "let n = 0; (function next() { if (n++ < 8) setTimeout(next); else console.log(performance.now()) })()";
    assert_eq!(printed_in(HostKind::Browser, script).0, ["8"]);
}

#[test]
fn a_browser_gives_a_long_timer_leeway_and_paints_a_loading_page() {
    let block = "const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); }, log = console.log;";
    let leeway = format!("{block} setTimeout(log, 50, 'long'); block(30); setTimeout(log, 25, 'short')");
    assert_eq!(printed_in(HostKind::Browser, &leeway).0, ["short", "long"]);
    let paint = "clearTimeout(setTimeout(log)); setTimeout(log, 0, 'before'); block(40); setTimeout(log, 0, 'after'); postMessage('posted');
        onmessage = (event) => log(event.data); requestAnimationFrame(() => log('frame'))";
    assert_eq!(printed_in(HostKind::Browser, &format!("{block} {paint}")).0, ["before", "frame", "after", "posted"]);
}

#[test]
fn an_idle_browser_paints_at_once_and_then_at_each_refresh() {
    let script = "let n = 0; const frame = (time) => { console.log(time); if (++n < 3) requestAnimationFrame(frame) };
        setTimeout(() => { setTimeout(console.log, 1, 'timer'); requestAnimationFrame(frame) }, 20)";
    assert_eq!(printed_in(HostKind::Browser, script).0, ["20.5", "timer", "32", "48"]);
}

#[test]
fn endless_immediates_and_messages_let_a_timer_run() {
    let immediates = "let go = true; (function next() { if (go) setImmediate(next) })();";
    let messages = "let go = true; const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => go && port2.postMessage(0); port2.postMessage(0);";
    for (host, spin) in [(HostKind::Node, immediates), (HostKind::Node, messages), (HostKind::Browser, messages)] {
        let script = format!("{spin} setTimeout(() => {{ go = false; console.log('ran') }}, 5)");
        assert_eq!(printed_in(host, &script).0, ["ran"], "{host}");
    }
}

#[test]
fn a_browser_reports_an_error_and_goes_on() {
    let (lines, status) = printed_in(HostKind::Browser, "setTimeout(console.log, 0, 'on'); Promise.reject(2); throw 1");
    assert!(lines[0].ends_with("Uncaught 1") && lines[2].ends_with("Uncaught (in promise) 2"), "{lines:?}");
    assert_eq!((&*lines[1], status), ("on", 1));
    assert_eq!(printed_in(HostKind::Browser, "onerror = () => true; throw 1"), (vec![], 0));
}

#[test]
fn in_mixed_a_rejection_ends_the_run_unless_its_event_is_cancelled() {
    let cancelled = "onunhandledrejection = (event) => event.preventDefault(); Promise.reject(1)";
    assert_eq!(printed_in(HostKind::Mixed, cancelled), (vec![], 0));
    let mut agent = Agent::new();
    agent.evaluate_script("a.js", "onunhandledrejection = () => {}; Promise.reject(1)").unwrap();
    assert!(matches!(agent.run_event_loop(), Err(Error::UnhandledRejection(_))));
}

#[test]
fn nothing_runs_after_exit_but_its_listeners() {
    let script = "process.on('exit', console.log); setTimeout(console.log, 0, 'timer'); queueMicrotask(console.log);
        try { process.exit(4) } finally { console.log('finally') }";
    assert_eq!(printed_in(HostKind::Node, script), (vec!["4".to_owned()], 4));
}

#[test]
fn each_job_says_why_it_was_next() {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let notes = seen.clone();
    let observer = move |event: &Event<'_>, agent: &Agent| {
        if let Detail::Job { queue, turn: Some(turn), .. } = event.detail {
            notes.borrow_mut().push(format!("{queue} {}: {}", turn.phase.unwrap_or("-"), turn.why));
        }
        if event.op == Op::Output {
            let state = ref262::State::capture(agent, ref262::observe::Extent::Program).unwrap();
            notes.borrow_mut().push(format!("{:?} {}", state.loop_phase, state.queues.immediate.len()));
        }
        Control::Continue
    };
    let (mut agent, _) = recording(Agent::builder().host(HostKind::Node).observer(observer));
    let script = "const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };
        setTimeout(Object, 10); setTimeout(console.log, 15); block(12); setTimeout(Object, 10); block(30);
        setImmediate(() => queueMicrotask(() => { process.nextTick(Object); queueMicrotask(Object) }))";
    agent.evaluate_script("a.js", script).unwrap();
    agent.run_event_loop().unwrap();
    let expected = [
        "task timers: the timer that was due first",
        "task timers: the next timer that is due in the list for this delay",
        "task timers: the timer that was due first",
        "Some(\"timers\") 1",
        "immediate check: the oldest immediate",
        "microtask check: the oldest microtask",
        "microtask check: the oldest microtask, for ticks wait until none is left",
        "nextTick check: the oldest tick",
    ];
    assert_eq!(seen.take(), expected);
}

#[test]
fn a_chain_of_zero_delays_lets_later_timers_run() {
    let script = "const id = setInterval(() => {}, 0); setTimeout(() => { clearInterval(id); console.log('ran') }, 50)";
    assert_eq!(printed_by(script), ["ran"]);
}

#[test]
fn frames_come_every_16_ms_and_share_a_time() {
    let script = "const log = console.log; cancelAnimationFrame(requestAnimationFrame(log));
        setTimeout(log, 16, 'older timer');
        requestAnimationFrame((time) => { log(time); performance.now(); requestAnimationFrame(log) });
        clearTimeout(requestAnimationFrame(log));";
    assert_eq!(printed_by(script), ["older timer", "16", "16", "32"]);
}

#[test]
fn the_virtual_clock_jumps_to_a_timer() {
    assert_eq!(
        printed_by("console.time(); setTimeout(console.timeEnd, 3_599_999)"),
        ["default: 1:00:00.000 (h:mm:ss.mmm)"]
    );
}

#[test]
fn a_rejection_must_be_handled_before_the_microtask_queue_is_empty() {
    assert_eq!(printed_by("const p = Promise.reject(1); queueMicrotask(() => p.catch(console.log))"), ["1"]);
    let late = Agent::new().evaluate_script("a.js", "const p = Promise.reject(1); setTimeout(() => p.catch(Object))");
    assert!(matches!(late, Err(Error::UnhandledRejection(_))));
}

#[test]
fn the_loop_can_go_on_after_an_exception() {
    let (mut agent, lines) = recording(Agent::builder());
    agent.evaluate_script("a.js", "setTimeout(() => { throw 1 }); setTimeout(console.log, 1, 'next')").unwrap();
    assert_eq!(agent.run_event_loop().unwrap_err().to_string(), "Uncaught 1");
    agent.run_event_loop().unwrap();
    assert_eq!(lines.take(), ["next"]);
}

#[test]
fn what_a_listener_throws_skips_the_dispatcher_and_is_uncaught() {
    let (mut agent, lines) = recording(Agent::builder());
    let script = "const target = new EventTarget();
        target.addEventListener('a', () => { throw 1 });
        target.addEventListener('a', () => console.log('second'));
        target.addEventListener('a', () => console.log('capturing'), true);
        console.log(target.dispatchEvent(new Event('a')))";
    assert_eq!(agent.evaluate_script("a.js", script).unwrap_err().to_string(), "Uncaught 1");
    assert_eq!(lines.take(), ["capturing", "second", "true"]);
}

#[test]
fn an_observer_sees_jobs_join_and_leave_their_queues() {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let notes = seen.clone();
    let observer = move |event: &Event<'_>, agent: &Agent| {
        let queues = ref262::State::capture(agent, ref262::observe::Extent::Program).unwrap().queues;
        let jobs = [queues.next_tick, queues.microtask, queues.animation_frame, queues.task];
        let waiting: Vec<_> = jobs.iter().flatten().map(|job| job.due).collect();
        match event.detail {
            Detail::Job { queue, job, .. } => {
                notes.borrow_mut().push(format!("{:?} {queue} {} {waiting:?}", event.op, job.kind()))
            }
            Detail::Output(text) if event.op == Op::Output => notes.borrow_mut().push(text.to_owned()),
            _ => {}
        }
        Control::Continue
    };
    let (mut agent, _) = recording(Agent::builder().observer(observer));
    agent.evaluate_script("a.js", "setTimeout(console.log, 7, 'hi'); queueMicrotask(Object)").unwrap();
    agent.run_event_loop().unwrap();
    let expected = [
        "EnqueueJob task setTimeout [Some(7)]",
        "EnqueueJob microtask queueMicrotask [None, Some(7)]",
        "RunJob microtask queueMicrotask [Some(7)]",
        "RunJob task setTimeout []",
        "hi",
    ];
    assert_eq!(seen.take(), expected);
}
