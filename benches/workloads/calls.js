// Plain recursion with small arguments.
function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
function tak(x, y, z) {
  return y >= x ? z : tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
}
let total = 0;
for (let round = 0; round < ROUNDS; round++) total += fibonacci(17) + tak(12, 8, 3);
console.log(total);
