// `ref262 dap`, through the client that the protocol's makers test with. Its types check every message at the end.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Client } from "../scripts/debug-client.js";
import { BUILD, WEB } from "../scripts/places.js";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "ref262 dap-")));
after(() => rmSync(folder, { recursive: true }));
const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
const received = [];

class Session extends Client {
  output = [];

  constructor(t, options) {
    // An editor starts the adapter in the project.
    super(options, folder);
    this.messages = [];
    let unread = Buffer.alloc(0);
    this.process.stdout.on("data", (data) => {
      unread = Buffer.concat([unread, data]);
      for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.subarray(0, 40)));) {
        const end = header[0].length + Number(header[1]);
        if (unread.length < end) break;
        this.messages.push(JSON.parse(unread.subarray(header[0].length, end)));
        unread = unread.subarray(end);
      }
    });
    this.on("output", ({ body }) => this.output.push(`${body.category} ${body.output.trimEnd()}`));
    t.after(() => (received.push(...this.messages), this.process.kill()));
  }

  async value(expression, frameId, context = "repl") {
    return (await this.ask("evaluate", { expression, frameId, context })).result;
  }

  async variables(variablesReference, options) {
    return (await this.ask("variables", { variablesReference, ...options })).variables;
  }

  /** Each scope's name without its id, with its variables as text. */
  async scopes(frameId) {
    const describe = async ({ name, variablesReference }) =>
      `${name.replace(/^E\d+ /, "")}: ${(await this.variables(variablesReference)).map((it) => `${it.name}=${it.value}`).join(" ")}`;
    return Promise.all((await this.ask("scopes", { frameId })).scopes.map(describe));
  }

  async linesAfter(...commands) {
    const lines = [];
    for (const command of commands) lines.push((await this.stopAfter(command)).line);
    return lines;
  }

  async finish(command = "continue") {
    const events = Promise.all([this.waitForEvent("exited"), this.waitForEvent("terminated")]);
    await this.ask(command, { threadId: 1 });
    return (await events)[0].body.exitCode;
  }
}

/** All but `configurationDone`. */
async function launch(t, text, { name = "main.js", breakpoints, options, ...settings } = {}) {
  const session = new Session(t, options);
  session.source = { path: write(name, text) };
  await Promise.all([session.waitForEvent("initialized"), session.initializeRequest()]);
  await session.ask("launch", { program: session.source.path, ...settings });
  if (breakpoints) await session.ask("setBreakpoints", { source: session.source, breakpoints });
  return session;
}

async function stopped(t, text, settings) {
  const session = await launch(t, text, settings);
  return [session, await session.stopAfter("configurationDone")];
}

const CALLS = `function twice(n) {
  const result = 2 * n;
  return result;
}
let total = 0;
for (let i = 1; i <= 5; i++) {
  total += twice(i);
}
console.log(total);`;

test("the client's own recipe hits a breakpoint, and the run goes on to its end", async (t) => {
  const [session, path] = [new Session(t), write("main.js", CALLS)];
  await session.hitBreakpoint({ program: path }, { path, line: 9 });
  assert.equal(await session.finish(), 0);
  assert.deepEqual(session.output, ["stdout 30"]);
});

test("a breakpoint moves to the next statement, or says that there is none", async (t) => {
  const session = await launch(t, "0;\n\n// nothing\n  1;\n", { breakpoints: [{ line: 2 }, { line: 5 }] });
  const changes = [];
  session.on("breakpoint", ({ body: { breakpoint } }) =>
    changes.push([breakpoint.verified, breakpoint.line, breakpoint.column]),
  );
  const stop = await session.stopAfter("configurationDone");
  assert.deepEqual([stop.reason, stop.line, stop.hitBreakpointIds], ["breakpoint", 4, [1]]);
  assert.deepEqual(changes, [
    [true, 4, 3],
    [false, undefined, undefined],
  ]);
  const { breakpoints } = await session.ask("setBreakpoints", {
    source: session.source,
    breakpoints: [{ line: 3 }, { line: 1, hitCondition: "often" }],
  });
  assert.deepEqual(
    breakpoints.map((it) => it.line ?? it.message),
    [4, "a count of hits is written as 3, >3, >=3 or %3"],
  );
});

