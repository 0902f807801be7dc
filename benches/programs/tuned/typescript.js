// A compiler in the style of closures: it checks the types of acorn, and writes it out as ES5.
import ts from "typescript";
import library from "../node_modules/typescript/lib/lib.es5.d.ts" with { type: "text" };
import { report, source } from "../support.js";

const files = { "lib.d.ts": library, "acorn.ts": source };
const host = {
  getSourceFile: (name, version) => files[name] && ts.createSourceFile(name, files[name], version),
  getDefaultLibFileName: () => "lib.d.ts",
  getCurrentDirectory: () => "",
  getCanonicalFileName: (name) => name,
  getNewLine: () => "\n",
  useCaseSensitiveFileNames: () => true,
  fileExists: (name) => name in files,
  readFile: (name) => files[name],
  writeFile: (_, text) => report(text),
};
const program = ts.createProgram(["acorn.ts"], { target: ts.ScriptTarget.ES5, types: [] }, host);
report(program.getSemanticDiagnostics().map((it) => it.code).join());
program.emit();
