// The playground's runs, files and links, and what it does when something fails.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fragmentOf } from "../playground/link.js";

import { paste } from "../scripts/browser.js";
import { PACKAGE, readGallery, SITE } from "../scripts/places.js";
import { checkMarkupIsText, MARKUP_PROGRAM, open, playground } from "./support.js";

const { run } = await import(pathToFileURL(join(PACKAGE, "index.js")));
const { site, openProgram } = await playground();

async function checkItStillRuns(reader) {
  await reader.type("console.log(6 * 7);");
  await reader.chord("Control", "Enter");
  await reader.see(".printout pre", "42");
}

test("the first load is at most 2 MB", () => {
  const twins = readdirSync(SITE).filter((name) => name.endsWith(".br"));
  assert.equal(2 * twins.length, readdirSync(SITE).length);
  assert.ok(twins.reduce((sum, name) => sum + statSync(join(SITE, name)).size, 0) <= 2e6);
});

test("each example is a question, and shows all that it prints", async (t) => {
  const reader = await open(t, site.url);
  for (const { question, files } of readGallery()) {
    assert.match(question, /\?$/);
    await reader.click("#examples");
    await reader.click(".gallery .choice", question);
    await reader.see(".counter", /step/);
    const { output } = run(files[0][1], { name: "main.js", files: Object.fromEntries(files) });
    assert.deepEqual(await reader.texts(".printout pre"), output, question);
  }
});

for (const [title, program] of [
  [/endless loop/i, "console.log('in');\nwhile (true) {}"],
  [/interval/i, "console.log('in');\nsetInterval(() => {}, 1000);"],
  [/recursion/i, "console.log('in');\n(function down() { down(); })();"],
]) {
  test(`a run is called what it is: ${title.source}`, async (t) => {
    const reader = await openProgram(t, program);
    await reader.see(".printout pre", "in");
    await reader.see(".fault b", new RegExp(title.source.slice(1)));
    await reader.see(".fault button", "main.js, line 2");
    await checkItStillRuns(reader);
  });
}

const RECURSIONS = [
  "[1, 2].sort(() => eval('f()'))",
  "[1, 2].sort(f)",
  "new Int8Array(2).sort(f)",
  "[1].map(f)",
  "[1].flatMap(f)",
  "Array.from([1], f)",
  "[1].values().map(f).toArray()",
  "Object.groupBy([1], f)",
  "Object.assign({}, { get x() { f(); } })",
  "({ set x(_) { f(); } }).x = 1",
  "`${{ toString: f }}`",
  "[{ toString: f }].join()",
  "new Date({ valueOf: f })",
  "JSON.stringify({ toJSON: f })",
  "JSON.parse('1', f)",
  "new Proxy({}, { get: f }).x",
  "'a'.replace(/a/, f)",
  "new Set((function* () { f(); })())",
  "structuredClone({ get x() { f(); } })",
].map((recursion) => `function f() { ${recursion}; } f();`);

for (const browser of ["chrome", "firefox"]) {
  test(`recursion that nests in Rust is a RangeError in ${browser}`, async (t) => {
    const reader = await openProgram(t, "", { browser });
    for (const line of RECURSIONS) {
      await paste(reader.page, `try { ${line} } catch (error) { console.log(error.name); }`);
      await reader.click("#run");
      await reader.see(".notice:not(:empty), .counter:not(:empty)");
      assert.deepEqual(await reader.texts(".printout pre, .notice"), ["RangeError", ""], line);
    }
  });

  test(`markup in a program stays text in ${browser}`, async (t) => {
    await checkMarkupIsText(await openProgram(t, MARKUP_PROGRAM, { browser }));
  });
}

test("Stop ends a catastrophic regular expression, and a run that ends leaves the editor alone", async (t) => {
  const reader = await openProgram(t, '/^(a*)*\\1b$/.test("a".repeat(200) + "cb");');
  await reader.see(".fault.waiting");
  await reader.type("// still typing");
  await reader.click(".fault button", "Stop");
  await reader.see(".fault.unfinished");
  await reader.see(".cm-content", "// still typing");
  await checkItStillRuns(reader);
});

test("an unhandled rejection is no success, and blank lines are printed", async (t) => {
  const reader = await openProgram(t, "console.log('');\nconsole.log('a\\n\\nb');\nPromise.reject(new Error('no'));");
  await reader.see(".fault", /rejection.*line 3.*Error: no/);
  assert.deepEqual(await reader.texts(".printout pre"), ["", "a\n\nb"]);
});

test("a syntax error is marked where it is, and pasted HTML is called that", async (t) => {
  const reader = await openProgram(t, "let é𝒳; let twice; let twice;");
  await reader.see(".fault.refused", /SyntaxError/);
  await reader.see(".cm-line .at-fault", "twice");
  await reader.type("<script>alert(1)</script>");
  await reader.see(".complaint", /HTML/);
});

