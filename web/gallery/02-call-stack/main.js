// What is on the stack while a function calls itself?
function factorial(n) {
  if (n <= 1) return 1;
  const rest = factorial(n - 1);
  return n * rest;
}
console.log(factorial(4));
