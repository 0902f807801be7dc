function* tickets() {
  let next = 1;
  while (true) yield next++;
}
const machine = tickets();
console.log(machine.next().value);
