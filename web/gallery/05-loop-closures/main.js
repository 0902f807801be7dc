// Why does a var loop print 2 twice, and a let loop 0 and 1?
const readers = [];
for (var i = 0; i < 2; i++) {
  readers.push(() => i);
}
for (let j = 0; j < 2; j++) {
  readers.push(() => j);
}
for (const read of readers) console.log(read());
