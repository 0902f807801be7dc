// Where does a function go while it awaits?
function delay(ms) {
  return new Promise((done) => setTimeout(done, ms));
}
async function brew(drink, ms) {
  console.log("start", drink);
  await delay(ms);
  console.log(drink, "is ready");
}
brew("coffee", 200);
brew("tea", 100);
console.log("both are started");
