// Each way of testing a value in a condition, often enough for it to be specialized.
const values = [undefined, null, true, 0, -0, 1.5, NaN, 1n, "", "a", "b".repeat(3).slice(2), Symbol.iterator, {}, class {}];
const tests = [
  (x) => (typeof x === "undefined" ? 1 : 0),
  (x) => (typeof x !== "object" ? 1 : 0),
  (x) => (typeof x == "function" ? 1 : 0),
  (x) => ("number" === typeof x ? 1 : 0),
  (x) => (typeof x === "string" ? 1 : 0),
  (x) => (typeof x === "boolean" ? 1 : 0),
  (x) => (typeof x === "bigint" ? 1 : 0),
  (x) => (x === null ? 1 : 0),
  (x) => (x != null ? 1 : 0),
  (x) => (x === void 0 ? 1 : 0),
  (x) => (x === "b" ? 1 : 0),
  (x) => (x !== "" ? 1 : 0),
  (x) => (x === 0 ? 1 : 0),
  (x) => (x === x ? 1 : 0),
  (x) => (x ? 1 : 0),
];
for (const test of tests) {
  for (let i = 0; i < 100; i++) test(i);
  const rounds = new Set(Array.from({ length: 30 }, () => values.map(test).join("")));
  console.log(...rounds);
}
