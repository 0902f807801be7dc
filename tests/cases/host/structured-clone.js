function attempt(work) {
  try { console.log(work()); } catch (error) { console.log(error.name, error instanceof DOMException); }
}
class Point { x = 1; #hidden; get y() { return 2; } }
const sparse = Object.assign([1, , 3], { extra: true });
const pattern = Object.assign(/a/gi, { lastIndex: 2 });
for (const value of [
  undefined, -0, 1n, Object(1), Object("ab"), Object(false), Object(2n), new Date(5), sparse, new Point(),
  { get late() { return 1; }, [Symbol()]: 2, ["__proto__"]: 3 }, Object.create(null), Object.prototype,
  { get first() { delete this.second; }, second: 2 }, new Map([[{}, new Set([[], NaN])]]), new Float32Array([1.5]),
  () => {}, Symbol(), Object(Symbol()), new WeakMap(), new WeakRef({}), Promise.resolve(), new Proxy({}, {}),
  [].values(), new URL("a:b"), { deep: [class {}] },
]) attempt(() => structuredClone(value));
attempt(() => structuredClone());
console.log(structuredClone(pattern), structuredClone(pattern).lastIndex);

const ring = new Map();
ring.set(ring, new Set([ring]));
const ringCopy = structuredClone(ring);
console.log(ringCopy !== ring, ringCopy.get(ringCopy).has(ringCopy));

for (const error of [new RangeError("r", { cause: [1] }), new AggregateError([], "a"), new DOMException("d", "AbortError")]) {
  const copy = structuredClone(Object.assign(error, { extra: 1 }));
  console.log(copy.constructor.name, copy.name, copy.message, copy.cause, copy.extra, copy.stack === error.stack);
}

const buffer = new ArrayBuffer(4, { maxByteLength: 8 });
const [bytes, view] = structuredClone([new Uint8Array(buffer).fill(7), new DataView(buffer, 1, 2)]);
bytes.buffer.resize(6);
console.log(bytes, view.buffer === bytes.buffer, view.byteOffset, view.byteLength, buffer.byteLength);

const shared = new Uint8Array(new SharedArrayBuffer(1));
structuredClone(shared)[0] = 9;
console.log(shared[0]);

const cargo = new Uint8Array([1, 2, 3]);
attempt(() => structuredClone([cargo, Symbol()], { transfer: [cargo.buffer] }));
for (const transfer of [[cargo.buffer, cargo.buffer], [cargo], [shared.buffer], [1], 1]) {
  attempt(() => structuredClone(0, { transfer }));
}
console.log(structuredClone(cargo.subarray(1), { transfer: new Set([cargo.buffer]) }), cargo.buffer.detached);
attempt(() => structuredClone(cargo));
attempt(() => structuredClone(0, { transfer: [cargo.buffer] }));

let deep = [];
for (let level = 0; level < 30000; level++) deep = [deep];
attempt(() => structuredClone(deep));
