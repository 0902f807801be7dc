// Takes the pictures in docs/pictures. With --all, also each example at desktop and phone width, in target/web/pictures.
import { join } from "node:path";
import { jump, launch, ref262, writePage } from "./browser.js";
import { BUILD, readExamples, ROOT } from "./places.js";

const DESKTOP = { width: 1360, height: 760 };
const PHONE = { width: 390, height: 844 };
const browser = await launch();

/**
 * @param {string} name an example
 * @param {(events: import("../package/types.js").TraceEvent[]) => { step: number } | undefined} choose
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function open(name, choose, options) {
  const events = ref262(["trace", name, "--format", "jsonl"])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const step = choose(events)?.step ?? 1;
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  await page.goto(writePage(name).url);
  await page.waitForSelector(".sentence");
  await jump(page, step - 1);
  await jump(page, step);
  return page;
}

const picture = (/** @type {string} */ name) => ({ path: join(ROOT, "docs/pictures", name), fullPage: true });

const generator = await open("generator.js", (events) => events.filter((it) => it.op === "ResumeContext")[2], {
  viewport: DESKTOP,
});
await generator.screenshot(picture("generator.png"));

const closures = await open("closures.js", (events) => events.findLast((it) => it.op === "Statement"), {
  viewport: DESKTOP,
  colorScheme: "dark",
});
await closures.click('[data-line="7"] .askable:text-is("j")');
await closures.waitForSelector(".why");
await closures.screenshot(picture("closures.png"));

for (const [title, [[name]]] of process.argv.includes("--all") ? Object.entries(readExamples()) : []) {
  for (const viewport of [DESKTOP, PHONE]) {
    const page = await open(
      name,
      (events) =>
        events
          .filter((it) => it.op === "Statement")
          .toSorted((a, b) => a.depth - b.depth)
          .at(-1),
      { viewport },
    );
    await page.screenshot({ path: join(BUILD, "pictures", `${title}-${viewport.width}.png`), fullPage: true });
    await page.close();
  }
}
await browser.close();
