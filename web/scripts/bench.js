// Times the playground, and the pages of long runs. Usage: npm run bench -- [chrome|firefox] [STEPS]
/** @import { Page } from "puppeteer-core" */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fragmentOf } from "../playground/link.js";
import { DESKTOP, jump, launch, paste, writePage } from "./browser.js";
import { readGallery, SITE } from "./places.js";
import { serve } from "./serve.js";

const STEPS = Number(process.argv[3] ?? 100_000);
const JUMPS = 40;
const FIB = "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";
const LONG_RUNS = {
  loop: "let sum = 0; for (let i = 0; ; i++) { sum += i; }",
  calls: `${FIB} fib(40);`,
  "growing heap": "const all = []; for (let i = 0; ; i++) { all.push({ i, read: () => i }); }",
  "deep stack": "function down(n) { return 1 + down(n + 1); } down(0);",
  jobs: "async function tick(n) { for (;;) { console.log(await n++); } } tick(0); tick(1e6);",
};

const browser = await launch(process.argv[2] === "firefox" ? "firefox" : "chrome");

/** @param {string} url */
async function open(url) {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport(DESKTOP);
  await page.goto(url);
  await page.waitForSelector(".sentence:not(:empty)");
  return page;
}

/** Runs in the page: from a click on Run to the frame that has the output. */
async function timeRun() {
  const start = performance.now();
  document.getElementById("run")?.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(".printout, .fault.thrown"));
  return performance.now() - start;
}

/** Each of up to 60 steps from the start, until the page is laid out. @param {Page} page */
async function timeSteps(page) {
  await page.waitForSelector(".sentence:not(:empty)");
  await page.click('[data-press="Home"]');
  const times = [];
  for (let [turn, isOver] = [0, false]; turn < 60 && !isOver; turn++) {
    const timeStep = async () => {
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const start = performance.now();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      document.body.getBoundingClientRect();
      return performance.now() - start;
    };
    times.push(await page.evaluate(timeStep));
    isOver = await page.$eval(".notice", (it) => Boolean(it.textContent));
  }
  return times;
}

/** @param {number[]} times */
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

/** @param {Record<string, number>} times */
const rounded = (times) => Object.fromEntries(Object.entries(times).map(([name, it]) => [name, Math.round(it)]));

async function timePlayground() {
  const site = await serve(SITE);
  /** @type {typeof GALLERY} */
  const programs = [...readGallery(), { question: "fib(25)", files: [["main.js", `${FIB} console.log(fib(25));`]] }];
  const rows = [];
  for (const { question, files } of programs) {
    // Each is the first program that its page runs after an empty one.
    const page = await open(site.url + (await fragmentOf({ files: files.with(0, ["main.js", ""]) })));
    await paste(page, files[0][1]);
    const run = await page.evaluate(timeRun);
    const steps = await timeSteps(page);
    const times = { "Run to output ms": run, "median step ms": median(steps), "slowest step ms": Math.max(...steps) };
    rows.push({ program: question.slice(0, 40), ...rounded(times) });
    await page.browserContext().close();
  }
  site.close();
  console.table(rows);
  const twins = readdirSync(SITE).filter((name) => name.endsWith(".br"));
  console.log(`The first load is ${twins.reduce((sum, name) => sum + statSync(join(SITE, name)).size, 0)} bytes.`);
}

async function timeLongPages() {
  const rows = [];
  for (const [program, text] of Object.entries(LONG_RUNS)) {
    const start = performance.now();
    const { path, url } = writePage("long.js", text, ["--max-events", String(STEPS)]);
    const written = performance.now();
    const page = await open(url);
    const opened = performance.now();
    const jumps = [];
    for (let turn = 1; turn <= JUMPS; turn++)
      jumps.push(await jump(page, Math.ceil((STEPS * ((turn * 17) % (JUMPS + 1))) / JUMPS)));
    const times = {
      "write ms": written - start,
      "open ms": opened - written,
      "median jump ms": median(jumps),
      "slowest jump ms": Math.max(...jumps),
    };
    rows.push({ program, MB: Number((statSync(path).size / 1e6).toFixed(2)), ...rounded(times) });
    await page.browserContext().close();
  }
  console.table(rows);
}

await timePlayground();
await timeLongPages();
await browser.close();
