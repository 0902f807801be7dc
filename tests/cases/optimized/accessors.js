// Each site runs often enough to be cached, and then meets something else.
const often = (work) => { let last; for (let turn = 0; turn < 40; turn++) last = work(turn); return last; };
const attempt = (work) => { try { return work(); } catch (error) { return error.name; } };

class Base {
  #size = 0;
  get size() { return this.#size; }
  set size(value) { if (value < 0) throw new RangeError(); this.#size = value; return { unread: true }; }
  describe(prefix) { return `${prefix} ${this.#size}`; }
}
class Derived extends Base {
  constructor(...values) { super(...values); this.own = values.length; }
  get size() { return super.size * 2; }
  set size(value) { super.size = value + 1; }
  describe(...parts) { return super.describe(...parts) + "!"; }
}
const assign = (object, value) => (object.size = value);
const base = new Base(), derived = new Derived(1, 2);
console.log(often((turn) => assign(base, turn)), base.size);
console.log(often((turn) => assign(derived, turn)), derived.size, derived.own);
console.log(attempt(() => assign(base, -1)), base.size, attempt(() => assign(Object.create(base), 1)));
console.log(often(() => derived.describe("size")));

Base.prototype.describe = function () { return "replaced"; };
console.log(derived.describe("size"));
Object.setPrototypeOf(Derived.prototype, { describe: () => "moved", size: 4 });
console.log(derived.describe(), derived.size);
Object.defineProperty(Base.prototype, "size", { set: undefined });
console.log(assign(base, 7), base.size);

class Early extends Base { constructor(skip) { if (!skip) super(); } }
class Other extends Base { constructor(result) { super(); return result; } }
console.log(often(() => new Early() instanceof Base), attempt(() => new Early(true)));
console.log(often(() => new Other() instanceof Other), attempt(() => new Other(1)), new Other([5]));

const cut = (array, length) => { array.length = length; return array; };
console.log(often((turn) => cut([1, 2, 3], turn % 3)), cut([1], 3), attempt(() => cut([], -1)), cut([1, 2], "1"));
console.log(cut(Object.freeze([1, 2]), 0), cut(Object.seal([1, 2]), 0), cut({}, 2));
