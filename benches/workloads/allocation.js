// Short-lived trees, some with cycles, beside one that stays.
const grow = (depth) => (depth === 0 ? { left: null, right: null } : { left: grow(depth - 1), right: grow(depth - 1) });
const size = (tree) => (tree.left === null ? 1 : 1 + size(tree.left) + size(tree.right));
function ring(length) {
  const first = { next: null, pair: [0, 0] };
  let last = first;
  for (let i = 1; i < length; i++) last = last.next = { next: first, pair: [i, -i] };
  return last;
}
const kept = grow(ROUNDS > 100 ? 15 : 5);
let total = 0;
for (let round = 0; round < ROUNDS; round++) total += size(grow(9)) + ring(300).pair[0];
console.log(total + size(kept));
