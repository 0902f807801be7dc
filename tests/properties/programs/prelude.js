// Source text and messages are not the same in equivalent programs, or in other engines.
Function.prototype.toString = () => "function";
Error.prototype.toString = function () { return this.name; };

function log(value) {
  const type = typeof value;
  if (value instanceof Error) console.log(value.name);
  else if (type === "string") console.log(value.length > 40 ? `${value.length} units` : `'${value}'`);
  else if (type === "object" || type === "function") console.log(value === null ? "null" : type);
  else console.log(Object.is(value, -0) ? "-0" : String(value));
  return value;
}

// Every call asks first, so recursion ends.
let callsLeft = 60;
const may = () => callsLeft-- > 0;

const base = { x: 1, y: 2 };
const shared = Object.create(base);
const kept = [];
const values = [
  1, 2, -3, 0, 2147483647, 0.5, -0, NaN, 9007199254740991, -2147483648, -1, 2 ** 32,
  "1", "x", true, null, undefined, 2n,
  shared, base, { x: 3 }, { y: 4, x: 5 }, [6, 7], [0.5, , 8], { get x() { return 9; }, set x(v) { log(v); } },
  Object.freeze({ x: 10 }), { valueOf: () => 11 }, Object.create(shared), new Int8Array(2),
];

// The same value until an instruction has specialized on it, and then others.
const pick = (index, turn) => values[(turn < 18 ? index : index * turn) % values.length];

Object.assign(globalThis, { a: 1, b: "b", c: shared, d: 4 });
