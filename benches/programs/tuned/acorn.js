// A parser in the style of prototypes, which reads its own source.
import { parse } from "acorn";
import { report, source } from "../support.js";

let tree;
for (let round = 0; round < 5; round++) tree = parse(source, { ecmaVersion: "latest", locations: true });
report(JSON.stringify(tree));
