// Why is a var undefined, and not an error, before its line?
console.log(price, describe());
var price = 7;
function describe() {
  return "costs " + price;
}
console.log(price, describe());
