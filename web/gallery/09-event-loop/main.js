// Why does a promise run before a timer of 0 ms?
console.log("script starts");
setTimeout(() => console.log("timer"), 0);
Promise.resolve()
  .then(() => console.log("first then"))
  .then(() => console.log("second then"));
console.log("script ends");
