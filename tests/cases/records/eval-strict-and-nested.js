// Strict eval code keeps its vars, and nested sloppy evals share their caller's.
function outer(shared) {
  eval("'use strict'; var kept = 1; function own() { shared = kept; } own();");
  eval("let middle = 2; eval('var leaked = middle; function made() { return leaked; }');");
  const result = made();
  delete made;
  console.log(shared, result, typeof kept, typeof made);
}
outer(0);
const built = new Function("a", "var b = a + 1;\nreturn b;");
console.log(built(1));
