// The playground, with the model in a worker.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fragmentOf } from "../playground/link.js";
import { readExamples, SITE } from "../scripts/places.js";
import { serve } from "../scripts/serve.js";
import { checkEveryStatement, checkMarkupIsText, MARKUP_PROGRAM, open } from "./support.js";

const site = await serve(SITE);
after(site.close);

const openProgram = async (t, text) => open(t, site.url + (await fragmentOf([["main.js", text]])));

async function type(page, text) {
  if (await page.isEnabled("#edit")) await page.click("#edit");
  await page.fill(".cm-content", text);
}

async function checkItStillRuns(page) {
  await type(page, "console.log(6 * 7);");
  await page.keyboard.press("Control+Enter");
  await page.click('button:text-is("End")');
  assert.equal(await page.textContent(".printed"), "42");
}

test("each example of the gallery shows each statement's state", async (t) => {
  const page = await open(t, site.url);
  for (const [title, [[name]]] of Object.entries(readExamples())) {
    await page.waitForSelector(".viewer");
    const old = await page.$(".viewer");
    await page.selectOption("#examples", title);
    await old.waitForElementState("hidden");
    await checkEveryStatement(page, name);
  }
});

test("an endless loop is cut", async (t) => {
  const page = await openProgram(t, "while (true) {}");
  assert.match(await page.textContent(".cut"), /cut after 200000 steps/);
  await checkItStillRuns(page);
});

test("runaway recursion is cut, or is a RangeError if it nests in Rust", async (t) => {
  const page = await openProgram(t, "function down() { down(); } down();");
  assert.match(await page.textContent(".cut", { timeout: 90_000 }), /cut after/);
  await type(page, "(function f() { [1, 2].sort(() => eval('f()')); })();");
  await page.click("#run");
  await page.click('button:text-is("End")');
  assert.match(await page.textContent(".console .error"), /RangeError/);
  await checkItStillRuns(page);
});

test("Stop ends a catastrophic regular expression", async (t) => {
  const page = await openProgram(t, "1;");
  await page.waitForSelector(".viewer");
  await type(page, '/^(a*)*\\1b$/.test("a".repeat(200) + "cb");');
  await page.click("#run");
  await page.waitForTimeout(300);
  await page.click("#stop");
  assert.equal(await page.textContent("#status"), "Stopped.");
  await checkItStillRuns(page);
});

test("a syntax error is marked where it is", async (t) => {
  const page = await openProgram(t, "let é𝒳; let twice; let twice;");
  assert.match(await page.textContent("#fault:visible"), /SyntaxError/);
  assert.equal(await page.textContent(".cm-lintRange-error"), "twice");
});

test("the address carries the program, and a damaged one says so", async (t) => {
  const page = await open(t, site.url);
  await page.waitForSelector(".viewer");
  await checkItStillRuns(page);
  assert.match(await (await open(t, page.url())).textContent(".code"), /6 \* 7/);
  assert.match(await (await open(t, page.url().slice(0, -12))).textContent("#fault:visible"), /damaged/);
});

/** Made by the release that had no choice of host. */
const STORED_LINK =
  "#program=eJyLjlbKTczM08sqVtJRyswtyC8qUahWKM6sUKhVSCvKz1WIUdLTB3KBCmKUrGPykvPzivNzUvVy8tM1QKq0FMw1rZVidaKVIIqApqRWgE0BqSwBm2SrYAZUEgsAgEwi8w%3D%3D";

async function printedAtEnd(page) {
  await page.click('button:text-is("End")');
  return page.textContent(".printed");
}

test("a link from before the choice of host opens, with the host left automatic", async (t) => {
  const page = await open(t, site.url + STORED_LINK);
  assert.equal(await printedAtEnd(page), "42");
  assert.equal(await page.textContent("#host option:checked"), "automatic");
});

test("choosing a host runs the program again, and the address carries the choice", async (t) => {
  const page = await openProgram(t, "console.log(typeof window, typeof process);");
  assert.equal(await printedAtEnd(page), "object object");
  await page.selectOption("#host", "browser");
  assert.equal(await printedAtEnd(page), "object undefined");
  const shared = await open(t, page.url());
  assert.equal(await printedAtEnd(shared), "object undefined");
  assert.equal(await shared.inputValue("#host"), "browser");
});

test("a link with an unknown host says so, and keeps its program", async (t) => {
  const page = await open(t, site.url + (await fragmentOf([["main.js", "6 * 7;"]], "deno")));
  assert.match(await page.textContent("#fault:visible"), /host "deno"/);
  assert.equal(await page.textContent(".cm-content"), "6 * 7;");
});

test("markup in a program stays text", async (t) => {
  await checkMarkupIsText(await openProgram(t, MARKUP_PROGRAM));
});
