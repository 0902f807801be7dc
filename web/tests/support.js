// Opening a page so that any error or outside request fails the test, and using it as a reader does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { fragmentOf } from "../playground/link.js";
import { DESKTOP, launch, PHONE } from "../scripts/browser.js";
import { SITE, WEB } from "../scripts/places.js";
import { serve } from "../scripts/serve.js";

/** Each browser at each size. A phone is used by touch. */
export const SETTINGS = ["chrome", "firefox"].flatMap((browser) => [
  { name: `${browser} on a desktop`, browser, size: DESKTOP },
  { name: `${browser} on a phone`, browser, size: PHONE },
]);

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

/** Runs in the page: whether an element has a box. */
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

class Reader {
  constructor(page, { browser, size }) {
    Object.assign(this, { page, browser, isPhone: size === PHONE });
  }

  /** Waits for an element that is shown, and whose text is that string or matches that pattern. */
  async see(selector, text = /(?:)/) {
    const pattern = typeof text === "string" ? `^${text.replace(/[^\w ]/g, "\\$&")}$` : text.source;
    const find = (within, source) =>
      [...document.querySelectorAll(within)].find(
        (it) => it.checkVisibility({ visibilityProperty: true }) && new RegExp(source, "s").test(it.textContent),
      );
    try {
      return await this.page.waitForFunction(find, { polling: 20, timeout: PATIENCE_MS }, selector, pattern);
    } catch (cause) {
      throw new Error(`no ${selector} shows ${text}: ${JSON.stringify(await this.texts(selector))}`, { cause });
    }
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((it) => it.textContent));
  }

  async click(selector, text) {
    const element = await this.see(selector, text);
    await (this.isPhone ? element.tap() : element.click());
  }

  /** A button of the controls, by its key. */
  async press(key) {
    const before = await this.step();
    await this.click(`[data-press="${key}"]`);
    await this.page.waitForFunction(
      (step) => document.querySelector(".track input").valueAsNumber !== step,
      { polling: 20, timeout: PATIENCE_MS },
      before,
    );
  }

  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  step() {
    return this.page.$eval(".track input", (it) => it.valueAsNumber);
  }

  async line() {
    return Number(await this.page.$eval(".line.here, .line.was-here", (it) => it.dataset.line));
  }

  async explore() {
    if (await this.page.$('body[data-mode="edit"]')) await this.click(".modes button", "Explore");
    await this.see(".source .line");
  }

  async runTo(line) {
    await this.explore();
    await this.click(`[data-line="${line}"] .number`);
    await this.see(`.line.here[data-line="${line}"]`);
  }

  async chooseTab(name) {
    const menu = await this.page.$(".tabs select");
    await ((await menu.evaluate(isShown)) ? menu.select(name) : this.click(`.tabs [data-choice="${name}"]`));
  }

  /** Replaces the text of the file that is shown, key by key. */
  async type(text) {
    await this.click(".modes button", "Edit");
    await this.click(".cm-content");
    await this.page.focus(".cm-content");
    await this.chord("Control", "a");
    await this.page.keyboard.type(text);
  }

  async program() {
    return (await this.texts(".cm-line")).join("\n");
  }

  /** The page does not scroll, and each of these is wholly within the window and within its panes. */
  async checkInSight(...selectors) {
    const findHidden = (all) => {
      const isCut = (element) => {
        const box = element.getBoundingClientRect();
        for (let area = element.parentElement; area; area = area.parentElement) {
          if (area !== document.documentElement && getComputedStyle(area).overflow === "visible") continue;
          const { left, right, top, bottom } = area.getBoundingClientRect();
          if (box.left < left - 1 || box.right > right + 1 || box.top < top - 1 || box.bottom > bottom + 1) return true;
        }
        return box.height === 0;
      };
      const { scrollWidth, scrollHeight } = document.documentElement;
      const hidden = all.filter((it) => !document.querySelector(it) || isCut(document.querySelector(it)));
      return scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls", ...hidden] : hidden;
    };
    await this.page.evaluate(() => document.getAnimations().forEach((it) => it.finish()));
    assert.deepEqual(await this.page.evaluate(findHidden, selectors), [], `at step ${await this.step()}`);
  }

  /** axe-core finds nothing serious or critical, in light or in dark. */
  async checkAccessible() {
    if (!(await this.page.evaluate("Boolean(window.axe)")))
      await this.page.evaluate(readFileSync(join(WEB, "node_modules/axe-core/axe.min.js"), "utf8"));
    for (const scheme of ["light", "dark"]) {
      const audit = async (colorScheme) => {
        document.documentElement.style.colorScheme = colorScheme;
        document.getAnimations().forEach((it) => it.finish());
        const { violations } = await window.axe.run({ resultTypes: ["violations"] });
        return violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
      };
      assert.deepEqual(await this.page.evaluate(audit, scheme), [], scheme);
    }
  }
}

/** `context` is that of another reader, whose storage this one then shares. */
export async function open(t, url, { browser = "chrome", size = DESKTOP, context, expected } = {}) {
  const own = context ?? (await (await (browsers[browser] ??= launch(browser))).createBrowserContext());
  const page = await own.newPage();
  await page.setViewport({ ...size, hasTouch: size === PHONE });
  const problems = [];
  const home = url.startsWith("http:") ? `${new URL(url).origin}/` : url;
  page.on("console", (message) => ["error", "warn"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    if (![home, "data:", "blob:"].some((start) => request.url().startsWith(start))) problems.push(request.url());
  });
  t.after(async () => {
    if (!context) await own.close();
    assert.deepEqual(
      problems.filter((it) => !expected?.test(it)),
      [],
    );
  });
  await page.goto(url);
  return new Reader(page, { browser, size });
}

/** Serves the playground, and gives its address and a way to open a program there. */
export async function playground() {
  const site = await serve(SITE);
  after(site.close);
  const openProgram = async (t, program, settings) => {
    const files = typeof program === "string" ? [["main.js", program]] : program;
    return open(t, site.url + (await fragmentOf({ files, ...settings })), settings);
  };
  return { site, openProgram };
}

export const MARKUP = '</script><img src=x onerror="document.title=1"><!--';
export const MARKUP_PROGRAM = `const text = '${MARKUP}';
const holder = { [text]: text, [text + 1]() {} };
console.log(text); setTimeout(holder[text + 1]); Promise.resolve(text).then(holder[text + 1]);
throw new Error(text);`;

export async function checkMarkupIsText(reader) {
  const start = /<\/script><img/;
  await reader.see(".printout pre", MARKUP);
  await reader.see(".fault pre", `Error: ${MARKUP}`);
  await reader.explore();
  await reader.click('[data-line="3"] .askable', "text");
  for (const selector of [".source", ".binding", "div.object", ".job", ".aside"]) await reader.see(selector, start);
  for (const tab of ["tokens", "tree", "bytecode", "operations"]) {
    await reader.chooseTab(tab);
    await reader.see(".body", ["tokens", "bytecode"].includes(tab) ? start : /./);
    assert.deepEqual(await reader.texts("img"), []);
  }
}
