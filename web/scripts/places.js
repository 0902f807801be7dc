// Where things are read from and built to.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";

export const WEB = join(import.meta.dirname, "..");
export const ROOT = join(WEB, "..");
export const BUILD = join(ROOT, "target/web");
export const SITE = join(BUILD, "site");
export const PACKAGE = join(BUILD, "package");
export const EXAMPLES = join(ROOT, "tests/cases/examples");

/**
 * Each example by its title, with the files that it imports.
 * @returns {Record<string, [name: string, text: string][]>}
 */
export function readExamples() {
  /** @type {(name: string) => [string, string]} */
  const read = (name) => [name, readFileSync(join(EXAMPLES, name), "utf8")];
  const dependencies = readdirSync(join(EXAMPLES, "deps")).map((name) => read(`deps/${name}`));
  const programs = readdirSync(EXAMPLES)
    .filter((name) => /\.m?js$/.test(name))
    .map(read);
  return Object.fromEntries(
    programs.map(([name, text]) => [
      parse(name).name,
      [[name, text], ...dependencies.filter(([path]) => text.includes(path))],
    ]),
  );
}
