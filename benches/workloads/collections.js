// Map, Set, objects as dictionaries, sorting and spreading.
function round(seed) {
  const counts = new Map(), seen = new Set(), byName = {};
  for (let i = 0; i < 400; i++) {
    const key = (i * 7919 + seed) % 251;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (seen.has(key)) seen.delete(key);
    else seen.add(key);
    byName["k" + (key % 60)] = i;
  }
  let sum = 0;
  for (const [key, count] of counts) sum += key * count;
  for (const name in byName) sum += byName[name];
  const sorted = [...seen].sort((a, b) => b - a);
  return sum + sorted[0] + Object.keys({ ...byName }).length;
}
let total = 0;
for (let seed = 0; seed < ROUNDS; seed++) total = (total + round(seed)) % 1000003;
console.log(total);
