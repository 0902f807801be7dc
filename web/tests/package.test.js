// The npm package, packed and installed in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ref262 } from "../scripts/browser.js";
import { PACKAGE, readExamples, WEB } from "../scripts/places.js";
import { serve } from "../scripts/serve.js";
import { open } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "ref262-"));
after(() => rmSync(folder, { recursive: true }));
const execute = (command, ...options) => execFileSync(command, options, { cwd: folder, encoding: "utf8" }).trim();
const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));

write("package.json", '{ "type": "module" }');
execute("npm", "install", "--offline", "--no-audit", `./${execute("npm", "pack", "--silent", PACKAGE)}`);
const { run, trace, state, why, scopes, Ref262Error } = await import(
  pathToFileURL(write("user.js", 'export * from "ref262";'))
);

const json = (...options) =>
  ref262(options)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("each example gives what the command line gives", () => {
  for (const [[name, source], ...imported] of Object.values(readExamples())) {
    const options = { name, files: Object.fromEntries(imported) };
    assert.deepEqual(trace(source, options), {
      events: json("trace", name, "--format", "jsonl"),
      cut: false,
      error: null,
    });
    assert.deepEqual([state(source, options)], json("state", name, "--format", "json"));
    assert.deepEqual([scopes(source, { name })], json("scopes", name, "--format", "json"));
    assert.equal(`${run(source, options).output.join("\n")}\n`, ref262(["run", name, "--deterministic"]));
  }
});

test("why explains a place or the uncaught error", () => {
  assert.equal(
    why("console.log(price);\nvar price = 7;", { at: "1:13" }).explanations[0].diagnosis,
    "hoistedUndefined",
  );
  assert.equal(why("x; let x;").explanations[0].diagnosis, "deadZone");
});

test("faults say what kind they are", () => {
  assert.deepEqual(run("let a; let a;").error.range, [11, 12]);
  assert.equal(run("for (;;);", { maxSteps: 1000 }).error.kind, "limit");
  assert.equal(run('import "./missing.mjs";').error.kind, "import");
  assert.equal(trace("for (;;);", { maxEvents: 50 }).cut, true);
  assert.throws(() => state("1;", { at: 9 }), Ref262Error);
});

test("each kind of runaway recursion is an error that the program can catch", () => {
  const nest = (start) => `let o = ${start}; for (let i = 0; i < 1e5; i++)`;
  const programs = [
    "(function f() { f(); })()",
    "({ get x() { return this.x; } }).x",
    "(function f() { [1].map(f); })()",
    "(function f() { [1, 2].sort(f); })()",
    "(function f() { 'a'.replace(/a/, f); })()",
    "(function f() { eval('f()'); })()",
    "(function* g() { yield* g(); })().next()",
    "({ toString() { return `${this}`; } }) + ''",
    "new (class A { x = new A(); })()",
    `${nest("[]")} o = [o]; JSON.stringify(o)`,
    `${nest("[]")} o = [o]; String(o)`,
    `${nest("{}")} o = new Proxy(o, {}); o.x`,
    "JSON.parse('['.repeat(1e5))",
    "eval('['.repeat(500) + ']'.repeat(500))",
    "new RegExp('('.repeat(1e4))",
  ];
  for (const program of programs) {
    const { output } = run(`try { ${program} } catch (error) { console.log(error.name); }`);
    assert.match(output.join(), /^(Range|Syntax)Error$/, program);
  }
});

test("source that overflows the host's stack is an error, after which calls still work", () => {
  assert.throws(() => run("(".repeat(1e5)), /too deeply nested/);
  assert.deepEqual(run("console.log(1)").output, ["1"]);
});

test("its types check a user's code", () => {
  const use =
    'import { state } from "ref262"; import type { State } from "ref262/types"; const s: State = state("1", { at: 1 });';
  write("typed.ts", `${use}\n// @ts-expect-error\ns.stack[0].missing;`);
  execute(
    process.execPath,
    join(WEB, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  );
});

test("it works in a browser with no bundler", async (t) => {
  write("index.html", '<!doctype html><link rel="icon" href="data:,">');
  const site = await serve(folder);
  t.after(site.close);
  const page = await open(t, site.url);
  assert.deepEqual(
    await page.evaluate(
      'import("./node_modules/ref262/index.js").then((it) => it.run("console.log(1n << 70n)").output)',
    ),
    [`${1n << 70n}n`],
  );
});
