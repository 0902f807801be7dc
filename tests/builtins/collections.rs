use crate::{RANDOM, check, check_within, memory};

/// The model is the specification's list, from which nothing is ever removed.
#[test]
fn iterators_survive_deletion_compaction_and_clearing() {
    let script = "
        const map = new Map, list = [], cursors = [];
        let mismatches = 0, yielded = 0;
        for (let round = 0; round < 6000; round++) {
            const key = random(40), action = random(400);
            if (action === 0) { map.clear(); list.fill(null); }
            else if (action < 140) { if (!list.includes(key)) list.push(key); map.set(key, round); }
            else if (action < 320) { if (map.delete(key)) list[list.indexOf(key)] = null; }
            else {
                const slot = random(8), cursor = cursors[slot] ??= { iterator: map.keys(), index: 0 };
                while (list[cursor.index] === null) cursor.index++;
                const { value, done } = cursor.iterator.next();
                if (value !== list[cursor.index++]) mismatches++;
                if (done) cursors[slot] = null; else yielded++;
            }
        }
        [mismatches, yielded > 500]";
    check(&[RANDOM, script], "0,true");
}

#[test]
fn equal_keys_are_one_key_however_they_were_computed() {
    let script = "new Set([1, 0.5 + 0.5, 0, -0, NaN, 0 / 0, 2 ** 53, 2 ** 52 * 2, 10n, 5n * 2n,
        'ab', ['a', 'b'].join('')]).size";
    check(&[script], "6");
}

#[test]
fn a_map_used_as_a_queue_stays_small() {
    let script = "const map = new Map;
        for (let i = 0; i < 60000; i++) { map.set(i, i); if (map.size > 9) map.delete(map.keys().next().value); }
        map.size";
    check_within(&memory(1), &[script], "9");
}
