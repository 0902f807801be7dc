const frames = (error) => error.stack.split("\n").length - 1;
const down = (depth) => (depth ? [down(depth - 1)][0] : new Error("deep"));
console.log(Error.stackTraceLimit, frames(down(40)));
for (Error.stackTraceLimit of [0, 2, 30]) console.log(frames(down(40)));
Error.stackTraceLimit = 1;
try { (function thrower() { null.x; })(); } catch (error) { console.log(frames(error)); }

Error.stackTraceLimit = 3;
Error.prepareStackTrace = (error, sites) => sites;
function locate() {
  const holder = {};
  Error.captureStackTrace(holder, locate);
  return holder.stack;
}
function Maker() { this.sites = locate(); }
function plain() { return new Maker().sites; }
for (const site of plain().slice(0, 2)) {
  console.log(site.getFunctionName(), site.getLineNumber(), site.isConstructor(), site.isToplevel(), site.isEval());
  console.log(site.getFileName().endsWith("stack-traces.js"), site.isNative(), site.getTypeName(), site.getMethodName());
}
console.log(eval("locate()")[0].isEval());

let calls = 0;
Error.prepareStackTrace = (error) => `${++calls} ${error.message} ${new Error("inner").stack.split("\n")[0]}`;
const error = new Error("outer");
console.log(error.stack, "|", error.stack, Object.keys(error));
Error.prepareStackTrace = () => { throw "refused"; };
try { new Error().stack; } catch (thrown) { console.log(thrown); }
Error.prepareStackTrace = undefined;
console.log(new TypeError("usual").stack.split("\n")[0]);
