// Requests wait in a queue, and the generator takes the next without leaving the stack.
async function* ticks(limit) {
  for (let tick = 0; tick < limit; tick++) {
    const reply = yield tick;
    console.log("reply", reply);
  }
  return "end";
}
const source = ticks(2);
for (const reply of ["a", "b", "c"]) source.next(reply).then(function show({ value }) { console.log(value); });
