// Stacks are replaced, since their frames differ from host to host.
const framed = (error) => Object.defineProperty(error, "stack", { value: `${error}\n    at here (a.js:1:1)` });
const bare = (error) => Object.defineProperty(error, "stack", { value: `${error}` });
class ParseError extends Error {}
class Problem extends TypeError {}
console.log(framed(new Error("plain")));
console.log(framed(new ParseError("subclass")));
console.log(framed(new Problem("other name")));
console.log(framed(Object.assign(new RangeError("with properties"), { code: 7 })));
console.log(framed(new Error("outer", { cause: framed(new Error("inner")) })));
console.log({ nested: [framed(new Error("deep"))] });
console.log([bare(new Error("no frames"))], bare(new AggregateError([1, 2], "several")));
