// options: --host browser
const log = (...words) => console.log(words.join(" "));
const steps = [
  (done) => {
    setTimeout(() => { log("overdue"); done(); }, 5);
    for (const end = Date.now() + 30; Date.now() < end; );
    setTimeout("log('a string with no delay overtakes it')");
  },
  (done) => {
    const { port1, port2 } = new MessageChannel();
    for (const name of ["first", "second"]) {
      port1.addEventListener("message", ({ data }) => { log(name, data); queueMicrotask(() => log("between")); });
    }
    port2.postMessage(1);
    setTimeout(() => { log("not started yet"); port1.start(); setTimeout(done, 20); });
  },
  (done) => {
    onerror = (message, file, line, column, error) => { log(message, error); return true; };
    setTimeout(() => { queueMicrotask(() => log("its microtask")); throw "thrown"; });
    setTimeout(() => { reportError("reported"); done(); });
  },
  (done) => {
    onunhandledrejection = (event) => { log("unhandled", event.reason, event.isTrusted); return false; };
    onrejectionhandled = (event) => { log("handled", event.reason); done(); };
    const [inTime, late] = [Promise.reject("in time"), Promise.reject("late")];
    setTimeout(() => inTime.catch(log));
    setTimeout(() => late.catch(log), 20);
  },
  (done) => {
    let second;
    requestAnimationFrame(() => { log("frame"); cancelAnimationFrame(second); setTimeout(log, 0, "after the frame"); });
    second = requestAnimationFrame(() => log("cancelled"));
    requestAnimationFrame(() => { log("same frame"); setTimeout(done); });
  },
  () => log("end of it:", window instanceof EventTarget, typeof process, typeof setImmediate),
];
const next = () => steps.shift()(next);
next();
