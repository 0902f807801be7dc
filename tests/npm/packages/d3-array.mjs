import { bin, quantile, rollup, ticks } from "d3-array";
const values = [1, 2, 2, 3, 5, 8, 13];
console.log(quantile(values, 0.4), ticks(0, 1, 4), bin()(values), rollup(values, (all) => all.length, (n) => n % 2));
