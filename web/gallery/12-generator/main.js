// How does a generator remember where it was?
function* countdown(n) {
  while (n > 0) {
    yield n--;
  }
}
const launch = countdown(2);
console.log(launch.next().value);
console.log(launch.next().value);
console.log(launch.next().done);
