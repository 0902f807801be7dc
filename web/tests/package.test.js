// The npm package, packed and installed in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { build, createServer } from "vite";
import { ref262 } from "../scripts/browser.js";
import { PACKAGE, readExamples, ROOT, WEB } from "../scripts/places.js";
import { serve } from "../scripts/serve.js";
import { open } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "ref262-"));
after(() => rmSync(folder, { recursive: true }));
const execute = (command, ...options) => execFileSync(command, options, { cwd: folder, encoding: "utf8" }).trim();
const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));

write("package.json", '{ "type": "module" }');
execute("npm", "install", "--offline", "--no-audit", `./${execute("npm", "pack", "--silent", PACKAGE)}`);
const { debug, init, run, trace, coverage, state, why, scopes, Ref262Error } = await import(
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

test("operations are traced, counted and stopped at as on the command line", () => {
  const [source, name] = ["[] == ![]", "[eval]"];
  const { events } = trace(source, { name, detail: "spec" });
  assert.deepEqual(events, json("trace", "-e", source, "--format", "jsonl", "--detail", "spec"));
  assert.equal(events.find((event) => event.op === "Leave" && event.operation === "ToPrimitive").value.text, '""');
  assert.deepEqual(coverage(source), { ...json("coverage", "-e", source, "--format", "json")[0], error: null });
  assert.deepEqual(
    [state(source, { name, on: "ToPrimitive" })],
    json("state", "-e", source, "--on", "ToPrimitive", "--format", "json"),
  );
  assert.throws(() => state(source, { on: "Await" }), /Await is never entered/);
  assert.equal(coverage("throw 1").error.kind, "uncaught");
});

test("Math and ** give the nearest Number, as on every other target", () => {
  const table = readFileSync(join(ROOT, "tests/math-values.js"), "utf8");
  assert.deepEqual(run(`${table}\nconsole.log(wrong);`).output, ["[]"]);
});

test("the option host chooses the globals, and by default the program does", () => {
  const globals = (options) => run("console.log(typeof window, typeof process, typeof URL)", options).output[0];
  assert.equal(globals({ host: "node" }), "undefined object function");
  assert.equal(globals({ host: "browser" }), "object undefined function");
  assert.equal(globals({ host: "none" }), "undefined undefined undefined");
  assert.equal(globals({}), "object object function");
  assert.equal(globals({ name: "main.cjs" }), "undefined object function");
  assert.match(trace("window", { host: "node" }).error.message, /ReferenceError/);
});

test("an unknown host is a usage error", () => {
  const isUsage = (error) => error instanceof Ref262Error && error.fault.kind === "usage" && /deno/.test(error.message);
  assert.throws(() => run("1", { host: "deno" }), isUsage);
});

test("run gives the status that a process would end with", () => {
  const status = (source) => run(source, { host: "node" }).exitCode;
  assert.deepEqual(["1", "throw 1", "let let", "process.exitCode = 3", "process.exit(4)"].map(status), [0, 1, 1, 3, 4]);
});

test("why explains a place or the uncaught error", () => {
  assert.equal(
    why("console.log(price);\nvar price = 7;", { at: "1:13" }).explanations[0].diagnosis,
    "hoistedUndefined",
  );
  assert.equal(why("x; let x;").explanations[0].diagnosis, "deadZone");
  assert.equal(why("const o = {}; o.b.c;").explanations[0].name, "o.b");
  assert.equal(why("const n = 1; n++;").explanations[0].fix?.[0].text, "let");
  assert.equal(why("(async () => { await 0; console.log(1); })();", { output: 1 }).explanations[0].ticks, 1);
  assert.ok(why("[] == ![]", { at: "1:1-1:10", tree: true }).explanations[0].tree?.length);
  assert.match(why("function f() { f(); } f();").explanations[0].summary, /keeps calling itself/);
  const isUsage = (error) => error instanceof Ref262Error && error.fault.kind === "usage";
  assert.throws(() => why("1", { at: 1, output: 1 }), isUsage);
});

test("faults say what kind they are", () => {
  assert.deepEqual(run("let a; let a;").error.range, [11, 12]);
  assert.equal(run("for (;;);", { maxSteps: 1000 }).error.kind, "limit");
  assert.equal(run('import "./missing.mjs";').error.kind, "import");
  assert.equal(trace("for (;;);", { maxEvents: 50 }).cut, true);
  assert.throws(() => state("1;", { at: 9 }), Ref262Error);
});

test("each kind of runaway recursion is an error that the program can catch", () => {
  const setup = `function nest(wrap, value) { for (let i = 0; i < 30000; i++) value = wrap(value); return value; }
    var cycle = []; cycle.push(cycle);`;
  const lines = readFileSync(join(ROOT, "tests/limits/runaway_recursion.js"), "utf8").trim().split("\n").slice(1);
  for (const line of lines) {
    const { output } = run(`${setup} try { ${line} } catch (error) { console.log(error.name); }`);
    assert.deepEqual(output, ["RangeError"], line);
  }
  assert.deepEqual(run("function sum(n) { return n && n + sum(n - 1); } console.log(sum(10000))").output, ["50005000"]);
});

const NESTINGS = [
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
  ["({a:", "})"],
  ["`${", "}`"],
  ["a => ", ""],
  ["new ", ""],
  ["if (a) ", ""],
  ["String(function () { return ", "})"],
  ["(class { static a = ", "})"],
];
const CHAINS = ["!", "a = ", "a ** ", "a ? a : ", "a.valueOf().", "a?."];

test("source of any depth runs or is a SyntaxError", () => {
  const nested = (depth) => NESTINGS.map(([start, end]) => `${start.repeat(depth)}a${end.repeat(depth)}`);
  const chained = (length) => CHAINS.map((link) => `${link.repeat(length)}a`);
  const outcome = (text) => run(`var a = 1; if (!a) ${text}`).error?.message ?? "runs";
  for (const text of [...nested(40), ...chained(200)]) assert.equal(outcome(text), "runs", text.slice(0, 30));
  for (const text of [120, 245, 500, 745].flatMap((size) => [...nested(size), ...chained(size)]))
    assert.match(outcome(text), /runs|nested too deeply/, text.slice(0, 30));
  for (const text of [...nested(20_000), ...chained(20_000)])
    assert.match(outcome(text), /nested too deeply/, text.slice(0, 30));
  assert.match(run("new RegExp('('.repeat(1e4))").error.message, /SyntaxError/);
});

test("generated code just runs", () => {
  const arms = Array.from({ length: 5000 }, (_, n) => `if (x === ${n}) x = "arm ${n}"; else `).join("");
  const program = `var x = 4999; ${arms}; console.log(${"1 + ".repeat(49_999)}1, x, [${"7,".repeat(1e6)}].length)`;
  assert.deepEqual(run(program).output, ["50000 arm 4999 1000000"]);
});

test("a program that fills memory or prints without end reaches a limit", () => {
  for (const program of [
    "for (const all = []; ; ) all.push(new ArrayBuffer(1 << 24));",
    "for (const line = 'a'.repeat(1e6); ; ) console.log(line);",
  ])
    assert.equal(run(program).error.kind, "limit");
});

test("an overflow of the host's stack is an error, after which calls still work", () => {
  const fromDeepInside = (depth) =>
    depth ? [fromDeepInside(depth - 1)][0] : run("(function again() { [0].map(again); })()");
  let error;
  for (let depth = 0; !error; depth += 200) {
    try {
      fromDeepInside(depth);
    } catch (thrown) {
      error = thrown;
    }
  }
  assert.match(error.message, /too deeply nested/);
  assert.deepEqual(run("console.log(1)").output, ["1"]);
});

test("a built-in's callback can recurse", () => {
  const program = "const sum = (n) => n && n + [n - 1].map(sum)[0]; console.log(sum(300));";
  assert.deepEqual(run(program).output, ["45150"]);
});

test("an unknown option, or one file under two names, is a usage error", async () => {
  assert.throws(() => run("1", { maxStep: 5 }), /run\(\) has no option "maxStep". It has .*maxSteps/);
  assert.throws(() => run("1", { detail: "spec" }), Ref262Error);
  await assert.rejects(init({ url: "a" }), /no option "url"/);
  assert.throws(() => run('import "./a.js"', { files: { "a.js": "", "./a.js": "" } }), /a\.js/);
});

test("debug pauses in a getter, evaluates, assigns, and goes back", () => {
  const source = "let n = 1;\nconst o = { get x() {\n  return n; } };\nconsole.log(o.x);";
  const seen = [];
  const moves = ["back", "continue", "continue"];
  const breakpoints = [{ at: 3 }, { at: 4, log: "n is {n}" }];
  const { output, log } = debug(source, { breakpoints }, (pause) => {
    seen.push([pause.reason.occasion, pause.stack[0].position.line, pause.isPast, pause.lookUp("n").text]);
    if (pause.isPast) assert.throws(() => pause.evaluate("n"), /read-only/);
    else if (seen.length === 1) {
      assert.throws(() => pause.evaluate("missing"), /ReferenceError/);
      assert.equal(pause.elements(pause.evaluate("[this.y, n + 1]").holder, 1)[0].text, "2");
      assert.match(pause.why("n").explanations[0].summary, /1/);
      assert.equal(run("console.log(1)").output[0], "1");
      pause.assign(pause.scopes().at(-1).holder, "n", "7");
    }
    return moves.shift();
  });
  assert.deepEqual(seen, [
    ["place", 3, false, "1"],
    ["step", 4, true, "1"],
    ["place", 3, false, "7"],
  ]);
  assert.deepEqual([output, log], [["7"], ["n is 1"]]);
});

test("a debugger's callback that throws or gives no move ends the run, and a pause does not outlive it", () => {
  assert.throws(() => debug("debugger; for (;;);", {}, () => assert.fail("mine")), /mine/);
  assert.throws(() => debug("debugger;", {}, () => "sideways"), /sideways/);
  assert.throws(() => debug("", { breakpoints: [{ line: 1 }] }, () => {}), /line/);
  let kept;
  assert.equal(debug("for (;;);", { stopOnEntry: true }, (pause) => ((kept = pause), "stop")).error, null);
  assert.throws(() => kept.state(), /pause is over/);
});

test("a lone surrogate in source text is kept", () => {
  assert.deepEqual(run('console.log("\ud800".charCodeAt(0))').output, [String(0xd800)]);
});

test("its types check a user's code, as a module and as CommonJS, with no DOM", () => {
  const use =
    'import { state } from "ref262"; import type { State } from "ref262/types"; const s: State = state("1", { at: 1 });';
  const names = ["typed.mts", "typed.cts"];
  for (const name of names) write(name, `${use}\n// @ts-expect-error\ns.stack[0].missing;`);
  const options = ["--strict", "--noEmit", "--module", "node16", "--lib", "es2020"];
  execute(process.execPath, join(WEB, "node_modules/typescript/bin/tsc"), ...options, ...names);
});

const PROGRAM = '"console.log(1n << 70n)"';
const PRINTED = `${1n << 70n}n`;

test("it works with require, and in Node's workers", () => {
  write("plain.cjs", `console.log(require("ref262").run(${PROGRAM}).output[0]);`);
  write("threads.cjs", 'new (require("node:worker_threads").Worker)("./plain.cjs");');
  for (const name of ["plain.cjs", "threads.cjs"]) assert.equal(execute(process.execPath, name), PRINTED);
});

test("esbuild bundles it for Node, and init takes the WebAssembly's location", () => {
  cpSync(join(PACKAGE, "ref262.wasm"), join(folder, "elsewhere.wasm"));
  const use = `import { init, run } from "ref262";
    try { run("1"); } catch (error) { console.log(/init/.test(error.message)); }
    init({ wasm: "elsewhere.wasm" }).then(() => console.log(run(${PROGRAM}).output[0]));`;
  for (const [format, name] of Object.entries({ cjs: "bundle.cjs", esm: "bundle.mjs" })) {
    const settings = { bundle: true, platform: "node", logLevel: "error", format };
    buildSync({ entryPoints: [write("entry.js", use)], outfile: join(folder, name), ...settings });
    assert.equal(execute(process.execPath, name), `true\n${PRINTED}`);
  }
});

/** A page that runs the program in its window and in a worker. `start` may give the WebAssembly's location. */
function writeApp(specifier, start = "") {
  const use = (tell) =>
    `import { init, run } from "${specifier}"; Promise.resolve(${start}).then(() => ${tell}(run(${PROGRAM}).output[0]));`;
  write("worker.js", use("postMessage"));
  write(
    "app.js",
    `const show = (text) => document.body.append(text, ";"); ${use("show")}
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => show(data);`,
  );
  write("index.html", '<!doctype html><link rel="icon" href="data:,"><script type="module" src="app.js"></script>');
}

async function checkApp(t, url) {
  for (const browser of ["chrome", "firefox"]) {
    const reader = await open(t, url, { browser, expected: /Synchronous XMLHttpRequest/ });
    await reader.see("body", new RegExp(`(${PRINTED};){2}`));
  }
}

async function checkFolder(t, path) {
  const site = await serve(path);
  t.after(site.close);
  await checkApp(t, site.url);
}

test("it works in a browser with no bundler", async (t) => {
  writeApp("./node_modules/ref262/index.js");
  await checkFolder(t, folder);
});

test("esbuild bundles it for a browser", async (t) => {
  writeApp("ref262", 'init({ wasm: "elsewhere.wasm" })');
  const outdir = join(folder, "esbuild");
  const entryPoints = ["app.js", "worker.js"].map((name) => join(folder, name));
  buildSync({ entryPoints, outdir, bundle: true, format: "esm" });
  cpSync(join(PACKAGE, "ref262.wasm"), join(outdir, "elsewhere.wasm"));
  cpSync(join(folder, "index.html"), join(outdir, "index.html"));
  await checkFolder(t, outdir);
});

test("Vite builds and serves it with no configuration", async (t) => {
  writeApp("ref262", "init()");
  const settings = { root: folder, logLevel: "error", configFile: false };
  await build(settings);
  await checkFolder(t, join(folder, "dist"));
  const server = await (await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } })).listen();
  t.after(() => server.close());
  await checkApp(t, server.resolvedUrls.local[0]);
});
