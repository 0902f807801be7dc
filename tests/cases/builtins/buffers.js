console.log(new Uint8Array(0), Float32Array.of(0.5, -0), BigInt64Array.of(-1n), new (class Pixels extends Uint8Array {})(2));
console.log(Int16Array.from({ length: 120 }, (_, index) => index * index));
console.log(Object.assign(new Uint8Array(2), { note: "x" }), { a: { b: { c: new Uint8Array(1) } } });
console.log(new ArrayBuffer(3), new SharedArrayBuffer(0), new DataView(new ArrayBuffer(4), 1));
console.log(new ArrayBuffer(102));
const moved = new ArrayBuffer(8, { maxByteLength: 16 });
const view = new Uint16Array(moved, 2);
moved.resize(13);
console.log(view.length, moved.transfer(15).byteLength, view, moved);

for (const Type of [Float16Array, Float32Array, Float64Array]) {
  console.log(Type.of(NaN, 0, -Infinity, -0, -NaN, 1, -1, Infinity).sort());
}
console.log(Int8Array.of(1, -128, 127, -1).sort(), BigUint64Array.of(2n ** 63n, 1n).sort());
const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
new Uint16Array(bytes.buffer).set(bytes.subarray(0, 4));
console.log(bytes.toHex(), bytes.toBase64(), Uint8Array.fromBase64(" AQ ID\nBA = = "));
