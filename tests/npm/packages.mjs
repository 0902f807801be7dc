// Fails unless each program in packages/ prints under ref262, with no option, what packages.json says that Node 26
// prints. With --update, BINARY is that Node, and what it prints is stored.
//
//   node tests/npm/packages.mjs BINARY FOLDER_WITH_NODE_MODULES [--update]
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [binary, folder, option] = process.argv.slice(2);
const [programs, stored] = ["packages", "packages.json"].map((name) => new URL(name, import.meta.url));
cpSync(programs, join(folder, "packages"), { recursive: true });

const printed = {};
for (const name of readdirSync(programs)) {
  const args = [...(option === "--update" ? [] : ["run"]), join(folder, "packages", name)];
  const { status, stdout, stderr, error } = spawnSync(binary, args, { encoding: "utf8" });
  if (status !== 0) console.error(name, "failed:", error ?? stderr);
  printed[name] = status === 0 ? stdout.split("\n") : null;
}
if (option === "--update") writeFileSync(stored, JSON.stringify(printed, null, 2) + "\n");

const expected = JSON.parse(readFileSync(stored, "utf8"));
const names = Object.keys({ ...expected, ...printed });
const different = names.filter((name) => !printed[name] || printed[name].join("\n") !== expected[name]?.join("\n"));
for (const name of different) console.log("DIFFERENT:", name, { expected: expected[name], printed: printed[name] });
console.log(`${names.length - different.length} passed, ${different.length} failed`);
process.exitCode = different.length || !names.length ? 1 : 0;
