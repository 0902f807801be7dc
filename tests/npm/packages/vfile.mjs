// It reaches node:path, node:process and node:url through the "imports" of its package.json.
import { VFile } from "vfile";
const file = new VFile({ path: new URL("file:///notes/a%20b.md"), value: Buffer.from("héllo") });
file.extname = ".txt";
console.log(file.history, file.stem, String(file), String(file.message("Odd word", { line: 1, column: 2 })));
