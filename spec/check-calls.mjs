// Holds the calls that a run made to those that the specification's steps name. README.md gives the rules.
// Usage: node spec/check-calls.mjs COVERAGE.json [CLAUSE-NUMBER-PREFIX...]

import { readdirSync, readFileSync } from "node:fs";

const KINDS_THAT_RUN = [
  "abstract operation",
  "built-in function",
  "internal method",
  "concrete method",
  "numeric method",
];
const PARTS_THAT_DO_NOT_RUN = ["5", "8", "11", "12", "22.2.1", "22.2.2", "29"];
const LEAST_SHARE_ENTERED = 0.93;
const RUNS_EVERY_BUILT_IN = "BuiltinCallOrConstruct";

/**
 * @typedef {object} Clause
 * @property {string} number
 * @property {string} id
 * @property {string} title
 * @property {string} kind
 * @property {string} reason Why nothing enters it.
 * @property {string[]} calls The names that its steps call.
 * @property {string[]} asserted Those of them that only an assertion or a note has.
 * @property {boolean} evaluatesSource
 */

/** @typedef {{ clause: string, count: number, calls: string[] }} Covered */
/** @typedef {"extra" | "unseen"} Difference */

/** @type {(path: string) => string[][]} */
const rowsOf = (path) =>
  readFileSync(new URL(path, import.meta.url), "utf8")
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => line.split("\t"));

/** @type {(list?: string) => string[]} */
const namesIn = (list = "") => list.split(" ").filter(Boolean);

/** @type {(clause: Clause, parts: string[]) => boolean} */
const isUnder = (clause, parts) => parts.some((part) => `${clause.number}.`.startsWith(`${part}.`));

/** @type {(clause: Clause) => boolean} */
const runs = (clause) => KINDS_THAT_RUN.includes(clause.kind) && !isUnder(clause, PARTS_THAT_DO_NOT_RUN);

/** @type {(message: string) => never} */
function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** @returns {Map<string, Clause>} Every clause, by its id. One without steps has no kind. */
function readClauses() {
  const steps = new Map(rowsOf("calls.tsv").map((row) => [row[0], row]));
  const rows = rowsOf("clauses.tsv").slice(1);
  return new Map(
    rows.map(([number, id, title, , , reason]) => {
      const [, kind = "", direct, also, asserted, source] = steps.get(id) ?? [];
      const calls = [...namesIn(direct), ...namesIn(also)];
      return [id, { number, id, title, kind, reason, calls, asserted: namesIn(asserted), evaluatesSource: !!source }];
    }),
  );
}

/** @returns {Map<string, string>} The file of each exception, by its clause, difference and callee. */
function readExceptions() {
  const exceptions = new Map();
  const files = readdirSync(new URL("exceptions", import.meta.url)).filter((file) => file.endsWith(".tsv"));
  for (const file of files) {
    for (const row of rowsOf(`exceptions/${file}`)) {
      const [id, difference, callees, reason] = row;
      if (!clauses.has(id) || !["extra", "unseen"].includes(difference) || !callees || !reason) {
        refuse(`exceptions/${file}: expected a clause's id, extra or unseen, callees and a reason: ${row.join(" | ")}`);
      }
      for (const callee of namesIn(callees)) exceptions.set(`${id} ${difference} ${callee}`, file);
    }
  }
  return exceptions;
}

/** @type {(path: string) => Map<string, Covered>} */
function readCoverage(path) {
  try {
    /** @type {{ clauses: Covered[] }} */
    const report = JSON.parse(readFileSync(path, "utf8"));
    return new Map(report.clauses.map((covered) => [covered.clause, covered]));
  } catch (error) {
    return refuse(`cannot read the coverage in ${path}: ${error}`);
  }
}

const [path, ...prefixes] = process.argv.slice(2);
if (!path) refuse("usage: node spec/check-calls.mjs COVERAGE.json [CLAUSE-NUMBER-PREFIX...]");
const clauses = readClauses();
const exceptions = readExceptions();
const coverage = readCoverage(path);

/** @type {(clause: Clause) => boolean} */
const wasEntered = (clause) => (coverage.get(clause.id)?.count ?? 0) > 0;

const all = [...clauses.values()];
const checked = all.filter((clause) => runs(clause) && (prefixes.length === 0 || isUnder(clause, prefixes)));
if (checked.length === 0) refuse(`no clause that runs is under ${prefixes.join(" or ")}`);

// Steps never call a built-in by its name, and `Set` is the name of one as well as of an operation.
const callable = all.filter((clause) => runs(clause) && clause.kind !== "built-in function");
const mustBeSeen = new Set(callable.filter((it) => wasEntered(it) || !it.reason).map((it) => it.title));
const syntaxDirected = all.filter((clause) => clause.kind === "sdo");
const calledBySource = new Set(syntaxDirected.flatMap((clause) => [clause.title, ...clause.calls]));

/** @type {(clause: Clause) => Record<Difference, string[]>} */
function differencesOf(clause) {
  const ids = coverage.get(clause.id)?.calls ?? [];
  // A title with spaces, as some built-ins have, is written without them.
  const seen = new Set(ids.map((id) => clauses.get(id)?.title.replaceAll(" ", "") ?? id));
  /** @type {(name: string) => boolean} */
  const mayCall = (name) =>
    clause.calls.includes(name) ||
    (clause.evaluatesSource && calledBySource.has(name)) ||
    clause.title === RUNS_EVERY_BUILT_IN;
  return {
    extra: [...seen].filter((name) => !mayCall(name)),
    unseen: clause.calls.filter((name) => !seen.has(name) && !clause.asserted.includes(name) && mustBeSeen.has(name)),
  };
}

const findings = [];
const unused = new Map(exceptions);
const excepted = { extra: 0, unseen: 0 };
for (const clause of checked) {
  const heading = `${clause.number} ${clause.title} (${clause.id})`;
  if (!wasEntered(clause)) {
    if (!clause.reason) findings.push(`not entered  ${heading}`);
    continue;
  }
  const differences = differencesOf(clause);
  for (const difference of /** @type {Difference[]} */ (["extra", "unseen"])) {
    const names = differences[difference].filter((name) => !unused.delete(`${clause.id} ${difference} ${name}`));
    excepted[difference] += differences[difference].length - names.length;
    if (names.length > 0) findings.push(`${difference.padEnd(13)}${heading}: ${names.join(" ")}`);
  }
}
if (prefixes.length === 0) {
  for (const [exception, file] of unused) findings.push(`not needed   exceptions/${file}: ${exception}`);
}

const entered = checked.filter(wasEntered).length;
const share = entered / checked.length;
for (const finding of findings) console.log(finding);
console.log(`entered: ${entered} of ${checked.length} (${(Math.floor(share * 1000) / 10).toFixed(1)}%)`);
console.log(`exceptions: ${excepted.extra} extra, ${excepted.unseen} unseen`);
console.log(`findings: ${findings.length}`);
if (share < LEAST_SHARE_ENTERED) console.log(`at least ${LEAST_SHARE_ENTERED * 100}% must be entered`);
process.exitCode = findings.length > 0 || share < LEAST_SHARE_ENTERED ? 1 : 0;
