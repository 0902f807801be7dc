// Why can a let throw, when an outer one has a value?
let size = "outer";
function report() {
  console.log(size);
  let size = "inner";
}
report();
