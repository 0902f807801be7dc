const log = (...words) => console.log(words.join(" "));
const target = new EventTarget();
const controller = new AbortController();
const any = AbortSignal.any([controller.signal]);
const listener = (event) => {
  event.returnValue = false;
  event.cancelBubble = true;
  log(event.returnValue, event.defaultPrevented, event.cancelBubble);
};
const fire = () => log(target.dispatchEvent(new Event("x", { cancelable: true })));
target.addEventListener("x", listener, { signal: controller.signal });
fire();
any.onabort = () => log("follower", any.reason.name);
controller.signal.onabort = () => log("replaced");
controller.signal.addEventListener("abort", (event) => log("second", event.isTrusted, any.aborted));
controller.signal.onabort = () => log("first");
controller.abort();
fire();
target.addEventListener("x", listener);
fire();
for (const wrong of [() => target.addEventListener("x"), () => new Event(), () => AbortSignal.abort(7).throwIfAborted()]) {
  try { wrong(); } catch (error) { log(error.name ?? error); }
}
AbortSignal.timeout(1).onabort = ({ target }) => log("end by", target.reason.name);
