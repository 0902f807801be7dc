// options: --host node
const load = process.getBuiltinModule;
function show(...attempts) {
  for (const attempt of attempts) {
    try {
      console.log(attempt());
    } catch (error) {
      console.log(error.name, error.code, JSON.stringify(error.message));
    }
  }
}

const util = load("util"), { inspect, types } = util;
class Box {
  constructor(value) { this.value = value; }
  [inspect.custom](depth, options, inspect) { return depth < 0 ? "[Box]" : `Box<\n${inspect(this.value, options)}>`; }
}
const nested = { b: [1, "two", null], a: { c: { d: { e: new Map([[2, 1], [1, 2]]) } } } };
const samples = [new Map(), new Set().keys(), new Date(), /a/, async function* () {}, Object(1n), new Uint8Array(), new WeakSet(), new Proxy({}, {}), new Error()];
show(
  () => util.format("%s %d %i %j %O %%", "a", "1.5", 2.5, { a: 1 }, [1], "rest"), () => util.formatWithOptions({ depth: 0 }, "x", nested),
  () => ({ box: new Box(new Box(1)), deep: [[new Box(2)]], other: { [inspect.custom]: () => ({ instead: true }) } }),
  () => inspect(new Box(1), { customInspect: false }), () => inspect({ [inspect.custom]() { throw new Error("mine"); } }),
  () => inspect(nested, { depth: null, sorted: true }), () => inspect(nested, { compact: false }), () => inspect(nested, { compact: 1 }),
  () => inspect(nested, { compact: true, breakLength: Infinity, depth: 9 }), () => inspect(nested, false, 0),
  () => JSON.stringify(inspect([nested, undefined, true, Symbol("s"), new Date(0), show], { colors: true })),
  () => inspect(["abcdef", 2, 3], { maxStringLength: 2, maxArrayLength: 2 }),
  () => samples.map((sample) => Object.keys(types).filter((name) => types[name](sample)).sort().join()),
  () => JSON.stringify([util.styleText("red", "a"), util.styleText(["bold", "bgBlueBright"], "a", { validateStream: false })]),
  () => util.stripVTControlCharacters("\x1b[1;31ma\x1b[0m\x1b]8;;http://a\x07b"), () => util.promisify(1), () => util.debuglog("a").enabled,
  () => { inspect.defaultOptions.depth = 0; return nested; },
);
process.on("warning", ({ name, code, message }) => console.log(name, code, message));
const old = util.deprecate((n) => n + 1, "old", "DEP1");
console.log(old(1), old(2));
const half = util.promisify(function half(n, done) { n % 2 ? done("odd") : done(null, n / 2); });
half(4).then(console.log).then(() => half(3)).catch(console.log);
console.log(half.name, util.promisify(Object.assign(() => {}, { [util.promisify.custom]: show })) === show);
util.callbackify(async (n) => n)(1, console.log);
util.callbackify(() => Promise.reject(0))((error) => console.log(error.code, error.reason));
