import { parse } from "acorn";
console.log(JSON.stringify(parse("const f = async (a, ...b) => a?.[b] ?? /x/u;", { ecmaVersion: "latest" })));
