// call, apply and bound functions pass on the same `this` and arguments, however the call is made.
function show(a, b) {
  "use strict";
  return `${typeof this}:${String(this)} ${a} ${b} [${Array.from(arguments)}]`;
}
function sloppy() {
  return this === globalThis ? "global" : typeof this;
}
function viaArguments() {
  return show.apply("t", arguments);
}
function aliased(a) {
  a = "changed";
  return show.apply("t", arguments);
}
function shortened() {
  arguments.length = 1;
  return show.apply("t", arguments);
}
function inTailPosition(list) {
  "use strict";
  return show.apply(1, list);
}
const many = Array.from({ length: 40 }, (_, i) => i);
const withGetter = { length: 2, 0: "a", get 1() { return "got"; } };

console.log(show.call(), show.call(null), show.call(1, 2, 3, 4));
console.log(show.apply(1), show.apply(1, null), show.apply(1, [2], "ignored"), show.apply(1, withGetter));
console.log(viaArguments(1, 2, 3), aliased(1, 2), shortened(1, 2));
console.log(inTailPosition(many.slice(0, 30)), inTailPosition(many), inTailPosition([]));
console.log(sloppy.call(5), sloppy.apply(null, []), sloppy.bind("s")(), sloppy.bind(undefined)());
console.log(show.bind(1)(2, 3), show.bind(1, 2)(3, 4), show.bind(1, 2).bind(9, 3)(4), show.bind(1, ...many)("last"));
console.log(show.call.call(show, 1, 2), show.call.apply(show, [1, 2]), show.apply.call(show, 1, [2]));

Array.prototype[1] = "inherited";
console.log(show.apply(1, [0, , 2]));
delete Array.prototype[1];

class Shape {}
for (const attempt of [() => Shape.call({}), () => Shape.apply({}, []), () => Shape.bind({})(), () => show.apply(1, 2)]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}
