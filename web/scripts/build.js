// Builds the WebAssembly module, and from it the playground and the npm package.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { BUILD, PACKAGE, readExamples, ROOT, SITE, WEB } from "./places.js";

const TARGET = "wasm32-unknown-unknown";
const wasm = join(BUILD, TARGET, "wasm/ref262_wasm.wasm");

/** @type {(command: string, options: string[]) => void} */
const execute = (command, options) => void execFileSync(command, options, { cwd: ROOT, stdio: "inherit" });

execute("cargo", ["build", "--package", "ref262-wasm", "--profile", "wasm", "--target", TARGET, "--target-dir", BUILD]);
for (const folder of [SITE, PACKAGE]) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(wasm, join(folder, "ref262.wasm"));
}

cpSync(join(WEB, "playground/index.html"), join(SITE, "index.html"));
await build({
  entryPoints: ["main.js", "worker.js", "playground.css"].map((name) => join(WEB, "playground", name)),
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  define: { EXAMPLES: JSON.stringify(readExamples()) },
});

cpSync(join(WEB, "package"), PACKAGE, { recursive: true });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(ROOT, licence), join(PACKAGE, licence));
execute(process.execPath, [
  join(WEB, "node_modules/typescript/bin/tsc"),
  "--project",
  join(WEB, "tsconfig.package.json"),
]);
