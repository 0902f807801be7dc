// Nested loops over let and const: a sieve and an edit distance.
function primesBelow(limit) {
  const composite = new Array(limit).fill(false);
  let count = 0;
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    count++;
    for (let multiple = n * n; multiple < limit; multiple += n) composite[multiple] = true;
  }
  return count;
}
function distance(from, to) {
  let above = [];
  for (let j = 0; j <= to.length; j++) above.push(j);
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    for (let j = 1; j <= to.length; j++) {
      const replace = above[j - 1] + (from[i - 1] === to[j - 1] ? 0 : 1);
      const shift = (above[j] < row[j - 1] ? above[j] : row[j - 1]) + 1;
      row[j] = replace < shift ? replace : shift;
    }
    above = row;
  }
  return above[to.length];
}
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  total += primesBelow(4000 + (round % 50));
  total += distance("an execution context leaves the stack and comes back", "a record of bindings has an outer record");
}
console.log(total);
