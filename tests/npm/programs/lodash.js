// A varied set of lodash calls.
const people = _.times(200, (n) => ({ id: n, name: _.startCase(`person number ${n}`), age: (n * 37) % 61, tags: _.range(n % 4) }));
const nested = { a: [{ b: { c: 3 } }], when: new Date(0), pattern: /x+/gi, set: new Set([1, [2]]), bytes: new Uint8Array([1, 2]) };
nested.self = nested;
const results = {
  grouped: _.mapValues(_.groupBy(people, (person) => person.age % 7), "length"),
  ordered: _(people).filter("tags.length").orderBy(["age", "name"], ["desc", "asc"]).take(5).map("name").value(),
  lazy: _(_.range(1000)).map((n) => n * n).filter((n) => n % 3).slice(10, 15).value(),
  sets: [_.union([2, 1], [3, 1]), _.intersectionBy([2.1, 1.2], [2.3], Math.floor), _.xor([1, 2], [2, 3]), _.uniqWith([{}, {}], _.isEqual)],
  shapes: [_.chunk("abcdefg", 3), _.zip([1, 2], ["a"]), _.flattenDeep([1, [2, [3, [4]]]]), _.invertBy({ a: 1, b: 1 })],
  cloned: _.isEqual(_.cloneDeep(nested), nested),
  paths: [_.get(nested, "a[0].b.c"), _.set({}, "x[1].y", 5), _.pick(nested, "a.0.b"), _.merge({ a: [1] }, { a: [, 2] })],
  text: [_.camelCase("--déjà vu--"), _.kebabCase("XMLHttpRequest2"), _.truncate("a long, long line", { length: 12, separator: /,? +/ }), _.escape("<&>"), _.pad("😀", 5, "-")],
  template: _.template("<% _.each(list, function (item) { %>[<%- item %>]<% }) %>${end}")({ list: ["<a>", 2], end: "." }),
  functions: [_.curry((a, b, c) => a + b + c)(1)(_, 3)(2), _.flow(_.add, _.memoize((n) => n * n))(2, 3), _.partialRight(_.divide, 4)(2)],
  numbers: [_.round(4.006, 2), _.sumBy(people, "age"), _.clamp(_.toInteger("0x1f"), 0, 20), _.mean([0.1, 0.2]), _.sortedIndex([1, 3], 2)],
  types: [new Map(), Symbol.iterator, null, NaN, async () => {}, new Error()].map((it) => _.filter(["isMap", "isSymbol", "isNil", "isNaN", "isFunction", "isError"], (test) => _[test](it))),
};
console.log(JSON.stringify(results, null, 1));
_.debounce(() => console.log("debounced"), 5)();
