// Async functions, then-chains and Promise.all.
const double = async (x) => x * 2;
async function worker(seed) {
  let sum = 0;
  for (let i = 0; i < 40; i++) sum += await double(i + seed);
  return sum;
}
function chain(length) {
  let promise = new Promise((resolve) => resolve(0));
  for (let i = 0; i < length; i++) promise = promise.then((x) => x + i);
  return promise;
}
async function main() {
  let total = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const part of await Promise.all([1, 2, 3, 4, 5].map(worker).concat(chain(150)))) total += part;
  }
  console.log(total);
}
void main();
