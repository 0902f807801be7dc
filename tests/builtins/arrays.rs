use crate::{RANDOM, check, check_optimized};

/// A proxy takes every step of the specification, so it is the oracle for the short cuts.
#[test]
fn dense_sparse_and_locked_arrays_behave_as_their_proxies_do() {
    let script = "
        const small = () => random(24) - 6, items = () => Array.from({ length: random(4) }, () => random(9));
        const calls = {
            push: items, unshift: items, pop: items, shift: items, reverse: items, toReversed: items, flat: () => [],
            sort: () => [], toSorted: () => [(a, b) => b - a], join: () => ['-'], concat: () => [items(), 1, [, 2]],
            splice: () => [small(), small(), ...items()], toSpliced: () => [small(), small(), ...items()],
            slice: () => [small(), small()], fill: () => [7, small(), small()], with: () => [small(), 7],
            copyWithin: () => [small(), small(), small()], includes: () => [[undefined, 3][random(2)], small()],
            indexOf: () => [random(9), small()], lastIndexOf: () => [random(9), small()],
            map: () => [(x, i, a) => (a[i + 3] = i, x)], filter: () => [(x, i, a) => delete a[i + 1]],
            reduceRight: () => [(sum, x, i) => sum + x * i, 0],
        };
        function build(length, values, style) {
            const array = [];
            array.length = length;
            for (const [index, value] of values) array[index] = value;
            if (style === 0) Object.preventExtensions(array);
            if (style === 1) Object.defineProperty(array, 'length', { writable: false });
            if (style === 2) Object.setPrototypeOf(array, Object.assign([], { 2: 'inherited' }));
            if (style === 3 || style === 4) Object.defineProperty(array, 1, {
                value: 0, writable: true, enumerable: false, configurable: style === 3 });
            return array;
        }
        const show = x => Array.isArray(x) ? x.length + Reflect.ownKeys(x).map(key => key + x[key]).join() : String(x);
        function outcome(array, name, args) {
            try { return show(array[name](...args)) + ' ' + show(array); } catch (e) { return e.name + show(array); }
        }
        const names = Object.keys(calls), failures = [];
        for (let round = 0; round < 2000; round++) {
            const length = random(14), gaps = random(4), style = random(10), values = [];
            for (let index = 0; index < length; index++) if (random(3) >= gaps) values.push([index, random(9)]);
            const name = names[random(names.length)], args = calls[name]();
            const direct = outcome(build(length, values, style), name, args);
            const literal = outcome(new Proxy(build(length, values, style), {}), name, args);
            if (direct !== literal) failures.push(`${name}(${args}): ${direct} / ${literal}`);
        }
        failures.slice(0, 3).join('\\n')";
    check(&[RANDOM, script], "");
}

#[test]
fn a_sparse_array_costs_what_it_holds() {
    let setup = "var a = []; a[5] = 'x'; a[4e9] = 'y';";
    for (script, expected) in [
        ("a.indexOf('y') + ' ' + a.lastIndexOf('x') + ' ' + a.includes('z')", "4000000000 5 false"),
        ("Object.keys(a.map(x => x))", "5,4000000000"),
        ("a.filter(x => true) + a.reduceRight((x, y) => x + y) + a.join('') + a.flat()", "x,yyxxyx,y"),
        ("Object.keys(a.slice(1).concat(1))", "4,3999999999,4000000000"),
        ("Object.keys(a.reverse())", "0,3999999995"),
        ("Object.keys(a.sort())", "0,1"),
        ("a.shift(); a.unshift(1, 2); a.splice(3, 1); Object.keys(a)", "0,1,5,4000000000"),
    ] {
        check_optimized(1000, &[setup, script], expected);
    }
}

#[test]
fn both_ends_of_an_array_change_in_constant_time() {
    let script = "var a = [];
        for (let i = 0; i < 5000; i++) { a.unshift(i); a.push(i); }
        for (let i = 0; i < 4999; i++) { a.shift(); a.splice(-1, 1); }
        a";
    check_optimized(200_000, &[script], "0,0");
}

#[test]
fn an_inconsistent_comparator_loses_no_element() {
    let script = "var a = Array.from({ length: 500 }, (_, i) => i);
        a.sort(() => random(3) - 1).sort((x, y) => x - y).every((x, i) => x === i) && a.length";
    check(&[RANDOM, script], "500");
}

#[test]
fn a_comparator_that_throws_leaves_the_array_as_it_was() {
    check(
        &["var a = [3, 2, 1], n = 0; try { a.sort((x, y) => { if (n++) throw 0; return x - y; }); } catch {} a"],
        "3,2,1",
    );
}

#[test]
fn a_replaced_next_method_is_called() {
    let script = "Object.getPrototypeOf([].values()).next = () => ({ done: true }); new Set([1, 2]).size";
    check(&[script], "0");
}

#[test]
fn holes_at_the_end_do_not_slow_down_the_front() {
    let script = "var a = Array(1e6);
        for (let i = 0; i < 5000; i++) a[i] = i;
        for (let i = 0; i < 4999; i++) { a.unshift(i); a.splice(0, 1); a.shift(); }
        [a[0], a.length]";
    check_optimized(200_000, &[script], "4999,995001");
}
