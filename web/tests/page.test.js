// The page that `ref262 view` writes.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { jump, PAGES, ref262, writePage } from "../scripts/browser.js";
import { readExamples } from "../scripts/places.js";
import { checkMarkupIsText, MARKUP_PROGRAM, open, SETTINGS } from "./support.js";

/** Runs in the page. */
function readPage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const keys = (selector) => all(selector).map((it) => it.dataset.key);
  const binding = (row) =>
    `E${row.parentElement.dataset.record} ${row.querySelector(".key span").firstChild.data} ${row.querySelector(".value").textContent}`;
  return {
    line: Number(document.querySelector(".line.here")?.dataset.line),
    stack: keys(".frames .context"),
    suspended: keys(".context.suspended[data-key]").toSorted(),
    records: keys(".record .title").toSorted(),
    bindings: all(".binding").map(binding).toSorted(),
    jobs: keys('.lane:not([data-queue="running"]) .job').toSorted(),
    output: all(".printed pre").map((line) => line.textContent),
  };
}

function shown(value) {
  const text = value?.type === "function" ? value.text.replace(/^function( \(anonymous\))?/, "ƒ") : value?.text;
  return value ? text + (value.id === undefined ? "" : ` #${value.id}`) : "uninitialized";
}

const expectation = ({ line, stack, suspended, environments, queues }, output) => ({
  line,
  stack: stack.map(({ id }) => `C${id}`),
  suspended: suspended.map(({ id }) => `C${id}`).toSorted(),
  records: environments.map(({ id }) => `E${id}`).toSorted(),
  bindings: environments
    .flatMap(({ id, bindings }) => bindings.map((it) => `E${id} ${it.name} ${shown(it.value)}`))
    .toSorted(),
  jobs: Object.values(queues)
    .flatMap((jobs) => jobs.map(({ id }) => `J${id}`))
    .toSorted(),
  output,
});

for (const [[name]] of Object.values(readExamples())) {
  test(`${name} shows the state of ref262 state at each statement`, async (t) => {
    const reader = await open(t, writePage(name).url);
    await reader.click(".options input");
    await reader.page.select('[aria-label="Step by"]', "event");
    const output = [];
    for (const line of ref262(["state", name, "--every-statement", "--format", "json"]).trim().split("\n")) {
      const state = JSON.parse(line);
      output.push(...state.output);
      await jump(reader.page, state.step);
      assert.deepEqual(await reader.page.evaluate(readPage), expectation(state, output), `step ${state.step}`);
    }
  });
}

for (const settings of SETTINGS) {
  test(`a page is stepped through and asked why, in ${settings.name}`, async (t) => {
    const reader = await open(t, writePage("dead-zone.js").url, settings);
    await reader.see(".printout");
    await reader.checkInSight(".sentence", ".moves", ".context.running", ".printout");
    await reader.click('[data-line="4"] .askable', "size");
    const [{ summary }] = JSON.parse(ref262(["why", "dead-zone.js:4:15", "--format", "json"])).explanations;
    await reader.see(".aside .summary", summary.replaceAll("`", ""));
    await reader.checkAccessible();
  });
}

test("a name means its use in the running call, and an answer says when it holds", async (t) => {
  const text = "function square(n) {\n  console.log(0);\n  return n * n;\n}\nsquare(2);\nsquare(9);";
  const reader = await open(t, writePage("square.js", text).url);
  await reader.runTo(6);
  await reader.runTo(2);
  await reader.click('[data-line="3"] .askable', "n");
  await reader.see(".outcome", /^Later, at step \d+, in square\(9\): n is 9$/);
  await reader.click('[aria-label="The time before"]');
  await reader.see(".outcome", /^Earlier, at step \d+, in square\(2\): n is 2$/);
});

test("an answer that opens leaves its line of the source and of the output in sight", async (t) => {
  const text = Array.from({ length: 30 }, (_, index) => `console.log(${index + 1});`).join("\n");
  const reader = await open(t, writePage("lines.js", text).url);
  await reader.press("End");
  await reader.click(".printout pre", "27");
  await reader.see(".aside .summary");
  await reader.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  await reader.checkInSight(".line.here", ".printout:nth-child(27)");
});

test("playing moves on by itself", async (t) => {
  const reader = await open(t, writePage("call-stack.js").url);
  await reader.click('[data-press="p"]');
  await reader.see('.line.here[data-line="6"]');
});

