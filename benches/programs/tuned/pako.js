// zlib, carried over from C: integers and typed arrays.
import { deflate, inflate } from "pako";
import { prose, report, source } from "../support.js";

const bytes = Uint8Array.from(source + prose, (character) => character.charCodeAt(0));
for (const level of [1, 3, 5, 6, 7, 9]) {
  const packed = deflate(bytes, { level });
  report(`${packed.length} ${inflate(packed).subarray(-500)}`);
}
