// Holds `ref262 ast` and `tokens` to acorn, and `scopes` to eslint-scope, on real libraries and on awkward text.
//
//     node tests/npm/analysis.mjs BINARY NODE_MODULES_DIR

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";

if (process.argv.length !== 4) {
  console.error("usage: node tests/npm/analysis.mjs BINARY NODE_MODULES_DIR");
  process.exit(2);
}
const [binary, modules] = process.argv.slice(2).map((path) => resolve(path));
const require = createRequire(join(modules, "any.js"));
const acorn = require("acorn");
const eslintScope = require("eslint-scope");

const FILES = [
  ["lodash/lodash.js", "script"],
  ["lodash/lodash.min.js", "script"],
  ["acorn/dist/acorn.js", "script"],
  ["acorn/dist/acorn.mjs", "module"],
  ["marked/lib/marked.umd.js", "script"],
  ["marked/lib/marked.esm.js", "module"],
];

/** Characters that take two code units, that are half of one, or that end a line, in each place that they can be. */
const AWKWARD = [
  String.raw`"\ud800"; 'use strict'; var 𠮷 = "😀\udc00\u{d83d}\ude00", é = { "\udfff": /😀\ud800/u, 𠮷 };`,
  "/* 😀\n\u2028 */ é = `😀\n${𠮷}\\ud800\u2029${`\u2028`}` + '\u2028\u2029' + 'a\\\nb\\\u2028c'; // 😀\u2028é++;",
  "class 𠮷𠮷 { #𠮷 = 1n; static { String.raw`\\u\n`; } m() { return #𠮷 in this && this.#𠮷; } }\u2029\ufeffé\n",
].join("\n");
const MODULE = String.raw`import { "😀" as a } from "\ud800" with { "\udc00": "\udc01" }; export { a as "é" };`;
const BOM = "\ufeff";
const HASHBANG = "#!/usr/bin/env node 😀\n";

/** Each as its name, its text, its encoding and its source type. */
function* savedFiles() {
  for (const [ends, end] of [["lf", "\n"], ["crlf", "\r\n"], ["cr", "\r"]]) {
    for (const [starts, start] of [["plain", ""], ["bom", BOM], ["hashbang", HASHBANG], ["bom-hashbang", BOM + HASHBANG]]) {
      yield [`${starts}-${ends}.js`, (start + AWKWARD).replaceAll("\n", end), "utf8", "script"];
    }
  }
  yield ["utf-16.js", BOM + AWKWARD, "utf16le", "script"];
  yield ["two-marks.js", BOM + BOM + AWKWARD, "utf8", "script"];
  yield ["module.mjs", BOM + MODULE + AWKWARD, "utf8", "module"];
}

function ref262(command, path, sourceType) {
  return JSON.parse(execFileSync(binary, [command, `--${sourceType}`, "--format", "json", path], { maxBuffer: 2 ** 30 }));
}

/** The places where two JSON values differ. */
function* treeDifferences(ours, theirs, path) {
  if (typeof ours !== "object" || typeof theirs !== "object" || !ours || !theirs) {
    if (ours !== theirs) yield `${path}: ${JSON.stringify(ours)}, but acorn has ${JSON.stringify(theirs)}`;
    return;
  }
  for (const key of new Set([...Object.keys(ours), ...Object.keys(theirs)])) {
    yield* treeDifferences(ours[key], theirs[key], `${path}.${key}`);
  }
}

/** acorn divides a template into more tokens, so each of ours must start and end where one of acorn's does. */
function* tokenDifferences(ours, theirs, text) {
  const starts = new Map(theirs.map((token) => [token.start, token.loc.start]));
  const ends = new Set(theirs.map((token) => token.end));
  for (const token of ours) {
    const start = starts.get(token.start);
    // Our columns are an editor's: they count from 1, and not a byte order mark.
    const column = start?.column + (start?.line === 1 && text.startsWith(BOM) ? 0 : 1);
    const isInPlace = ends.has(token.end) && token.line === start?.line && token.column === column;
    if (!isInPlace || token.text !== text.slice(token.start, token.end)) yield `acorn has no ${JSON.stringify(token)}`;
  }
  const length = (tokens) => tokens.reduce((sum, token) => sum + token.end - token.start, 0);
  if (length(ours) !== length(theirs)) yield "the tokens cover other text than acorn's";
}

