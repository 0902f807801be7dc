// Over generated programs, the page's moves land where the library's cursor does, and its output is the state's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { generator, puzzle } from "../ordering/puzzles.js";
import { PAGES, writePage } from "../scripts/browser.js";
import { ROOT } from "../scripts/places.js";
import { open, playground } from "./support.js";

const PROGRAMS = Number(process.env.PROGRAMS ?? 12);
const STARTS = 40;
const { openProgram } = await playground();

const STATEMENTS = [
  "plain();",
  "tail();",
  "slow();",
  "[...steps()];",
  "steps().next();",
  "[1, 2].map(plain);",
  "[1, 2].forEach(async () => await slow());",
  "try { fails(); } catch { tail(); } finally { plain(); }",
  "Promise.resolve().then(fails).catch(plain);",
  "setTimeout(slow);",
  "for (let i = 0; i < 2; i++) { plain(); }",
  "new (class { field = plain(); })();",
  "({ get x() { return plain(); } }).x;",
  "eval('plain()');",
];

function calls(seed) {
  const pick = generator(seed);
  const inner = () => pick(["0;", "[1].map((n) => n);", "queueMicrotask(() => console.log('job'));"]);
  return [
    `function plain() { ${inner()} console.log("plain"); }`,
    `function tail() { "use strict"; return plain(); }`,
    `async function slow() { ${inner()} await 0; plain(); }`,
    `function* steps() { yield plain(); ${inner()} yield; }`,
    `function fails() { plain(); throw 0; }`,
    ...Array.from({ length: 4 }, () => pick(STATEMENTS)),
  ].join("\n");
}

/** Runs in the page: what is printed at a step, and where each key leads from there. */
async function tryKeys(step) {
  const slider = document.querySelector(".track input");
  const settle = () => new Promise((done) => setTimeout(done));
  const landings = [];
  let output;
  for (const key of ["o", "O", "u", "U"]) {
    slider.valueAsNumber = step;
    slider.dispatchEvent(new Event("input"));
    await settle();
    output = [...document.querySelectorAll(".printed pre")].map((it) => it.textContent);
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: key < "a", bubbles: true }));
    await settle();
    landings.push(slider.valueAsNumber);
  }
  return { step, output, landings };
}

for (let seed = 1; seed <= PROGRAMS; seed++) {
  // In turn: calls and then queues, in each page and each browser.
  const [isPuzzle, isWritten, browser] = [seed % 3 === 0, seed % 2 === 0, seed % 4 < 2 ? "chrome" : "firefox"];
  test(`program ${seed}, in ${isWritten ? "a written page" : "the playground"} in ${browser}`, async (t) => {
    const text = isPuzzle ? puzzle("mixed", seed).text : calls(seed);
    const { url } = writePage("moves.js", text);
    const command = ["run", "--quiet", "--example", "moves", "--", join(PAGES, "moves.js")];
    const lines = execFileSync("cargo", command, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });
    const cursor = lines
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));

    const reader = await (isWritten ? open(t, url, { browser }) : openProgram(t, text, { browser }));
    await reader.see(".counter", new RegExp(`of ${cursor.length.toLocaleString("en")}$`));
    await reader.explore();
    const start = await reader.step();
    await reader.page.select('[aria-label="Step by"]', "event");

    const pick = generator(seed);
    for (const { step, over, out, output } of Array.from({ length: STARTS }, () => pick(cursor))) {
      // Where the cursor has nowhere to go, the page goes to that end of the run.
      const ends = [cursor.length, Math.min(start, step)];
      const landings = [...over, ...out].map((target, index) => target ?? ends[index % 2]);
      assert.deepEqual(await reader.page.evaluate(tryKeys, step), { step, output, landings }, text);
    }

    const printed = await reader.page.evaluate((last) => {
      const slider = document.querySelector(".track input");
      const counts = [];
      for (let step = 1; step <= last; step++) {
        slider.valueAsNumber = step;
        slider.dispatchEvent(new Event("input"));
        counts.push(document.querySelectorAll(".printed").length);
      }
      return counts;
    }, cursor.length);
    assert.deepEqual(
      printed,
      cursor.map(({ output }) => output.length),
    );
  });
}
