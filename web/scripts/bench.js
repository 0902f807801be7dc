// Measures the pages of long runs: the time to write, open and jump, and the size.
import { statSync } from "node:fs";
import { jump, launch, writePage } from "./browser.js";

const STEPS = Number(process.argv[2] ?? 100_000);
const JUMPS = 40;
const PROGRAMS = {
  loop: "let sum = 0; for (let i = 0; ; i++) { sum += i; }",
  calls: "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(40);",
  "growing heap": "const all = []; for (let i = 0; ; i++) { all.push({ i, read: () => i }); }",
  "deep stack": "function down(n) { return 1 + down(n + 1); } down(0);",
  jobs: "async function tick(n) { for (;;) { console.log(await n++); } } tick(0); tick(1e6);",
};

const browser = await launch();
const rows = [];
for (const [program, text] of Object.entries(PROGRAMS)) {
  const page = await browser.newPage();
  const start = performance.now();
  const { path, url } = writePage("long.js", text, ["--max-events", String(STEPS)]);
  const written = performance.now();
  await page.goto(url);
  await page.waitForSelector(".sentence");
  const opened = performance.now();
  const steps = Number(await page.getAttribute(".track input", "max"));
  // On a busy machine, the time that the page's thread ran says more than the clock.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const threadTime = async () =>
    1000 * Number((await session.send("Performance.getMetrics")).metrics.find((it) => it.name === "ThreadTime")?.value);
  const [jumps, running] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let turn = 1; turn <= JUMPS; turn++) {
    const before = await threadTime();
    jumps.push(await jump(page, Math.ceil((steps * ((turn * 17) % (JUMPS + 1))) / JUMPS)));
    running.push((await threadTime()) - before);
  }
  const times = {
    "write ms": written - start,
    "open ms": opened - written,
    "slowest jump ms": Math.max(...jumps),
    "most CPU ms in a jump": Math.max(...running),
  };
  const rounded = Object.entries(times).map(([name, time]) => [name, Math.round(time)]);
  rows.push({ program, steps, MB: Number((statSync(path).size / 1e6).toFixed(2)), ...Object.fromEntries(rounded) });
  await page.close();
}
console.table(rows);
await browser.close();
