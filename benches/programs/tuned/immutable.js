// Persistent collections: updates, grouping and sorting.
import { fromJS, List, Map, Range } from "immutable";
import { orders, random, report } from "../support.js";

let [map, list] = [Map(), List()];
for (let n = 0; n < 40_000; n++) {
  map = map.update(`key ${random(20_000)}`, 0, (count) => count + 1);
  list = n % 5 === 4 ? list.set(random(list.size), n) : list.push(n);
}
const groups = fromJS(orders(3000)).groupBy((order) => order.get("customer"));
const totals = groups.map((group) => group.flatMap((order) => order.get("lines")).reduce((sum, line) => sum + line.get("price"), 0));
const evens = Range(0, 100_000).filter((n) => n % 2 === 0).toSet();
report(JSON.stringify([map.sort().takeLast(50), list.slice(-50), totals.sort(), evens.size]));
