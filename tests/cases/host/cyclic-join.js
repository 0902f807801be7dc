const ring = [1];
ring.push(ring, [2, ring]);
console.log(ring.join("-"), String(ring), ring.toLocaleString());
const twice = [0];
console.log([twice, twice].join());
const fragile = [{ toString() { throw "broken"; } }];
try { fragile.join(); } catch { fragile[0] = "mended"; }
console.log(fragile.join());
