// Fails unless each assembled script prints under ref262, in both modes, exactly what it prints under Node.
//
//   node tests/npm/run.mjs BINARY FOLDER
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const [binary, folder] = process.argv.slice(2);
const output = (command, ...args) => execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28 });
// As a plain script, so that the library does not find `module` or `require`.
const asScript = "require('vm').runInNewContext(require('fs').readFileSync(process.argv[1], 'utf8'), { console, setTimeout, clearTimeout })";

const counts = { passed: 0, failed: 0 };
for (const name of readdirSync(folder)) {
  const expected = output(process.execPath, "-e", asScript, join(folder, name));
  for (const mode of [[], ["--literal"]]) {
    const same = expected !== "" && output(binary, "run", ...mode, join(folder, name)) === expected;
    console.log(same ? "same as Node:" : "DIFFERENT:", name, ...mode, `(${expected.length} characters)`);
    counts[same ? "passed" : "failed"]++;
  }
}
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed || !counts.passed ? 1 : 0;
