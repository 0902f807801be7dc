// A built-in may skip its context only for arguments that let it run no JavaScript.
const attempt = (work) => { try { return work(); } catch (error) { return error.name; } };
const calls = [];
const noting = (value) => ({ toString: () => (calls.push(value), value), valueOf: () => (calls.push(value), value) });
const sites = [
  [(value) => "banana".indexOf(value), "n", noting("an"), Symbol()],
  [(value) => "ab".repeat(value), 2, noting(3), -1],
  [(value) => (255).toString(value), 16, noting(2), 1],
  [(value) => Math.max(1, value, 3), 2, noting(9), 1n],
  [(value) => parseInt(value), "12px", noting("7"), Symbol()],
  [(value) => String(value), Symbol("s"), noting("text"), Object.create(null)],
  [(value) => new WeakSet().add(value).has(value), Symbol(), {}, 1],
  [(value) => Object.keys(value).join(), { a: 1 }, new Proxy({}, { ownKeys: () => (calls.push("keys"), []) }), null],
];
for (const [site, usual, ...others] of sites) {
  for (let turn = 0; turn < 40; turn++) site(usual);
  console.log([usual, ...others].map((value) => attempt(() => site(value))));
}
console.log(calls.join());
