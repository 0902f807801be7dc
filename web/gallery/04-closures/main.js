// How does a closure keep a variable alive?
function makeCounter() {
  let count = 0;
  return () => ++count;
}
const first = makeCounter();
const second = makeCounter();
first();
console.log(first(), second());
