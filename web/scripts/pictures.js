// Takes the pictures in docs/pictures, from the built playground.
/** @import { Page } from "puppeteer-core" */
import { join } from "node:path";
import { fragmentOf } from "../playground/link.js";
import { DESKTOP, launch } from "./browser.js";
import { readGallery, ROOT, SITE } from "./places.js";
import { serve } from "./serve.js";

const [browser, site] = [await launch(), await serve(SITE)];

/**
 * @param {string} name
 * @param {string} topic words of an example's question
 * @param {"light" | "dark"} scheme
 * @param {(page: Page) => Promise<unknown>} prepare
 */
async function take(name, topic, scheme, prepare) {
  const [{ files }] = readGallery().filter(({ question }) => question.includes(topic));
  const page = await browser.newPage();
  await page.setViewport(DESKTOP);
  await page.emulateMediaFeatures([
    { name: "prefers-color-scheme", value: scheme },
    { name: "prefers-reduced-motion", value: "reduce" },
  ]);
  await page.goto(site.url + (await fragmentOf({ files }, { step: 1 })));
  await page.waitForSelector(".source .line");
  await prepare(page);
  await page.screenshot({ path: join(ROOT, "docs/pictures", `${name}.png`) });
}

await take("await", "awaits", "light", async (page) => {
  while (!(await page.$('[data-queue="microtask"] .context'))) await page.keyboard.press("ArrowRight");
});
await take("closures", "closure keep", "dark", async (page) => {
  await page.click('[data-line="9"] .number');
  await page.click('[data-line="4"] .askable ::-p-text(count)');
  await page.waitForSelector(".aside .summary");
});
site.close();
await browser.close();
