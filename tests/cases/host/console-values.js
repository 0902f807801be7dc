// Primitives, keys, functions, classes and prototypes.
console.log("text", 1, -0, 1n, NaN, null, undefined, true, Symbol("s"));
console.log(["a", "it's", `'"`, "'\"`", "tab\t\x1b\\", "\ud800", -0, 2n]);
console.log({ a: 1, "b-c": 2, 3: 3, $: 4, "": 5, [Symbol("s")]: 6, ["__proto__"]: 7 });
console.log({ a: { b: { c: { d: 1 }, e: [1], f: {}, g: [] } } }, [[[[1]]]]);
console.log({ get a() {}, set b(_) {}, get c() {}, set c(_) {} });
console.log(function f() {}, () => {}, async function g() {}, function* h() {}, async function* i() {});
class Point { x = 1; #hidden = 2; static origin = null; }
class Pixel extends Point {}
console.log(Point, Pixel, class {}, new Pixel(), Object.assign(() => {}, { a: 1 }), [].map, function f() {}.bind());
console.log(Object.create(null), Object.create(Object.create(null)), Object.create({ a: 1 }), Point.prototype, Pixel.prototype);
class Tagged {}
Tagged.prototype[Symbol.toStringTag] = "Tag";
console.log(new Tagged(), { [Symbol.toStringTag]: "Own" }, JSON, (function* () {})(), [].values());
console.log(Object(Symbol("s")), Object(true), new Proxy({ a: 1 }, { get() { throw 1; } }));
(function (a) { a = 5; console.log(arguments); })(1, 2);
const loop = { name: "loop", list: [] };
loop.self = loop;
loop.list.push(loop.list, loop);
console.log(loop);
console.log({ text: "The first line of a long text, which goes on and on.\nThe second line of that same text.\n" });
console.log({ first: "aaaaaaaaaaaaaaaaaaaa", second: "bbbbbbbbbbbbbbbbbbbb", third: "cccccccccccccccccccc" });
console.log({ first: "aaaaaaaaaaaaaaaaaaaa", second: "bbbbbbbbbbbbbbbbbbbbbbbbbb" });
console.log({ first: "aaaaaaaaaaaaaaaaaaaa", second: "bbbbbbbbbbbbbbbbbbbbbbbbbbb" });
console.dir({ a: { b: { c: { d: { e: 1 } } } } }, { depth: null });
console.dir({ a: { b: 1 } }, { depth: 0 });
console.log(/a\/b/gi, new RegExp("/\n", "yg"), new RegExp(""), Object.assign(/a/, { b: 1 }), new (class R extends RegExp {})("a"));
console.log(new Number(-0), new String("ab"), Object(1n), Object.assign(new String("ab"), { c: 1 }), Math);
