// Builds the WebAssembly module, and from it the playground and the npm package.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { build } from "esbuild";
import { BUILD, PACKAGE, readGallery, ROOT, SITE, WEB } from "./places.js";

const TARGET = "wasm32-unknown-unknown";
const wasm = join(BUILD, TARGET, "wasm/ref262_wasm.wasm");

/** @type {(command: string, options: string[]) => void} */
const execute = (command, options) => void execFileSync(command, options, { cwd: ROOT, stdio: "inherit" });

/** Writes the `.br` file that a host sends in its place. @param {string} path */
async function compress(path) {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  writeFileSync(`${path}.br`, await promisify(brotliCompress)(readFileSync(path), { params }));
}

async function buildSite() {
  cpSync(join(WEB, "playground/index.html"), join(SITE, "index.html"));
  await build({
    entryPoints: ["main.js", "worker.js", "playground.css"].map((name) => join(WEB, "playground", name)),
    outdir: SITE,
    bundle: true,
    minify: true,
    format: "esm",
    define: { GALLERY: JSON.stringify(readGallery()) },
  });
  await Promise.all(readdirSync(SITE).map((name) => compress(join(SITE, name))));
}

async function buildPackage() {
  cpSync(join(WEB, "package"), PACKAGE, { recursive: true });
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(ROOT, licence), join(PACKAGE, licence));
  execute(process.execPath, [
    join(WEB, "node_modules/typescript/bin/tsc"),
    "--project",
    join(WEB, "tsconfig.package.json"),
  ]);

  // CommonJS has no import.meta, and TypeScript does not let it import the types of a module.
  const contents = "export const ownLocation = () => `${__dirname}/ref262.wasm`;";
  await build({
    entryPoints: [join(PACKAGE, "index.js")],
    outfile: join(PACKAGE, "index.cjs"),
    bundle: true,
    format: "cjs",
    platform: "node",
    plugins: [{ name: "location", setup: (it) => it.onLoad({ filter: /location\.js$/ }, () => ({ contents })) }],
    absWorkingDir: PACKAGE,
  });
  for (const name of ["index", "error", "types"]) {
    writeFileSync(
      join(PACKAGE, `${name}.d.cts`),
      readFileSync(join(PACKAGE, `${name}.d.ts`), "utf8").replaceAll('.js"', '.cjs"'),
    );
  }
}

execute("cargo", ["build", "--package", "ref262-wasm", "--profile", "wasm", "--target", TARGET, "--target-dir", BUILD]);
for (const folder of [SITE, PACKAGE]) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(wasm, join(folder, "ref262.wasm"));
}
await Promise.all([buildSite(), buildPackage()]);
