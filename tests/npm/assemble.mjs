// Joins each real library with its input and the program that drives it, as one script that any engine can run.
//
//   node tests/npm/assemble.mjs NODE_MODULES OUTPUT_FOLDER
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [modules, folder] = process.argv.slice(2);
const installed = (path) => readFileSync(join(modules, path), "utf8");
const repeat = (count, part) => Array.from({ length: count }, (_, n) => part(n)).join("\n");

const typedModule = (n) => `
export enum Colour${n} { Red = ${n}, Green, Blue = Red << 2 }
export interface Named${n}<T> { readonly name: string; items?: T[] }
export namespace Shapes${n} {
  export const origin = { x: 0, y: ${n} } as const;
}
export class Store${n}<T extends object> implements Named${n}<T> {
  static count = 0;
  constructor(public readonly name: string, public items: T[] = []) { Store${n}.count++; }
  get size(): number { return this.items?.length ?? 0; }
  *[Symbol.iterator](): Iterator<T> { yield* this.items; }
  async load(fetch: (key: string) => Promise<T>, ...keys: string[]): Promise<void> {
    for (const [index, key] of keys.entries()) {
      try {
        const { ...copy } = await fetch(\`\${this.name}/\${key}?page=\${index ** 2}\`);
        this.items.push(copy as T);
      } catch { continue; }
    }
  }
}`;

const programs = {
  acorn: ["acorn/dist/acorn.js", installed("acorn/dist/acorn.js")],
  lodash: ["lodash/lodash.js", ""],
  marked: ["marked/lib/marked.umd.js", repeat(4, () => ["acorn/CHANGELOG.md", "acorn/README.md", "marked/README.md"].map(installed).join("\n"))],
  typescript: ["typescript/lib/typescript.js", repeat(25, typedModule)],
};

mkdirSync(folder, { recursive: true });
for (const [name, [library, input]] of Object.entries(programs)) {
  const driver = readFileSync(new URL(`programs/${name}.js`, import.meta.url), "utf8");
  const script = `globalThis.self ??= globalThis;\n${installed(library)}\n;const INPUT = ${JSON.stringify(input)};\n${driver}`;
  writeFileSync(join(folder, `${name}.js`), script);
}
