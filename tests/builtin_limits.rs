//! Time zones, waiting, and sizes that no program should get away with.
#![cfg(feature = "cli")]

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;

/// New York's present rules, spelled out so that no time zone database is needed.
const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";

fn run(options: &[&str], program: &str) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("program.js");
    std::fs::write(&file, program).unwrap();
    cargo_bin_cmd!("ref262").env("TZ", NEW_YORK).arg("run").args(options).arg(file).assert()
}

fn assert_prints(program: &str, expected: &str) {
    run(&["--test262", "--timeout=30"], program).success().stdout(format!("{expected}\n"));
}

fn assert_halts(option: &str, program: &str, limit: &str) {
    let result = run(&[option], &format!("try {{ {program} }} catch {{ console.log('caught') }}")).failure().stdout("");
    let message = String::from_utf8_lossy(&result.get_output().stderr);
    assert!(message.contains(limit), "{program}: {message}");
}

#[test]
fn a_skipped_or_repeated_local_time_takes_the_earlier_offset() {
    assert_prints(
        "console.log(new Date(2026, 2, 8, 2, 30), new Date(2026, 10, 1, 1, 30))",
        "2026-03-08T07:30:00.000Z 2026-11-01T05:30:00.000Z",
    );
}

#[test]
fn daylight_saving_goes_on_to_the_end_of_time() {
    assert_prints(
        "print(new Date(270000, 6, 1).getTimezoneOffset(), new Date(270000, 0, 1).getTimezoneOffset())",
        "240 300",
    );
}

#[test]
fn a_date_is_written_in_local_time() {
    assert_prints(
        "const date = new Date('2026-07-04T04:05:06Z'); print(date, '|', date.toLocaleString())",
        "Sat Jul 04 2026 00:05:06 GMT-0400 (EDT) | 7/4/2026, 12:05:06 AM",
    );
}

#[test]
fn a_date_of_any_year_is_read_back_from_its_text() {
    assert_prints(
        "const wrong = [];
        for (let time = -8.64e15; time <= 8.64e15; time += Math.abs(time) < 1e14 ? 30000001000 : 9000000001000) {
            const date = new Date(time);
            wrong.push(...[date.toString(), date.toUTCString(), date.toISOString()].filter(text => Date.parse(text) !== time));
        }
        console.log(wrong.slice(0, 3))",
        "[]",
    );
}

#[test]
fn a_size_past_the_limit_is_a_range_error() {
    for program in
        ["'ab'.repeat(2 ** 40)", "''.padEnd(2 ** 40)", "new Float64Array(2 ** 40)", "BigInt.asUintN(2 ** 40, -1n)"]
    {
        assert_prints(&format!("try {{ {program} }} catch (error) {{ print(error.name) }}"), "RangeError");
    }
}

#[test]
fn buffers_and_strings_count_as_heap() {
    for program in [
        "new ArrayBuffer(2 ** 30)",
        "new ArrayBuffer(0, { maxByteLength: 2 ** 30 }).resize(2 ** 30)",
        "for (const all = []; ; ) all.push(new SharedArrayBuffer(2 ** 20))",
        "'x'.repeat(2 ** 28)",
        "'x'.repeat(20000).replaceAll('x', '$`')",
    ] {
        assert_halts("--max-memory=32", program, "memory");
    }
}

#[test]
fn matching_and_waiting_burn_fuel() {
    for program in
        [r"/(a*)*\1b/.test('a'.repeat(60) + 'cb')", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)"]
    {
        assert_halts("--max-steps=300000", program, "step");
    }
}

#[test]
fn a_notified_wait_leaves_no_timer_behind() {
    assert_prints(
        "const cell = new Int32Array(new SharedArrayBuffer(4));
        Atomics.waitAsync(cell, 0, 0, 1e9).value.then(print);
        Atomics.notify(cell, 0);
        Atomics.waitAsync(cell, 0, 0).value.then(print);",
        "ok",
    );
}

#[test]
fn agents_lose_no_atomic_update_and_can_wake_the_main_one() {
    assert_prints(
        "for (let count = 0; count < 3; count++) $262.agent.start(`$262.agent.receiveBroadcast(buffer => {
            const cells = new Int32Array(buffer);
            for (let turn = 0; turn < 5000; turn++) Atomics.add(cells, 0, 1);
            if (Atomics.add(cells, 1, 1) === 2) Atomics.notify(cells, 2);
        })`);
        const cells = new Int32Array(new SharedArrayBuffer(12));
        Atomics.waitAsync(cells, 2, 0).value.then(result => print(result, cells[0]));
        $262.agent.broadcast(cells.buffer, 0);",
        "ok 15000",
    );
}

#[test]
fn a_busy_agent_ends_with_the_main_one() {
    assert_prints("$262.agent.start('for (;;);'); print('done')", "done");
}
