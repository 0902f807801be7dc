//! Atomics, and the agents of `$262.agent`.

use crate::assert_prints;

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

#[test]
fn agents_together_get_no_more_memory_than_the_main_one() {
    assert_prints(
        "$262.agent.start('new ArrayBuffer(20 << 20); $262.agent.report(1)');
        try { while ($262.agent.getReport() === null) $262.agent.sleep(1); } catch (error) { print(/memory/.test(error)); }",
        "true",
    );
}
