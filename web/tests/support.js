// Opening a page so that any error or outside request fails the test, and reading what it shows.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, ref262 } from "../scripts/browser.js";

const browser = await launch();
after(() => browser.close());

export async function open(t, url, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const problems = [];
  const own = url.startsWith("file:") ? url : `${new URL(url).origin}/`;
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  context.on("request", (request) => {
    if (!request.url().startsWith(own) && !request.url().startsWith("data:")) problems.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  return page;
}

/** Runs in the page. */
function readPage() {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const text = (element, selector) => element.querySelector(selector)?.textContent;
  const contexts = (panel) => all(`${panel} .context`).map((card) => all(".id", card).map((id) => id.textContent));
  const pair = (row) => `${text(row, ".key")}=${text(row, ".value")}`;
  return {
    step: document.querySelector(".track input").valueAsNumber,
    line: Number(document.querySelector(".line.here")?.dataset.line),
    stack: contexts(".stack"),
    suspended: contexts(".parked"),
    records: all(".record")
      .map((card) => `${card.dataset.key} ${text(card, ".outer")}`)
      .toSorted(),
    bindings: all(".binding")
      .map((row) => `E${row.dataset.record} ${pair(row)} ${text(row, ".tag")?.split(" ")[0] ?? ""}`)
      .toSorted(),
    heap: all(".heap-object").map((card) => [card.dataset.key, text(card, ".name"), all(".property", card).map(pair)]),
    closures: all('[data-arrow="closure"]').map((link) => link.textContent),
    queues: Object.fromEntries(
      all("[data-queue]").map((row) => [row.dataset.queue, all(".job", row).map((job) => job.dataset.key)]),
    ),
    output: all(".printed").map((line) => line.textContent),
  };
}

const shown = (value) => (value ? value.text + (value.id === undefined ? "" : ` #${value.id}`) : "uninitialized");
const mark = (binding) => (binding.import ? "import" : binding.mutable ? "" : "constant");
const context = (it) => [
  `C${it.id}`,
  ...[it.lexicalEnvironment, it.variableEnvironment].filter(Number.isInteger).map((id) => `E${id}`),
];

function expectation(state, output) {
  const parts = new Set(state.environments.flatMap((record) => [record.objectRecord, record.declarativeRecord]));
  const records = state.environments.filter((record) => !parts.has(record.id));
  const property = (it) => `${it.key}=${shown(it.get ?? it.set ?? it.value)}`;
  return {
    step: state.step,
    line: state.line,
    stack: state.stack.toReversed().map(context),
    suspended: state.suspended.map(context),
    records: records.map(({ id, outer }) => `E${id} outer ${outer === null ? "null" : `E${outer}`}`).toSorted(),
    bindings: state.environments
      .flatMap(({ id, bindings }) => bindings.map((it) => `E${id} ${it.name}=${shown(it.value)} ${mark(it)}`))
      .toSorted(),
    heap: state.heap.map((object) => [`#${object.id}`, object.text, object.properties.map(property)]),
    closures: state.heap.flatMap((object) =>
      object.slots.filter((slot) => "environment" in slot).map((slot) => `E${slot.environment}`),
    ),
    queues: Object.fromEntries(
      Object.entries(state.queues).map(([name, jobs]) => [name, jobs.map((job) => `J${job.id}`)]),
    ),
    output,
  };
}

/** Steps through an example to its end and back, and compares each statement with `ref262 state`. */
export async function checkEveryStatement(page, name) {
  const states = ref262(["state", name, "--every-statement", "--format", "json"])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const expected = states.map((state, index) =>
    expectation(
      state,
      states.slice(0, index + 1).flatMap((it) => it.output),
    ),
  );
  await page.selectOption('[aria-label="Step by"]', "statements");
  await page.check(".options input");
  await page.keyboard.press("Home");
  for (const [key, sequence] of [
    ["ArrowRight", expected],
    ["ArrowLeft", expected.toReversed()],
  ]) {
    for (const state of sequence) {
      await page.keyboard.press(key);
      assert.deepEqual(await page.evaluate(readPage), state);
    }
    await page.keyboard.press(key);
  }
}

export const MARKUP = '</script><img src=x onerror="document.title=1"><!--';
export const MARKUP_PROGRAM = `const text = '${MARKUP}';\nconst holder = { [text]: text, [text + 1]() {} };\nconsole.log(text);\nthrow new Error(text);`;

export async function checkMarkupIsText(page) {
  await page.click('button:text-is("End")');
  await page.click('[data-line="3"] .askable:text-is("text")');
  for (const [selector, part] of [
    [".code", MARKUP],
    [".printed", MARKUP],
    [".console .error", MARKUP],
    [".others", "</script><img"],
    [".heap", "</script><img"],
    [".why", "</script><img"],
  ]) {
    assert.ok((await page.locator(selector).first().textContent()).includes(part), selector);
  }
  for (const tab of ["Tokens", "Bytecode"]) {
    await page.click(`button:text-is("${tab}")`);
    assert.match(await page.textContent(".stage"), /<\/script><img/);
  }
  assert.equal(await page.locator('img[src="x"]').count(), 0);
}
