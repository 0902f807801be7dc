// options: --host node
const load = process.getBuiltinModule;
function show(...attempts) {
  for (const attempt of attempts) {
    try {
      console.log(attempt());
    } catch (error) {
      console.log(error.name, error.code, JSON.stringify(error.message));
    }
  }
}

const EventEmitter = load("events"), { inherits } = load("util");
function Old() { EventEmitter.call(this); }
inherits(Old, EventEmitter);
const emitter = new Old(), log = (name) => (...values) => console.log(name, ...values), twice = log("twice");
emitter.on("newListener", log("new")).on("removeListener", log("removed"));
emitter.on("a", twice).once("a", log("once")).prependListener("a", log("first")).on("a", twice);
show(
  () => [new Old(), emitter._events.a.length, emitter._eventsCount], () => emitter.emit("a", 1, 2), () => emitter.listenerCount("a", twice), () => emitter.eventNames(),
  () => emitter.off("a", twice).listeners("a"), () => emitter.removeAllListeners()._eventsCount, () => emitter.emit("a"),
  () => emitter.on(EventEmitter.errorMonitor, log("monitor")).emit("error", "text"),
  () => new EventEmitter().emit("error", new RangeError("boom")), () => emitter.on("a", 1), () => emitter.setMaxListeners(-1),
  () => Object.assign({}, EventEmitter.prototype).once("x", log("mixed in")).emit("x"),
  () => [EventEmitter.defaultMaxListeners, EventEmitter.getEventListeners(emitter, "a"), process instanceof EventEmitter],
);
process.on("warning", ({ name, message, count }) => console.log(name, message, count));
for (let index = 0; index < 12; index++) emitter.on("leak", twice);
(async () => {
  const source = new EventEmitter();
  EventEmitter.once(source, "ready").then(log("ready"));
  EventEmitter.once(source, "never").catch(({ message }) => console.log("rejected", message));
  source.emit("ready", 1, 2);
  source.emit("error", new Error("broken"));
  Promise.resolve().then(log(1)).then(log(2)).then(log(3)).then(log(4)).then(log(5));
  const events = EventEmitter.on(source, "n", { close: ["end"] });
  [1, 2].forEach((n) => source.emit("n", n));
  setTimeout(() => source.emit("n", 3) && source.emit("end"));
  for await (const event of events) console.log(event);
  console.log(source.eventNames());
  const capturing = new EventEmitter({ captureRejections: true }).on("error", log("captured"));
  capturing.on("x", async () => { throw "late"; }).emit("x");
})();
