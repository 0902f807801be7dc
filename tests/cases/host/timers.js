let turns = 0;
const interval = setInterval(() => {
  console.log("interval", ++turns);
  if (turns === 2) clearInterval(interval);
}, 50);
clearTimeout(setTimeout(() => console.log("cancelled"), 1));
setTimeout((a, b) => {
  console.log("timeout", a, b);
  Promise.resolve().then(() => {
    process.nextTick(() => console.log("tick from a microtask"));
    queueMicrotask(() => console.log("microtask from a microtask"));
  });
  process.nextTick((word) => console.log(word), "tick");
}, 0, "a", "b");
setTimeout(() => console.log("next timeout"), 0);
