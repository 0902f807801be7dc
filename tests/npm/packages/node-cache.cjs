const NodeCache = require("node-cache");
const cache = new NodeCache({ checkperiod: 0 });
for (const event of ["set", "del"]) cache.on(event, (key, value) => console.log(event, key, value));
cache.set("list", [1, { deep: true }]);
console.log(cache.take("list"), cache.has("list"), cache.getStats(), cache instanceof require("events"));
