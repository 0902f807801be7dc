// A compressor that was written for JavaScript engines.
import { gunzipSync, gzipSync } from "fflate";
import { prose, report, source } from "../support.js";

const bytes = Uint8Array.from(prose + source, (character) => character.charCodeAt(0));
for (const level of [1, 2, 4, 6, 7, 8, 9]) {
  const packed = gzipSync(bytes, { level, mtime: 0 });
  report(`${packed.length} ${gunzipSync(packed).subarray(-500)}`);
}
