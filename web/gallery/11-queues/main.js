// In which order do nextTick, timers and immediates run?
setTimeout(() => {
  console.log("timer");
  setTimeout(() => console.log("second timer"), 0);
  setImmediate(() => console.log("immediate"));
  queueMicrotask(() => console.log("microtask"));
  process.nextTick(() => console.log("nextTick"));
}, 10);