test("the other views keep a record that only a closure holds", async (t) => {
  const text = "function make() {\n  let count = 3;\n  return () => count;\n}\nconst read = make();\nread;";
  const reader = await open(t, writePage("captured.js", text).url);
  await reader.runTo(6);
  for (const [view, pattern] of Object.entries({ tutorial: /VariableEnvironment.*ThisBinding/, es3: /scope chain/ })) {
    await reader.page.select(".options select", view);
    await reader.see(".picture", pattern);
    await reader.see(".binding", "count3");
    assert.equal((await reader.texts("path.closure")).length, 1);
  }
});

test("an object's card keeps its place from step to step", async (t) => {
  const text = "let list = null;\nfor (let n = 0; n < 3; n++) list = { n, next: list };\nlist.next.n = [];";
  const reader = await open(t, writePage("list.js", text).url);
  const places = new Map();
  for (await reader.see(".sentence"); !(await reader.texts(".sentence"))[0].includes("is over");) {
    await reader.press("ArrowRight");
    const cards = await reader.page.$$eval("div.object", (all) => all.map((it) => [it.dataset.key, it.style.cssText]));
    for (const [key, place] of cards) assert.equal(places.get(key) ?? places.set(key, place).get(key), place);
  }
  assert.equal(places.size, 4);
  assert.equal((await reader.texts("path.reference")).length, 4);
});

test("the current line stays in sight in a long file, and a line that is not reached says so", async (t) => {
  const reader = await open(t, writePage("tall.js", `0;\nif (0)\n  0;${"\n".repeat(2000)}1;`).url);
  await reader.click('[data-line="3"] .number');
  await reader.see(".notice", /No statement on line 3/);
  await reader.press("End");
  await reader.press("ArrowLeft");
  assert.equal(await reader.line(), 2003);
  await reader.checkInSight(".line.here");
});

test("markup in a program stays text", async (t) => {
  await checkMarkupIsText(await open(t, writePage("markup.js", MARKUP_PROGRAM).url));
});

test("a list too long to record says that there is more", async (t) => {
  const reader = await open(t, writePage("long.js", "var many = Array(5000).fill(0);").url);
  await reader.press("End");
  await reader.click("div.object");
  await reader.see(".aside .note", "… and more");
});

test("an empty program has a page", async (t) => {
  await (await open(t, writePage("empty.js", "").url)).see(".console", "The program prints nothing.");
});

test("a run that loads too much starts late, says so, and keeps its step numbers", async (t) => {
  writePage("library.mjs", "for (let i = 0; i < 200; i++); console.log('loaded'); export const twice = (x) => 2 * x;");
  const text = "import { twice } from './library.mjs';\nconst four = twice(2);\nconsole.log(four);";
  const reader = await open(t, writePage("late.mjs", text, ["--max-events", "300"]).url);
  await reader.see(".limits", /starts at step \d+, where late.mjs goes on/);
  assert.deepEqual(await reader.texts(".printed pre"), ["loaded"]);
  await reader.runTo(3);
  const state = JSON.parse(ref262(["state", "late.mjs", "--at", "late.mjs:3", "--format", "json"], PAGES));
  assert.equal(await reader.step(), state.step);
  await reader.press("End");
  assert.deepEqual(await reader.texts(".printed pre"), ["loaded", "4"]);
  await reader.see(".sentence", /The run is over/);
});

test("a default constructor is a key step, and an arrow function's expression can be run to", async (t) => {
  const reader = await open(t, writePage("dog.js", "new (class Dog {})();\n[7].map((x) =>\n  x);").url);
  await reader.see(".context.running");
  while (!(await reader.texts(".context.running"))[0].includes("Dog")) await reader.press("ArrowRight");
  await reader.runTo(3);
  await reader.see(".binding", "x7");
});

test("an error beyond the recording has a window of its own", async (t) => {
  const text = "for (var i = 0; i < 2000; i++);\nconsole.log(i);\nnull.x;";
  const reader = await open(t, writePage("far.js", text, ["--max-events", "1000"]).url);
  await reader.click(".fault button", "far.js, line 3");
  await reader.see(".binding", "i2000");
  await reader.see(".printed pre", "2000");
});

test("an endless loop is called that, and its start can be stepped through", async (t) => {
  const { path, url } = writePage("endless.js", "for (let i = 0; ; i++) {}", ["--max-events", "20000"]);
  assert.ok(statSync(path).size < 2e6);
  const reader = await open(t, url);
  await reader.see(".fault b", /ndless loop/);
  await jump(reader.page, 19_999);
  await reader.see(".binding", /^i\d{4}/);
});