test("conditions, counts of hits and log points", async (t) => {
  const breakpoints = [
    { line: 2, condition: "n === 2" },
    { line: 3, hitCondition: ">=4" },
    { line: 7, logMessage: "{i}: {({ total })} {nope}", condition: "i < 3" },
    { line: 9, condition: "missing" },
  ];
  const [session, first] = await stopped(t, CALLS, { breakpoints });
  const stops = [`${first.line} ${await session.value("n")}`];
  for (let turn = 0; turn < 2; turn++)
    stops.push(`${(await session.stopAfter("continue")).line} ${await session.value("n")}`);
  assert.deepEqual(stops, ["2 2", "3 4", "3 5"]);
  assert.match((await session.stopAfter("continue")).text, /the condition failed: .*missing is not defined/);
  assert.match(session.output[1], /^console 2: { total: 2 } <.*nope is not defined>$/);
});

test("a function breakpoint takes a function's name or an operation's", async (t) => {
  const session = await launch(t, "const it = { valueOf() {\n  return 1; } };\nconst add = (n) =>\n  n + it;\nadd(2);");
  await session.ask("setFunctionBreakpoints", {
    breakpoints: [{ name: "add", condition: "n === 2" }, { name: "OrdinaryToPrimitive" }],
  });
  const call = await session.stopAfter("configurationDone");
  assert.deepEqual([call.reason, call.line], ["function breakpoint", 4]);
  const operation = await session.stopAfter("continue");
  assert.match(operation.text, /^OrdinaryToPrimitive\(.*number/);
  assert.deepEqual(
    operation.frames.map((it) => it.name),
    ["valueOf", "add", "(script)"],
  );
});

test("a data breakpoint watches a binding, a var or a property", async (t) => {
  const text =
    "let a = 0; var b = 0; const o = { c: 0 }, other = { c: 0 };\ndebugger;\nother.c = 1;\na = 1;\nb = 2;\no.c = 3;\ndelete o.c;\n0;";
  const [session, { frameId }] = await stopped(t, text);
  const [{ variablesReference }] = (await session.ask("scopes", { frameId })).scopes;
  const object = (await session.variables(variablesReference)).find((it) => it.name === "o").variablesReference;
  const asked = [
    { name: "a", variablesReference },
    { name: "b", frameId },
    { name: "c", variablesReference: object },
  ];
  const breakpoints = await Promise.all(asked.map((it) => session.ask("dataBreakpointInfo", it)));
  assert.equal((await session.ask("dataBreakpointInfo", { name: "o", variablesReference })).dataId, null);
  await session.ask("setDataBreakpoints", { breakpoints });
  for (const expected of ["4 a is now 1", "5 b is now 2", "6 c is now 3", "7 c is deleted"]) {
    const stop = await session.stopAfter("continue");
    assert.deepEqual([stop.reason, `${stop.line} ${stop.text}`], ["data breakpoint", expected]);
  }
  assert.equal((await session.stopAfter("reverseContinue")).text, "c is now 3");
});

test("exception breakpoints stop at every throw, or only where nothing catches it", async (t) => {
  const text =
    "function fail(n) {\n  throw new Error(`no ${n}`);\n}\ntry { fail(1); } catch {}\ntry { fail(2); } catch {}\nfail(3);";
  for (const [filters, expected] of [
    [{ filters: ["all"] }, "1"],
    [{ filters: [], filterOptions: [{ filterId: "all", condition: "n > 1" }] }, "2"],
    [{ filters: ["uncaught"] }, "3"],
  ]) {
    const session = await launch(t, text);
    await session.ask("setExceptionBreakpoints", filters);
    const stop = await session.stopAfter("configurationDone");
    assert.deepEqual([stop.reason, stop.line, await session.value("n")], ["exception", 2, expected]);
    assert.equal((await session.ask("exceptionInfo", { threadId: 1 })).description, `Error: no ${expected}`);
    if (expected !== "3") continue;
    assert.equal(await session.finish(), 1);
    assert.match(session.output[0], /^stderr .*Uncaught Error: no 3/s);
  }
});

test("a rejection stops at its throw, once it is known that nothing handles it", async (t) => {
  const session = await launch(
    t,
    "async function fail(n) {\n  throw new Error();\n}\nfail(1).catch(() => {});\nfail(2);",
  );
  await session.ask("setExceptionBreakpoints", { filters: ["uncaught"] });
  const stop = await session.stopAfter("configurationDone");
  assert.deepEqual([stop.line, await session.value("n")], [2, "2"]);
  assert.match(stop.description, /in the past/);
  assert.equal(await session.finish(), 1);
});

test("stepping in, over and out", async (t) => {
  const [session, { reason, line }] = await stopped(t, CALLS, { stopOnEntry: true });
  assert.deepEqual([reason, line], ["entry", 5]);
  const moves = ["next", "next", "next", "stepIn", "next", "stepOut", "next", "next", "next"];
  assert.deepEqual(await session.linesAfter(...moves), [6, 6, 7, 2, 3, 7, 6, 7, 6]);
});

test("stepping back shows the past, runs no code there, and prints nothing twice", async (t) => {
  const text = "let n = 1;\nconsole.log(n++);\nconst list = [{ n }];\nconsole.log(n++);\ndebugger;\nconsole.log(n);";
  const [session] = await stopped(t, text);
  const back = await session.stopAfter("stepBack");
  assert.deepEqual([back.line, await session.value("list[0].n", back.frameId, "hover")], [4, "2"]);
  await assert.rejects(session.value("n + 1"), /past is read-only/);
  const [{ variablesReference }] = (await session.ask("scopes", { frameId: back.frameId })).scopes;
  await assert.rejects(session.ask("setVariable", { variablesReference, name: "n", value: "5" }), /past is read-only/);
  assert.match((await session.ask("threads")).threads[0].name, /past/);

  await session.ask("setBreakpoints", { source: session.source, breakpoints: [{ line: 2 }] });
  const early = await session.stopAfter("reverseContinue");
  assert.deepEqual(await session.scopes(early.frameId), ["global: n=1 list=<uninitialized> this=globalThis"]);
  assert.deepEqual(await session.linesAfter("reverseContinue", "continue", "next", "continue"), [1, 2, 3, 5]);
  assert.equal(await session.value("n + 1"), "4");
  await session.finish();
  assert.deepEqual(session.output, ["stdout 1", "stdout 2", "stdout 3"]);
});

test("scopes are the chain of records, and a suspended context is a thread", async (t) => {
  const text =
    "function* count(from) {\n  let next = from;\n  yield next;\n  let late;\n}\nconst it = count(7);\nit.next();\ndebugger;\nit.next();";
  const [session] = await stopped(t, text, { host: "none" });
  const { threads } = await session.ask("threads");
  assert.deepEqual(
    threads.map((it) => it.name),
    ["Stack", "Suspended: count (C2)"],
  );
  const [frame] = (await session.ask("stackTrace", { threadId: threads[1].id })).stackFrames;
  const scopes = await session.scopes(frame.id);
  assert.deepEqual([frame.line, scopes[0], scopes.length], [3, "declarative: next=7 late=<uninitialized>", 3]);
  assert.match(scopes[1], /^function count: from=7 arguments=.* this=globalThis$/);
  assert.equal(await session.value("next + from", frame.id), "14");
  assert.equal((await session.stopAfter("next", { threadId: threads[1].id })).line, 4);
});

test("variables and frames come in pages, and looking calls no getter", async (t) => {
  const text =
    "const big = Array.from({ length: 30000 }, (_, n) => n), o = { get loud() { console.log(1); } };\n(function down(n) { if (n) down(n - 1); else debugger; })(30);";
  const [session, { frameId }] = await stopped(t, text);
  const { variablesReference, indexedVariables } = await session.ask("evaluate", { expression: "big", frameId });
  assert.equal(indexedVariables, 30_000);
  const names = async (options) => (await session.variables(variablesReference, options)).map((it) => it.name);
  assert.deepEqual(await names({ filter: "indexed", start: 20_000, count: 2 }), ["20000", "20001"]);
  assert.deepEqual(await names({ filter: "named" }), ["length", "[[Prototype]]"]);
  assert.deepEqual(await names({ start: 29_999, count: 2 }), ["29999", "length"]);
  const { stackFrames, totalFrames } = await session.ask("stackTrace", { threadId: 1, startFrame: 30, levels: 5 });
  assert.deepEqual([stackFrames.map((it) => it.name), totalFrames], [["down", "(script)"], 32]);
  assert.equal(await session.value("o.loud", frameId, "hover"), "<getter>");
  assert.equal(await session.value("'a'.repeat(999)", frameId, "clipboard"), "a".repeat(999));
  assert.deepEqual(session.output, []);
});

test("setVariable changes the run, and the past still shows what was so then", async (t) => {
  const [session, { frameId }] = await stopped(
    t,
    "let n = 1; const o = { p: 1 };\ndebugger;\n0;\ndebugger;\nconsole.log(n, o.p);",
  );
  const [{ variablesReference }] = (await session.ask("scopes", { frameId })).scopes;
  const set = (reference, name, value) => session.ask("setVariable", { variablesReference: reference, name, value });
  assert.equal((await set(variablesReference, "n", "n + 1")).value, "2");
  await assert.rejects(set(variablesReference, "o", "0"), /TypeError/);
  await set((await session.variables(variablesReference))[1].variablesReference, "p", "[n]");
  await session.stopAfter("continue");
  for (const expected of ["2", "1"]) {
    await session.stopAfter("stepBack");
    assert.equal(await session.value("n"), expected);
  }
  await session.linesAfter("continue");
  await session.finish();
  assert.deepEqual(session.output, ["stdout 2 [ 2 ]"]);
});

test("an evaluation that throws, loops or fills the memory leaves the run intact", async (t) => {
  const [session] = await stopped(t, "let n = 1;\ndebugger;\nconsole.log(n);", {
    options: ["--max-memory", "64", "--max-steps", "1000"],
  });
  for (const [code, complaint] of [
    ["null.x", /TypeError/],
    ["1 +", /SyntaxError/],
    ["for (;;);", /stopped after/],
    ["(function f() { f(); })()", /RangeError/],
    ["for (const all = []; ; ) all.push(new ArrayBuffer(1 << 22));", /memory/],
  ])
    await assert.rejects(session.value(code), complaint);
  assert.equal(await session.finish(), 0);
  assert.deepEqual(session.output, ["stdout 1"]);
});

test("eval code has a source, and modules and CommonJS have their files", async (t) => {
  const library = write("library.mjs", "export function run() {\n  return eval('0;\\ndebugger;');\n}");
  const required = write("required.cjs", "exports.a = 1;\nexports.b = 2;");
  const session = await launch(t, "import { run } from './library.mjs';\nimport './required.cjs';\nrun();", {
    name: "main.mjs",
    host: "node",
  });
  await session.ask("setBreakpoints", { source: { path: required }, breakpoints: [{ line: 2 }] });
  assert.equal((await session.stopAfter("configurationDone")).frames[0].source.path, required);
  const { frames } = await session.stopAfter("continue");
  assert.equal((await session.ask("source", frames[0].source)).content, "0;\ndebugger;");
  assert.deepEqual([frames[0].line, frames[1].source.path], [2, library]);
  assert.equal(
    (await session.stopAfter("stepBack")).frames[0].source.sourceReference,
    frames[0].source.sourceReference,
  );
});

test("an operation's stop lists each call that its instruction has made", async (t) => {
  const session = await launch(t, 'const o = { valueOf() {\n return 1; } };\n"" + o;');
  await session.ask("setFunctionBreakpoints", { breakpoints: [{ name: "ToPrimitive" }] });
  const { text, frames } = await session.stopAfter("configurationDone");
  assert.match(text, /^2 calls .*\nToPrimitive\("".*\nToPrimitive\(Object #1, ~default~\)$/);
  assert.equal(frames[0].name, "valueOf");
  const events = session.messages.filter((it) => it.type === "event").map((it) => it.event);
  assert.deepEqual(
    events.filter((it) => it === "thread" || it === "stopped"),
    ["thread", "stopped"],
  );
});

test("an array's length is watched, a hover reads what is inherited, and braces make an object", async (t) => {
  const [session, { frameId }] = await stopped(
    t,
    "const list = [1], heir = { __proto__: { a: 5 } };\ndebugger;\nlist.push(2);",
  );
  assert.equal(await session.value("heir.a", frameId, "hover"), "5");
  assert.equal(await session.value("Math.PI", frameId, "hover"), String(Math.PI));
  assert.equal(await session.value("{ a: 1, b: new Map([[1, 2]]) }", frameId), "{ a: 1, b: Map(1) { 1 => 2 } }");
  const { variablesReference } = await session.ask("evaluate", { expression: "list", frameId });
  const breakpoints = [await session.ask("dataBreakpointInfo", { name: "length", variablesReference })];
  await session.ask("setDataBreakpoints", { breakpoints });
  assert.equal((await session.stopAfter("continue")).text, "length is now 2");
});

test("the debug console asks why", async (t) => {
  const [session] = await stopped(t, "console.log(price);\nvar price = 7;\nprice *= 6;\ndebugger;\nnull.x;");
  assert.match(await session.value("why price"), /42/);
  assert.match(await session.value("why 1:13"), /undefined/);
  assert.match(await session.value("why output 1"), /synchronously/);
  assert.match(await session.value("why"), /null/);
  await assert.rejects(session.value("why cost"), /has not come to cost/);
  assert.deepEqual(session.output, ["stdout undefined"]);
});

test("pause stops an endless loop, and a breakpoint can be set while it runs", async (t) => {
  const session = await launch(t, "let n = 0;\nfor (;;)\n  n++;");
  await session.ask("configurationDone");
  await assert.rejects(session.ask("stackTrace", { threadId: 1 }), /notStopped/);
  assert.equal((await session.stopAfter("pause")).reason, "pause");
  await session.ask("continue", { threadId: 1 });
  const stop = await session.stopAfter("setBreakpoints", { source: session.source, breakpoints: [{ line: 3 }] });
  assert.equal(stop.reason, "breakpoint");
  await session.finish("terminate");
});

test("pause stops jobs that run no statement", async (t) => {
  for (const text of ["setInterval(() => {});", "setInterval(Math.abs);"]) {
    const session = await launch(t, text);
    await session.ask("configurationDone");
    assert.equal((await session.stopAfter("pause")).reason, "pause");
    await session.ask("continue", { threadId: 1 });
    await session.stopAfter("pause");
    assert.equal(await session.value("1 + 1"), "2");
  }
});

test("a client that goes leaves no process, whatever the program is doing", async (t) => {
  for (const text of [
    "debugger;",
    "for (;;);",
    '/^(a*)*\\1b$/.test("a".repeat(200) + "cb");',
    "setInterval(() => {});",
  ]) {
    for (const leave of [(it) => it.ask("disconnect"), (it) => it.process.stdin.end()]) {
      const session = await launch(t, text);
      await session.ask("configurationDone");
      assert.deepEqual((await Promise.all([once(session.process, "exit"), leave(session)]))[0], [0, null], text);
    }
  }
});

test("a malformed message gets an error response, and the next one is understood", async (t) => {
  const session = new Session(t);
  const framed = (text) => `Content-Length: ${text.length}\r\n\r\n${text}`;
  const bad = [
    framed("{nope"),
    framed("[]"),
    framed('{"seq":90}'),
    "Content-Length: many\r\n\r\n{}",
    framed('{"seq":91,"type":"request","command":"launch","arguments":7}'),
  ];
  session.process.stdin.write(bad.join(""));
  await session.initializeRequest();
  assert.deepEqual(
    session.messages.slice(0, 5).map((it) => it.success),
    Array(5).fill(false),
  );
  await assert.rejects(session.ask("fly"), /does not take the request "fly"/);
  await assert.rejects(session.ask("launch", { program: "missing.js" }), /cannot read missing.js/);
  await assert.rejects(session.ask("launch", { program: write("main.js", ""), host: "deno" }), /deno/);
});

test("a syntax error is reported, and noDebug passes a debugger statement", async (t) => {
  const broken = await launch(t, "let let;");
  assert.equal(await broken.finish("configurationDone"), 1);
  assert.match(broken.output[0], /^stderr .*SyntaxError/s);
  assert.equal(
    await (await launch(t, "debugger; process.exitCode = 3;", { noDebug: true })).finish("configurationDone"),
    3,
  );
});

test("a client may count from 0, use URLs, and reach its files through a link", async (t) => {
  write("main.js", "0;\n  1;");
  symlinkSync(folder, join(folder, "link"));
  const [session, path] = [new Session(t), pathToFileURL(join(folder, "link/main.js")).href];
  await session.ask("initialize", {
    adapterID: "ref262",
    linesStartAt1: false,
    columnsStartAt1: false,
    pathFormat: "uri",
  });
  await session.ask("setBreakpoints", { source: { path }, breakpoints: [{ line: 1 }] });
  await session.ask("launch", { program: path });
  const [{ line, column, source }] = (await session.stopAfter("configurationDone")).frames;
  assert.deepEqual([line, column, source.path], [1, 2, path]);
});

test("each message so far has the protocol's type, and each capability has been used", () => {
  const capital = (name) => name[0].toUpperCase() + name.slice(1);
  const typeOf = ({ event, success, command }) =>
    event ? `${capital(event)}Event` : success ? `${capital(command)}Response` : "ErrorResponse";
  const distinct = new Set(
    received.map(
      (it) => `<P.${typeOf(it)}>(${JSON.stringify({ ...it, seq: 1, request_seq: it.event ? undefined : 1 })});`,
    ),
  );
  const path = join(BUILD, "messages.ts");
  mkdirSync(BUILD, { recursive: true });
  const head = `import type { DebugProtocol as P } from ${JSON.stringify(join(WEB, "node_modules/@vscode/debugprotocol"))};`;
  writeFileSync(
    path,
    [head, "declare function is<T>(message: T): void;", ...[...distinct].map((it) => `is${it}`)].join("\n"),
  );
  const tsc = [
    join(WEB, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--types",
    "node",
    "--skipLibCheck",
    "--lib",
    "es2020",
    path,
  ];
  assert.equal(spawnSync(process.execPath, tsc, { cwd: WEB, encoding: "utf8" }).stdout, "");

  const answered = new Set(received.filter((it) => it.success).map((it) => it.command));
  const declared = Object.keys(received.find((it) => it.command === "initialize").body);
  const requests = [
    "configurationDone",
    "setFunctionBreakpoints",
    "setDataBreakpoints",
    "setExceptionBreakpoints",
    "exceptionInfo",
    "stepBack",
    "setVariable",
    "terminate",
  ];
  assert.deepEqual([declared.length, requests.filter((it) => !answered.has(it))], [15, []]);
});
