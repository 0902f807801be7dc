// What the tests, the benchmark and the pictures share: Chromium, and the pages that a built `ref262` writes.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { BUILD, EXAMPLES, ROOT } from "./places.js";

export const PAGES = join(BUILD, "pages");
const BINARY = resolve(process.env.INIT_CWD ?? "", process.env.REF262 ?? join(ROOT, "target/release/ref262"));

export function launch() {
  const onPath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  if (!executablePath) throw new Error("put chromium on PATH, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string[]} options
 * @param {string} cwd
 */
export function ref262(options, cwd = EXAMPLES) {
  return execFileSync(BINARY, options, { cwd, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/**
 * Writes the page of an example, or of `text` under that name.
 * @param {string} name
 * @param {string} [text]
 * @param {string[]} [options]
 */
export function writePage(name, text, options = []) {
  const path = join(PAGES, `${basename(name)}.html`);
  mkdirSync(PAGES, { recursive: true });
  if (text !== undefined) writeFileSync(join(PAGES, name), text);
  ref262(["view", name, "-o", path, ...options], text === undefined ? EXAMPLES : PAGES);
  return { path, url: pathToFileURL(path).href };
}

/**
 * Moves the timeline's slider, and answers how many milliseconds that took until the page was laid out.
 * @param {import("playwright-core").Page} page
 * @param {number} step
 */
export function jump(page, step) {
  return page.evaluate((to) => {
    const slider = /** @type {HTMLInputElement} */ (document.querySelector(".track input"));
    const start = performance.now();
    slider.valueAsNumber = to;
    slider.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  }, step);
}
