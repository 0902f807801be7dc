// Holds `ref262 ast` to acorn, and `ref262 scopes` to eslint-scope, on real libraries.
//
//     node tests/npm/analysis.mjs BINARY NODE_MODULES_DIR

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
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

for (const [file, sourceType] of FILES) {
  const path = join(modules, file);
  const parse = (options) => acorn.parse(readFileSync(path, "utf8"), { ecmaVersion: "latest", sourceType, ...options });
  // JSON has no regular expressions or BigInts, and ESTree allows null for their values.
  const asJson = (_, value) => (value instanceof RegExp || typeof value === "bigint" ? null : value);
  const tree = JSON.parse(JSON.stringify(parse({}), asJson));
  const manager = eslintScope.analyze(parse({ ranges: true }), { ecmaVersion: 2026, sourceType });
  const counts = { references: 0, initializations: 0 };
  const differences = [
    ...treeDifferences(ref262("ast", path, sourceType), tree, "Program"),
    ...scopeDifferences(ref262("scopes", path, sourceType), manager, counts),
  ];
  console.log(
    `${file}: ${differences.length} differences in the tree and ${counts.references} references;` +
      ` ${counts.initializations} initializations are references to ref262 alone`,
  );
  for (const difference of differences.slice(0, 10)) console.log(`  ${difference.slice(0, 300)}`);
  if (differences.length > 0 || counts.references === 0) process.exitCode = 1;
}
