// A pipeline of generators, and a recursive walk with yield*.
function* range(end) { for (let i = 0; i < end; i++) yield i; }
function* map(source, f) { for (const item of source) yield f(item); }
function* filter(source, keep) { for (const item of source) if (keep(item)) yield item; }
function* leaves(depth) {
  if (depth === 0) return yield 1;
  yield* leaves(depth - 1);
  yield* leaves(depth - 1);
}
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (const item of filter(map(range(600), (x) => x * 3), (x) => x % 2)) total += item;
  const walk = leaves(6);
  for (let step = walk.next(); !step.done; step = walk.next()) total += step.value;
}
console.log(total);
