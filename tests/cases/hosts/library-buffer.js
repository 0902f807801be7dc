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

const hi = Buffer.from("hi"), text = "hé€😀\ud800";
for (const encoding of ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"]) {
  console.log(encoding, Buffer.from(text).toString(encoding), Buffer.byteLength("aGk=", encoding), Buffer.from("aG k-_6162z", encoding));
}
for (const name of Object.keys(Buffer.prototype).filter((name) => /^write./.test(name)).sort()) {
  const buffer = Buffer.alloc(9), sign = /Ui/i.test(name) ? 1 : -1;
  const end = buffer[name](name.includes("Big") ? BigInt(sign * 100) : sign * 100.5, 1, 5);
  console.log(name, end, buffer, buffer[name.replace("write", "read")](1, 5));
}
show(
  () => [hi, Buffer.alloc(0), Buffer.alloc(52, "ab"), hi instanceof Uint8Array, Buffer.isBuffer(new Uint8Array())],
  () => [hi.map((byte) => byte + 1), JSON.stringify(hi), Buffer.from(hi.toJSON()), `${hi}`, Buffer.from([257, -1, "3"])],
  () => [Buffer.concat([hi, hi], 3), Buffer.concat([hi], 3), Buffer.compare(hi, Buffer.from("ho")), hi.equals(Buffer.from("hi"))],
  () => { const all = Buffer.from("abcdef"); all.slice(-2).fill("z"); all.copy(all, 1, 0, 3); return all.toString("utf8", 1, 99); },
  () => { const memory = new ArrayBuffer(4); Buffer.from(memory, 1, 2).fill(7); return Buffer.from(memory).swap32(); },
  () => { const small = Buffer.alloc(4); return [small.write("a€€"), small.write("€", 2), small.write("ff", 3, "hex"), small]; },
  () => ["c", "", 99, Buffer.from("bc"), "x"].map((it) => [0, -2, 9].flatMap((from) => ["indexOf", "lastIndexOf"].map((find) => Buffer.from("abcabc")[find](it, from)))),
  () => [hi.includes("i"), Buffer.from(new String("a")), Buffer.copyBytesFrom(new Uint16Array([1, 258]), 1), Buffer.from(new Uint16Array([258]))],
  () => Buffer.from(1), () => Buffer.alloc(-1), () => Buffer.alloc("a"), () => hi.readInt32LE(0), () => hi.readInt8(2), () => hi.readInt8(0.5),
  () => Buffer.alloc(4).writeInt32LE(2 ** 33), () => Buffer.alloc(8).writeBigInt64LE(2n ** 64n), () => Buffer.alloc(8).writeUIntLE(2 ** 50, 0, 6),
  () => Buffer.alloc(3).swap16(), () => Buffer.from("a", "x"), () => Buffer.alloc(2).fill("zz", "hex"), () => Buffer.concat([hi, "a"]),
  () => Buffer.from(new ArrayBuffer(1), 2), () => hi.write("a", 3), () => hi.copy(hi, -1),
);
process.stdout.write("a");
process.stdout.write(Buffer.from("b\nc"), () => process.stdout.write("no line break"));
console.log("d");
