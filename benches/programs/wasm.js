// Runs a script in an engine that is compiled to WebAssembly.
//
//   node wasm.js [PATH_TO_REF262_PACKAGE] SCRIPT      With no package, the engine is QuickJS.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [script, ref262] = process.argv.slice(2).reverse();
const source = readFileSync(script, "utf8");

if (ref262) {
  const { run } = await import(pathToFileURL(ref262).href);
  const { output, error } = run(source, { host: "none", maxSteps: Number.MAX_SAFE_INTEGER });
  if (error) throw new Error(error.message);
  console.log(output.join("\n"));
} else {
  const { getQuickJS } = await import("quickjs-emscripten");
  const host = "const printed = []; globalThis.console = { log: (...values) => printed.push(values.join(' ')) };";
  console.log((await getQuickJS()).evalCode(`${host}\n${source}\nprinted.join("\\n")`));
}
