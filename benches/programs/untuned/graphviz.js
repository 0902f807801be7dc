// Graphviz, compiled to asm.js.
import Viz from "viz.js/viz-lite.js";
import { random, report } from "../support.js";

const edges = Array.from({ length: 70 }, () => `n${random(30)} -> n${random(30)};`);
report(Viz(`digraph { ${edges.join(" ")} }`, { format: "plain" }));
