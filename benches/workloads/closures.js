// Functions that are made, captured and passed to array methods.
function counter(step) {
  let count = 0;
  return { next: () => (count += step), read: () => count };
}
const compose = (f, g) => (x) => g(f(x));
function round(seed) {
  let sum = 0;
  for (let i = 0; i < 150; i++) {
    const { next, read } = counter(i + seed);
    const both = compose((x) => x + next(), (x) => x % 1009);
    sum += [1, 2, 3, 4].map(both).filter((x) => x & 1).reduce((a, b) => a + b, read());
  }
  return sum;
}
let total = 0;
for (let seed = 0; seed < ROUNDS; seed++) total = (total + round(seed)) % 1000003;
console.log(total);
