// options: --host node
const { readFile } = require("fs");
const timers = require("timers/promises");
const { once, EventEmitter } = require("events");
const { promisify } = require("util");
const log = console.log;

const steps = [
  (done) => readFile(__filename, "utf8", (error, text) => {
    log(error, text.split("\n")[0]);
    setTimeout(() => { log("timer"); done(); });
    setImmediate(() => log("an immediate comes first after a read"));
  }),
  (done) => {
    const timeout = setTimeout(function (word) { log(word, this === timeout, timeout.hasRef()); done(); }, 5, "refreshed");
    clearTimeout(+setTimeout(log, 1, "cleared by its number"));
    setTimeout(log, 1e6, "an unreferenced timer").unref();
    timeout.refresh();
  },
  (done) => {
    process.once("uncaughtException", (error, origin) => log(error, origin));
    setImmediate(() => { process.nextTick(log, "its tick waits for the next immediate"); throw 1; });
    setImmediate(log, "the next immediate");
    setImmediate(done);
  },
  (done) => {
    process.once("unhandledRejection", (reason, promise) => setImmediate(() => promise.catch(log)));
    process.once("rejectionHandled", () => { log("handled late"); done(); });
    Promise.reject("lost");
  },
  async (done) => {
    log(await timers.setTimeout(1, "slept"), await timers.setImmediate("yielded"), await promisify(setTimeout)(1, "too"));
    let beats = 0;
    for await (const beat of timers.setInterval(1, "beat")) if (log(beat), ++beats === 2) break;
    const controller = new AbortController();
    const waits = [timers.setTimeout(1e6, 0, controller), once(new EventEmitter(), "never", controller)];
    controller.abort("enough");
    for (const { reason } of await Promise.allSettled(waits)) log(reason.name, reason.code, reason.cause);
    done();
  },
  (done) => {
    const { port1, port2 } = new MessageChannel();
    port1.once("message", (data) => { log(data); port1.close(); done(); });
    port2.postMessage({ copied: [1] });
  },
];
const next = () => steps.shift()?.(next);
next();
try { setTimeout("text"); } catch (error) { log(error.code); }
process.once("beforeExit", (code) => setTimeout(log, 1, "after beforeExit", code));
process.on("exit", (code) => Promise.resolve().then(() => log("exit", code)));
