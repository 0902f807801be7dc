// What the forms of `features.rs` use. None of it iterates, since programs replace the iterators.

// Prints a value whole: holes, keys, class and message.
const show = value => (console.log([value]), value);
// Says that the program got to a feature.
const hit = feature => console.log("reached " + feature);

// Prints once in each of the next jobs, so that a step that comes a job early or late shows.
const tick = (left = 6) => left && Promise.resolve().then(() => (console.log("tick"), tick(left - 1)));
const thenable = (value, fails) => ({ then: (resolve, reject) => (hit("a thenable"), fails ? reject(value) : resolve(value)) });

// It stays configurable even if a program declares it with `var`.
globalThis.g = 0;

class Parent {
  x = 1;
  constructor(y) { this.y = y; }
  m(value) { return log(value); }
  static m() { return 2; }
}
class Stack extends Array {}

const { defineProperty: define, getPrototypeOf: protoOf, setPrototypeOf: inherit } = Object;
const loud = { get: () => (log("get"), 7), set: value => log(value), configurable: true };

// A new list each time, and a short one, so that the methods end.
const lists = {
  "a dense array": () => [3, 1, 2],
  "doubles": () => [0.5, NaN, -0, undefined, "1"],
  "an empty array": () => [],
  "holes": () => [3, , 1, , ],
  "a frozen array": () => Object.freeze([3, 1, 2]),
  "a sealed array": () => Object.seal([3, , 2]),
  "a closed array": () => Object.preventExtensions([3, 1, , 2]),
  "a read-only length": () => define([3, 1, 2], "length", { writable: false }),
  "an accessor element": () => define([3, 1, 2], 1, loud),
  "an inherited element": () => inherit([3, , 1], inherit({ 1: 8, 3: 9 }, Array.prototype)),
  "an inherited setter": () => inherit([3, , 1], define(define(inherit({}, Array.prototype), 1, loud), 3, loud)),
  "a subclass": () => Stack.of(3, 1, 2),
  "an array-like": () => inherit({ 0: 3, 2: 1, length: 3 }, Array.prototype),
};
const kinds = Object.keys(lists);
const list = index => (hit(kinds[index % kinds.length]), lists[kinds[index % kinds.length]]());

const typed = index => {
  const Type = [Int8Array, Uint8ClampedArray, Uint32Array, Float32Array, Float64Array, BigInt64Array][index % 6];
  const buffer = new ArrayBuffer(24, { maxByteLength: 32 });
  return index % 4 ? new Type(buffer) : new Type(buffer, 8, 2);
};

// An argument that acts while it is converted.
const meddler = act => ({ valueOf: () => (act(), 1) });

// Replaces a method or a getter by one that prints and then does the same.
function spy(feature, object, key) {
  const old = Object.getOwnPropertyDescriptor(object, key), part = old.get ? "get" : "value";
  define(object, key, { [part](...rest) { return hit(feature), Reflect.apply(old[part], this, rest); } });
}
