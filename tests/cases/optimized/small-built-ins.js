// The common cases of small built-ins end where the uncommon ones begin.
const edges = [0, -0, 1, -1, 2.5, -2.5, -0.5, 2 ** 31, 2 ** 53, NaN, Infinity, "1", undefined];
for (const name of ["abs", "floor", "ceil", "trunc", "round", "sqrt", "fround"]) {
  console.log(name, ...edges.map((x) => Math[name](x)));
}
for (const name of ["min", "max", "imul"]) {
  for (const y of [0, -0, NaN, -3]) console.log(name, ...edges.map((x) => Math[name](x, y)));
}
const text = "a\u{1F600}b";
for (const name of ["charAt", "charCodeAt", "codePointAt", "slice", "substring"]) {
  console.log(name, JSON.stringify([-1, 0, 1, 2, 4, 5, 1.5].map((at) => [text[name](at), text[name](at, 2)])));
}

const attempt = (work) => {
  try {
    return work();
  } catch (error) {
    return error.name;
  }
};
const fixedLength = Object.defineProperty([1], "length", { writable: false });
for (const array of [[], [1, ,], Object.freeze([1]), Object.seal([1]), Object.preventExtensions([1]), fixedLength]) {
  console.log(attempt(() => array.pop()), attempt(() => array.push(2)), array.length);
}
console.log(Array.isArray(new Proxy([], {})), [].hasOwnProperty("length"), new String("a").hasOwnProperty("length"));
console.log(new Map([[0, "zero"]]).get(-0), new Set([NaN]).has(NaN), attempt(() => Map.prototype.get.call(new Set(), 1)));
