// A var that eval declares in a default value lands outside the parameters.
var where = "global";
function probe(first = eval("var where = 'parameters'; where"), read = () => { return where; }) {
  var first;
  let where = "body";
  console.log(first, read(), where);
}
probe();
try { throw 1; } catch (caught) {
  eval("const local = caught; var fromCatch = local + 1;");
}
console.log(fromCatch);
