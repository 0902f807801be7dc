// Makes each program, with its library and its input, into one script that any engine can run.
//
//   node bundle.js      in a copy of this folder, after npm install. It writes scripts/tuned and scripts/untuned.
import { writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { build } from "esbuild";

await build({
  entryPoints: ["tuned/*.js", "untuned/*.js"],
  outdir: "scripts",
  bundle: true,
  format: "iife",
  logLevel: "error",
  external: builtinModules.flatMap((name) => [name, `node:${name}`]).concat("source-map-support"),
  // Every engine must take the same path through a library, whatever its host has.
  define: { "globalThis.process": "undefined", "globalThis.navigator": "undefined" },
  banner: { js: "(function (require, process, window, navigator, TextDecoder, TextEncoder, Buffer, self, setTimeout, performance, console) {" },
  footer: { js: "})(...Array(7), globalThis, () => {}, { now: () => 0 }, { log: console.log, warn() {}, error() {} });" },
});
// Node would take them for modules, as it does their sources.
writeFileSync("scripts/package.json", "{}");
