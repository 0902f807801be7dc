// A change to RegExp.prototype is noticed even after the methods have run unchanged.
const run = () => ["a-b".replace(/-|b/g, "+"), "a-b".split(/-/), "a-b".match(/\w/g), /b/.test("a-b")];
console.log(run());
const exec = RegExp.prototype.exec;
let calls = 0;
RegExp.prototype.exec = function (string) {
  calls++;
  return exec.call(this, string);
};
console.log(run(), calls);
RegExp.prototype.exec = exec;
Object.defineProperty(RegExp.prototype, "global", { get: () => false });
console.log("a-b".replace(/-|b/g, "+"), /x/gi.flags);

const frozen = Object.freeze(/a/y);
try {
  frozen.test("a");
} catch (error) {
  console.log(error.name);
}
const [first, second] = [/a/y, /a/y];
console.log(first.test("a"), first.lastIndex, second.lastIndex, first.compile("b").source, second.source);
console.log("a😀b".split(/(?:)/u), "ab".split(/(x)?/), "ab".split(/$/), new RegExp("/\n[/]", "mi"));
