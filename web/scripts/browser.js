// What the tests, the benchmark and the pictures share: the browsers, and the pages that a built `ref262` writes.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { BUILD, EXAMPLES, ROOT } from "./places.js";

export const PAGES = join(BUILD, "pages");
export const BINARY = resolve(process.env.INIT_CWD ?? "", process.env.REF262 ?? join(ROOT, "target/release/ref262"));

export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844 };

/** Each with the variable that can name its program, and what that is called on the PATH. */
const BROWSERS = {
  chrome: { variable: "CHROMIUM", names: ["chromium"] },
  firefox: { variable: "FIREFOX", names: ["firefox-esr", "firefox"] },
};

/**
 * @param {keyof typeof BROWSERS} [browser]
 */
export function launch(browser = "chrome") {
  const { variable, names } = BROWSERS[browser];
  const candidates = names.flatMap(
    (name) => process.env.PATH?.split(delimiter).map((folder) => join(folder, name)) ?? [],
  );
  const executablePath = process.env[variable] ?? candidates.find(existsSync);
  if (!executablePath) throw new Error(`put ${names[0]} on PATH, or set ${variable}`);
  // Chromium does not start as root with its sandbox.
  const forChromium = ["--disable-gpu", "--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ browser, executablePath, args: browser === "chrome" ? forChromium : [] });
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
 * @param {import("puppeteer-core").Page} page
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

/**
 * Replaces the editor's text.
 * @param {import("puppeteer-core").Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.$eval(
    ".cm-content",
    (editor, pasted) => {
      const event = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
      event.clipboardData?.setData("text/plain", pasted);
      editor.dispatchEvent(event);
    },
    text,
  );
}
