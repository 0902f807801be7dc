// options: --host node
const load = process.getBuiltinModule;
function show(...attempts) {
  for (const attempt of attempts) {
    try {
      console.log(attempt());
    } catch (error) {
      console.log(error.name, error.code, JSON.stringify(error.message));
    }
  }
}

const assert = load("assert"), boom = () => { throw new Error("x"); }, count = (length) => Array.from({ length }, (_, index) => index);
const cycle = () => { const it = { list: [] }; it.list.push(it); return it; };
const passes = (check, actual, expected) => { try { check(actual, expected); return "y"; } catch { return "n"; } };
for (const [actual, expected] of [
  [1, "1"], [NaN, NaN], [0, -0], [[1, , 3], [1, undefined, 3]], [{ a: 1, b: 2 }, { a: 1 }], [[1, 2, 3], [1, 3]], [[], {}], [cycle(), cycle()],
  [Object.create(null), {}], [new Date(1), new Date(2)], [/a/g, /a/g], [Object(1), Object(2)], [new Error("a"), new Error("b")],
  [new Set([{}, [1], 2]), new Set([2, [1], {}])], [new Set([1]), new Set(["1"])], [new Map([[{}, 1], [{}, 2]]), new Map([[{}, 2], [{}, 1]])],
  [Buffer.from("a"), new Uint8Array([97])], [new Float64Array([0]), new Float64Array([-0])], [new WeakMap(), new WeakMap()],
  [{ [Symbol.iterator]: 1 }, {}], [new URL("a:b"), new URL("a:c")], [new Proxy([1], {}), [1]], [new ArrayBuffer(1), new ArrayBuffer(2)],
]) {
  console.log(...[assert.deepEqual, assert.deepStrictEqual, assert.partialDeepStrictEqual].map((check) => passes(check, actual, expected)));
}
show(
  () => assert.strictEqual(1, 2), () => assert.strictEqual("aaaaaaaaaa", "aaaaaaaaab"), () => assert.strictEqual({}, {}),
  () => assert.strictEqual({ a: 1 }, { a: 2 }), () => assert.strictEqual(1, 2, "my %s", "x"), () => assert.strict.equal(1, "1"),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3, 4] }), () => assert.deepStrictEqual(count(11), count(12)),
  () => assert.deepStrictEqual([5, ...count(12)], count(12)), () => assert.deepStrictEqual({ a: 1 }, null), () => assert.deepStrictEqual([], {}),
  () => assert.deepEqual({ a: 1 }, { a: 2 }), () => assert.notDeepEqual({ a: 1 }, { a: "1" }), () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.notStrictEqual(1, 1), () => assert.equal(1, 2), () => assert.equal(1, 2, new RangeError("own")), () => assert.strictEqual(1),
  () => assert(count(1) === ")"),
  () => assert.ok(0),
  () => assert.ok(0, "own"), () => assert.ok(), () => assert.fail(), () => assert.fail("own"), () => assert.ifError(new Error("x")),
  () => assert.match("a", /b/), () => assert.match(1, /b/), () => assert.doesNotMatch("a", /a/), () => assert.throws(() => {}, TypeError, "own"),
  () => assert.throws(boom, TypeError), () => assert.throws(boom, /y/), () => assert.throws(boom, { message: "y" }), () => assert.throws(boom, () => false),
  () => assert.throws(boom, { name: "Error", message: /x/ }), () => assert.throws(boom, "x"), () => assert.doesNotThrow(boom), () => assert.doesNotThrow(boom, TypeError),
  () => { const error = new assert.AssertionError({ actual: 1, expected: 2, operator: "<" }); return [String(error), { ...error }, error instanceof Error]; },
);
const report = (error) => console.log(error?.message);
assert.rejects(async () => boom(), /x/).then(report);
assert.rejects(Promise.resolve()).catch(report);
assert.doesNotReject(async () => boom()).catch(report);
assert.rejects(() => 1).catch(report);
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3)).then(() => console.log(4));
