// Why is [] == ![] true?
// Press "Into expression" to follow the specification.
const verdict = [] == ![];
console.log(verdict, "5" + 1, "5" - 1);
