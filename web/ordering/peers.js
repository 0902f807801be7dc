// What Node, Chromium and ref262 print for a puzzle.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {import("./puzzles.js").Puzzle} Puzzle */
/** @typedef {(puzzle: Puzzle) => Promise<string>} Run */

const EXTENSIONS = { script: "js", commonjs: "cjs", module: "mjs" };

/**
 * @param {string} folder where the puzzles are written
 * @param {string} command
 * @param {string[]} options
 * @returns {Run}
 */
export function program(folder, command, options = []) {
  return ({ host, seed, form, text }) => {
    const path = join(folder, `${host}-${seed}.${EXTENSIONS[form]}`);
    writeFileSync(path, text);
    return new Promise((resolve) => {
      execFile(command, [...options, path], { timeout: 20_000 }, (error, printed) => {
        resolve(error ? `${printed}failed: ${error.message}` : printed);
      });
    });
  };
}

/**
 * Runs in the page. The puzzle has a frame to itself, and is over once that has been quiet for a while.
 * @param {Puzzle} puzzle
 * @returns {Promise<string>}
 */
async function runInFrame({ form, text }) {
  const QUIET = 150;
  const frame = document.body.appendChild(document.createElement("iframe"));
  const inner = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
  // No frame may be on its way when the puzzle starts.
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go, 40)));
  /** @type {string[]} */
  const lines = [];
  inner.console.log = (line) => lines.push(`${line}\n`);
  const script = inner.document.createElement("script");
  Object.assign(script, { type: form === "module" ? "module" : "", text });
  inner.document.body.append(script);
  for (let seen = -1; seen !== lines.length || !lines.some((line) => line.startsWith("end "));) {
    seen = lines.length;
    await new Promise((go) => setTimeout(go, QUIET));
    // Timers that a stall has delayed get their turn before the count is read.
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go, 5)));
  }
  frame.remove();
  return lines.join("");
}

/**
 * @param {import("puppeteer-core").Browser} browser
 * @returns {Promise<Run>}
 */
export async function tab(browser) {
  const page = await (await browser.createBrowserContext()).newPage();
  // A page whose origin is opaque gets no rejection events.
  await page.setRequestInterception(true);
  page.on("request", (request) => void request.respond({ contentType: "text/html", body: "<!doctype html><body>" }));
  await page.goto("http://localhost/");
  return (puzzle) => page.evaluate(runInFrame, puzzle);
}
