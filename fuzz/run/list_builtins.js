// Gives a line for each built-in function: a receiver that suits it, a tab, and an expression for the function.
const samples = {
  Array: "[3, , 1]", ArrayBuffer: "b", BigInt: "-12n", Boolean: "true", DataView: "new DataView(b, 1)",
  Date: "new Date(0)", DisposableStack: "new DisposableStack()", AsyncDisposableStack: "new AsyncDisposableStack()",
  Error: "new Error()", FinalizationRegistry: "new FinalizationRegistry(log)", Function: "log",
  Iterator: "[1, 2].values()", Map: "new Map([[1, 2], [a, 3]])", Number: "1.5", Promise: "Promise.resolve(1)",
  RegExp: "/(?<x>a)|-/g", Set: "new Set([1, 2, a])", SharedArrayBuffer: "new SharedArrayBuffer(8, { maxByteLength: 32 })",
  String: "'a-b-\\ud83d'", Symbol: "Symbol()", Uint8Array: "c", WeakMap: "new WeakMap([[log, 1]])",
  WeakSet: "new WeakSet()", EventTarget: "new EventTarget()", Event: "new Event('a')", Object: "a",
};
const lines = [];
function list(holder, receiver) {
  const object = (0, eval)(holder);
  for (const key of Reflect.ownKeys(object)) {
    const name = typeof key === "symbol" ? key.description : JSON.stringify(key);
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key);
    if (typeof value === "function" && key !== "constructor") lines.push(`${receiver}\t${holder}[${name}]`);
    if (get) lines.push(`${receiver}\tObject.getOwnPropertyDescriptor(${holder}, ${name}).get`);
    if (set) lines.push(`${receiver}\tObject.getOwnPropertyDescriptor(${holder}, ${name}).set`);
  }
}
// When a WeakRef lets go is up to the collector.
const skipped = ["WeakRef", "globalThis", "window", "self", "list", "a", "b", "c", "may", "log"];
for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => !skipped.includes(name))) {
  const value = globalThis[name];
  if (typeof value === "function") lines.push(`\t${name}`);
  if (Object(value) === value) list(name, name);
  if (name in samples) list(`${name}.prototype`, samples[name]);
}
list("Int8Array.__proto__", "Float32Array");
list("Int8Array.prototype.__proto__", "c");
for (const sample of ["(function* () { try { yield a; } finally { yield; } })()", "(async function* () { yield a; })()"]) {
  list(`${sample}.__proto__.__proto__`, sample);
}
for (const sample of ["a.values()", "[1].values().map(log)", "'a'.matchAll(/a/g)", "Iterator.from({})"]) {
  list(`${sample}.__proto__`, sample);
}
lines.join("\n");
