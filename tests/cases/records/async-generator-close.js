// Leaving for-await early resumes each generator, innermost last, to run its finally.
async function* inner() {
  try {
    yield 1;
    yield 2;
  } finally {
    const note = await "inner closed";
    console.log(note);
  }
}
async function* outer() {
  var started = true;
  yield* inner();
}
async function consume() {
  for await (const item of outer()) {
    console.log(item);
    break;
  }
  console.log("done");
}
consume();
