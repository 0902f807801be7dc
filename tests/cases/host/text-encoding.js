function attempt(work) {
  try { console.log(JSON.stringify(work())); } catch (error) { console.log(error.name, error.code); }
}
const bytes = (...values) => new Uint8Array(values);
const encoder = new TextEncoder();
console.log(encoder.encoding, encoder.encode(), encoder.encode("é\ud800"), encoder.encode("😀"));
for (const size of [0, 2, 3, 6, 7]) console.log(encoder.encodeInto("aé😀", new Uint8Array(size)));

console.log(new TextDecoder(" Latin1 ", { fatal: 1 }));
attempt(() => new TextDecoder().decode(bytes(0xef, 0xbb, 0xbf, 65, 0xff, 0xe2, 0x82)));
attempt(() => new TextDecoder("utf8", { ignoreBOM: true }).decode(bytes(0xef, 0xbb, 0xbf)).length);
attempt(() => new TextDecoder("utf-16le").decode(bytes(0xff, 0xfe, 65, 0).buffer));
attempt(() => new TextDecoder("shift_jis").decode(new DataView(bytes(0, 0x82, 0xa0).buffer, 1)));
attempt(() => new TextDecoder("ascii").decode(bytes(0x80)));
attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes(0xe2, 0x82)));
attempt(() => new TextDecoder("iso-2022-kr"));
attempt(() => new TextDecoder().decode("text"));
const decoder = new TextDecoder();
attempt(() => [...encoder.encode("\ufeff€😀")].map((byte) => decoder.decode(bytes(byte), { stream: true })));
attempt(() => [decoder.decode(bytes(0xe2), { stream: true }), decoder.decode(), decoder.decode(bytes(65))]);

for (const text of ["", "a", "ÿ\0", null, "Ā"]) attempt(() => btoa(text));
for (const text of ["", "YQ", "YR==", " Y Q\n==", "/w==", "YQ=", "Y", "YQ==YQ==", "====", "-_-_", "YQ\v=="]) attempt(() => atob(text));