test("files are added, renamed and removed, and an error opens its file", async (t) => {
  const reader = await openProgram(t, 'import data from "./data.json" with { type: "json" };\nconsole.log(data.n);');
  const submitName = async (label, name) => {
    await reader.click(`[aria-label="${label}"]`);
    await reader.see("dialog input");
    await reader.page.keyboard.type(`${name}\n`);
  };
  await reader.see(".fault.refused", /data.json/);
  await submitName("Add a file", "./main.js");
  await reader.see("dialog .complaint", /already a file named main.js/);
  await reader.click("dialog button", "Close");
  await submitName("Add a file", "dta.json");
  await reader.type('{ "n": 7, "m": 8 }');
  await submitName("Rename or remove this file", "data.json");
  await reader.click("#run");
  await reader.see(".printout pre", "7");
  assert.deepEqual(await reader.texts(".cm-line.faulty"), []);

  await reader.click('[aria-label="Rename or remove this file"]');
  await reader.click("dialog button", "Remove");
  await reader.see(".fault.refused", /data.json/);
  await reader.click(".notice button", "Undo");
  await reader.see(".printout pre", "7");

  const files = [
    ["main.js", 'import "./other.js";'],
    ["other.js", "0;\nnull.x;"],
  ];
  await (await openProgram(t, files)).see(".cm-line.faulty", "null.x;");
});

test("two tabs that change one draft both keep their text", async (t) => {
  const first = await open(t, site.url);
  await first.type("// both");
  const second = await open(t, site.url, { context: first.page.browserContext() });
  await second.see(".cm-content", "// both");
  await second.type("// second");
  await first.page.bringToFront();
  await first.type("// first");
  await first.click("#examples");
  assert.deepEqual(await first.texts(".drafts .choice"), ["// first", "// second"]);
});

/** Made by the release that had no choice of host. */
const STORED_LINK =
  "#program=eJyLjlbKTczM08sqVtJRyswtyC8qUahWKM6sUKhVSCvKz1WIUdLTB3KBCmKUrGPykvPzivNzUvVy8tM1QKq0FMw1rZVidaKVIIqApqRWgE0BqSwBm2SrYAZUEgsAgEwi8w%3D%3D";

test("a link from before the choice of host opens, with the host left automatic", async (t) => {
  const reader = await open(t, site.url + STORED_LINK);
  await reader.see(".printout pre", "42");
  await reader.see("#host", /^auto: mixed/);
});

test("choosing the host or the kind runs the program again, and the address carries both", async (t) => {
  const reader = await openProgram(t, "console.log(typeof window, typeof process, typeof this);");
  await reader.see(".printout pre", "object object object");
  await reader.page.select("#host", "browser");
  await reader.page.select("#kind", "module");
  await reader.see(".printout pre", "object undefined undefined");
  await reader.page.waitForFunction('location.hash.includes("kind=module")');
  const shared = await open(t, await reader.page.evaluate("location.href"));
  await shared.see(".printout pre", "object undefined undefined");
});

test("a link that is damaged, or has an unknown host, says so", async (t) => {
  const link = site.url + (await fragmentOf({ files: [["main.js", "6 * 7;"]] }));
  await (await open(t, link.slice(0, -12))).see(".notice", /damaged/);
  const reader = await open(t, `${link}&host=deno`);
  await reader.see(".notice", /host "deno"/);
  assert.equal(await reader.program(), "6 * 7;");
});

test("a download of the model that fails can be tried again", async (t) => {
  const [answer] = site.server.listeners("request");
  const refuse = (request, response) =>
    request.url.endsWith(".wasm") ? response.writeHead(503).end() : answer(request, response);
  site.server.off("request", answer).on("request", refuse);
  const reader = await openProgram(t, "console.log(1);", { expected: /503/ });
  await reader.see(".notice", /could not be downloaded/).finally(() => {
    site.server.off("request", refuse).on("request", answer);
  });
  await reader.click(".notice button", "Try again");
  await reader.see(".printout pre", "1");
});

test("the keyboard alone edits, runs, steps and asks", async (t) => {
  const reader = await openProgram(t, "var price = 7;\nconsole.log(price);\nprice++;");
  await reader.see(".printout");
  const { keyboard } = reader.page;
  while (!(await reader.page.$(".cm-content:focus"))) await keyboard.press("Tab");
  await keyboard.press("Escape");
  await keyboard.press("l");
  await keyboard.type("2\n");
  await reader.see('.line.here[data-line="2"]');
  await keyboard.press("w");
  await reader.see(".aside h2", /console/);
  await keyboard.press("Escape");
  await reader.page.focus('[aria-label="Step by"]');
  await keyboard.press("ArrowRight");
  await reader.see('.line.here[data-line="3"]');
});
