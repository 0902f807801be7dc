// ClojureScript's persistent collections, as the Closure Compiler wrote them.
import mori from "mori";
import { random, report } from "../support.js";

let [map, vector, sorted] = [mori.hashMap(), mori.vector(), mori.sortedSet()];
for (let n = 0; n < 50_000; n++) {
  map = mori.updateIn(map, [`key ${random(5000)}`], (count) => (count ?? 0) + 1);
  vector = mori.conj(vector, n);
  if (n % 4 === 0) sorted = mori.conj(sorted, random(100_000));
}
const squares = mori.map((n) => n * n, mori.filter(mori.isEven, vector));
report(`${mori.sort(mori.vals(map))} ${mori.reduce(mori.sum, 0, squares)} ${mori.take(100, sorted)}`);
