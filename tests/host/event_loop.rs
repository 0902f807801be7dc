use std::cell::RefCell;
use std::rc::Rc;

use ref262::observe::{Control, Detail, Event, Op};
use ref262::{Agent, Error};

use crate::{printed_by, recording};

#[test]
fn delays_count_from_when_the_current_task_was_due() {
    let script = "setTimeout(() => console.log(20), 20);
        setTimeout(() => { while (performance.now() < 500); setTimeout(() => console.log(15), 5) }, 10)";
    assert_eq!(printed_by(script), ["15", "20"]);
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
    assert_eq!(printed_by(script), ["older timer", "16", "16", "33"]);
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
        let waiting: Vec<_> = jobs.iter().flatten().map(|job| job.due.map(|due| due as u64)).collect();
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
