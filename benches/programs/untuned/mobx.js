// Reactive state: proxies, accessors and derived values.
import { autorun, computed, observable, runInAction } from "mobx";
import { orders, random, report } from "../support.js";

const store = observable({ orders: orders(200) });
const sums = store.orders.map((order) => computed(() => order.lines.reduce((sum, line) => sum + line.price, 0)));
const totals = [];
autorun(() => totals.push(store.orders.reduce((due, order, at) => (order.isPaid ? due : due + sums[at].get()), 0)));
for (let n = 0; n < 3200; n++) {
  runInAction(() => {
    const order = store.orders[random(200)];
    if (n % 3) order.isPaid = !order.isPaid;
    else order.lines.push({ item: "extra", price: random(500) });
  });
}
report(totals.join());
