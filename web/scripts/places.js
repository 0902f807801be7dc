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

/**
 * Each folder of the gallery has a `main.js`, whose first line is the question that it answers.
 * @returns {typeof GALLERY}
 */
export function readGallery() {
  return readdirSync(join(WEB, "gallery"))
    .toSorted()
    .map((folder) => {
      const names = new Set(["main.js", ...readdirSync(join(WEB, "gallery", folder))]);
      /** @type {[string, string][]} */
      const files = Array.from(names, (name) => [name, readFileSync(join(WEB, "gallery", folder, name), "utf8")]);
      return { question: files[0][1].split("\n")[0].replace("// ", ""), files };
    });
}