/** Whether our reference and theirs mean the same declaration. */
function isSameBinding(binding, variable) {
  if (!binding || !variable) return !binding && !variable;
  if (binding.kind === "arguments") {
    // A method's source text, where its function starts, includes its name.
    return variable.defs.length === 0 && variable.scope.block.end === binding.scope.range.end;
  }
  return variable.identifiers.some((identifier) => identifier.start === binding.range.start);
}

const ACCESS = { read: "r", export: "r", delete: "r", write: "w", initialize: "w", readWrite: "rw" };

function* scopeDifferences({ scopes, references }, manager, counts) {
  const unmatched = new Map(references.map((reference) => [reference.range.start, reference]));
  // A name with a default is written twice, by eslint-scope's count.
  const theirs = new Map(manager.scopes.flatMap((scope) => scope.references).map((it) => [it.identifier.start, it]));
  for (const [start, reference] of theirs) {
    const ours = unmatched.get(start);
    const place = `${reference.identifier.name} at offset ${start}`;
    if (!unmatched.delete(start)) {
      yield `${place} is not listed`;
      continue;
    }
    counts.references++;
    const scope = scopes[ours.bindingScope];
    const binding = scope && { ...scope.bindings[ours.binding], scope };
    const access = (reference.isRead() ? "r" : "") + (reference.isWrite() ? "w" : "");
    if (ours.range.end !== reference.identifier.end || ACCESS[ours.access] !== access) {
      yield `${place} has another range or access`;
    } else if (ours.resolution === "dynamic" || !isSameBinding(binding, reference.resolved)) {
      yield `${place} resolves to ${binding ? `offset ${binding.range.start}` : "a global"} (${ours.resolution})`;
    }
  }
  // The one settled difference. A parameter, a class declaration and `let x;` each initialize their name through
  // ResolveBinding (8.6.2.1, 8.6.3, 14.3.1.2), where eslint-scope sees a declaration and no reference.
  const declared = manager.scopes.flatMap((scope) => scope.variables).flatMap((variable) => variable.identifiers);
  const declarations = new Set(declared.map((identifier) => identifier.start));
  for (const [start, { name, access }] of unmatched) {
    if (access === "initialize" && declarations.has(start)) counts.initializations++;
    else yield `${name} at offset ${start} is not a reference to eslint-scope`;
  }
}

function compare(file, path, text, sourceType) {
  // acorn refuses a hashbang after a byte order mark, so there it gets a comment of the same length.
  const readable = text.replace(/^\ufeff#!/, `${BOM}//`);
  const tokens = [];
  const parsed = acorn.parse(readable, { ecmaVersion: "latest", sourceType, locations: true, ranges: true, onToken: tokens });
  // JSON has no regular expressions or BigInts, and ESTree allows null for their values.
  const asJson = (_, value) => (value instanceof RegExp || typeof value === "bigint" ? null : value);
  const tree = JSON.parse(JSON.stringify(parsed, asJson));
  const manager = eslintScope.analyze(parsed, { ecmaVersion: 2026, sourceType });
  const counts = { references: 0, initializations: 0 };
  const differences = [
    ...treeDifferences(ref262("ast", path, sourceType), tree, "Program"),
    ...tokenDifferences(ref262("tokens", path, sourceType), tokens, text),
    ...scopeDifferences(ref262("scopes", path, sourceType), manager, counts),
  ];
  console.log(
    `${file}: ${differences.length} differences in the tree, the tokens and ${counts.references} references;` +
      ` ${counts.initializations} initializations are references to ref262 alone`,
  );
  for (const difference of differences.slice(0, 10)) console.log(`  ${difference.slice(0, 300)}`);
  if (differences.length > 0 || counts.references === 0) process.exitCode = 1;
}

for (const [file, sourceType] of FILES) {
  compare(file, join(modules, file), readFileSync(join(modules, file), "utf8"), sourceType);
}
const folder = mkdtempSync(join(tmpdir(), "ref262-"));
for (const [file, text, encoding, sourceType] of savedFiles()) {
  writeFileSync(join(folder, file), text, encoding);
  compare(file, join(folder, file), text, sourceType);
}
rmSync(folder, { recursive: true });
