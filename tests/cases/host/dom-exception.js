const error = new DOMException("too late", "TimeoutError");
console.log(error.name, error.message, error.code, String(error), error.stack.split("\n")[0]);
console.log(error instanceof Error, Error.isError(error), Object.prototype.toString.call(error), Object.keys(error));
console.log(new DOMException().name, new DOMException("", "Mine").code, DOMException.ABORT_ERR, error.DATA_CLONE_ERR);
console.log(new DOMException("m", { name: "AbortError", cause: 7 }).cause);
class Mine extends DOMException {}
console.log(new Mine("m", "AbortError").code, new Mine() instanceof Mine);
for (const wrong of [() => DOMException(), () => DOMException.prototype.name]) {
  try { wrong(); } catch (thrown) { console.log(thrown.name); }
}
