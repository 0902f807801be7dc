// A literal evaluates its values in order, names its functions, and gives a fresh object each time.
const order = [];
const note = (value) => (order.push(value), value);
const make = (x) => ({ a: note(1), x, b: (x = note(2)), c: x, f() {}, g: () => {} });
const plain = (x) => ({ b: x, a: x++, c: x, f: function () {}, k: class {} });
console.log(make(0), order);
console.log(plain(1), plain(1) === plain(1));

const first = plain(1);
delete first.b;
first.extra = 1;
console.log(Object.keys(first), Object.keys(plain(1)));

const __proto__ = 5;
console.log({ a: 1, b: 2, a: 3 }, { b: 1, 2: 0, 1: 0 }, Object.keys({ __proto__ }), { __proto__: null, a: 1 });

Object.defineProperty(Object.prototype, "b", { set: () => console.log("setter"), configurable: true });
console.log(plain(7).b);
delete Object.prototype.b;

function* pausing() {
  return { before: 1, sent: yield, after: 3 };
}
const [one, two] = [pausing(), pausing()];
one.next();
two.next();
console.log(two.next("two").value, one.next("one").value);

let kept = "old";
try {
  kept = { a: 1, b: missing };
} catch {
  console.log(kept);
}
