// A table-driven checksum and a shift-register generator, on typed arrays.
const table = new Int32Array(256), data = new Uint8Array(2048);
for (let n = 0; n < 256; n++) {
  let c = n;
  for (let bit = 0; bit < 8; bit++) c = c & 1 ? 0xedb88320 ^ (c >>> 1) : c >>> 1;
  table[n] = c;
}
function scramble(state) {
  for (let i = 0; i < data.length; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    data[i] = state & 255;
  }
  return state;
}
function checksum() {
  let sum = -1;
  for (let i = 0; i < data.length; i++) sum = table[(sum ^ data[i]) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}
let state = 262, total = 0;
for (let round = 0; round < ROUNDS; round++) {
  state = scramble(state);
  total = (total + checksum()) >>> 0;
}
console.log(total);
