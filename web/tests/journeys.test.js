// Whole visits to the playground, in each browser and at each size.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { open, playground, SETTINGS } from "./support.js";

const { site, openProgram } = await playground();

async function openExample(reader, question) {
  await reader.click("#examples");
  await reader.click(".gallery .choice", question);
  await reader.see(".cm-line", question);
  await reader.see(".counter:not(:empty), .track .depths");
}

for (const settings of SETTINGS) {
  describe(settings.name, () => {
    test("a newcomer watches an async function leave the stack, wait and come back", async (t) => {
      const reader = await open(t, site.url, settings);
      await reader.see(".tagline", /Run any JavaScript/);
      await reader.see(".printout pre", "coffee is ready");
      await reader.checkInSight(".tagline", "#run", "#examples", "#kind", "#host", ".printout");
      await reader.checkAccessible();

      await reader.runTo(7);
      const brewing = await reader.page.$eval(".context.running", (it) => it.dataset.key);
      const homes = [];
      const homeOf = (key) => document.querySelector(`[data-key="${key}"]`)?.closest("[data-home]").dataset.home;
      while (!(await reader.texts(".printed pre")).includes("coffee is ready")) {
        const home = await reader.page.evaluate(homeOf, brewing);
        if (home !== homes.at(-1)) homes.push(home);
        await reader.checkInSight(".sentence", ".line.here .now, .line.was-here", ".moves", ".clock", ".reason");
        await reader.press("ArrowRight");
      }
      assert.match(homes.join(), /^stack,#\d+,microtask,(running,)?stack$/);
      await reader.see(".clock", "clock 200 ms");
      await reader.checkAccessible();
    });

    test("a learner types a program that crashes, asks why, and applies the fix", async (t) => {
      const reader = await open(t, site.url, settings);
      await reader.see(".printout");
      await reader.click("#new");
      await reader.type('const total = 1;\nconsole.log("before");\ntotal += 2;\nconsole.log(total);');
      await reader.click("#run");
      await reader.see(".printout pre", "before");
      await reader.see(".fault.thrown pre", /^TypeError/);
      await reader.see(".cm-line.faulty", "total += 2;");
      await reader.checkInSight(".fault.thrown pre", ".cm-line.faulty");

      await reader.click(".fault button", "why?");
      await reader.see(".aside .summary", /immutable/);
      await reader.checkAccessible();
      await reader.click(".cause", /main.js:1/);
      await reader.see('.line.here[data-line="1"]');
      await reader.click(".aside button", /Apply it/);
      await reader.see(".printout pre", "3");
      assert.match(await reader.program(), /^let total/);
    });

    test("a teacher steps through a recursion both ways, and hands out a link to one step", async (t) => {
      const reader = await open(t, site.url, settings);
      await reader.see(".printout");
      await reader.click("#examples");
      await reader.see("dialog");
      await reader.checkAccessible();
      await reader.click("dialog button", "Close");
      await openExample(reader, /calls itself/);
      await reader.runTo(5);
      const stack = () => reader.texts(".frames .name");
      assert.deepEqual((await stack()).slice(-3), ["factorial(4)", "factorial(3)", "factorial(2)"]);
      await reader.press("O");
      assert.deepEqual([await reader.line(), (await stack()).at(-1)], [4, "factorial(2)"]);
      await reader.press("U");
      assert.deepEqual([await reader.line(), (await stack()).at(-1)], [4, "factorial(3)"]);
      await reader.press("o");
      assert.deepEqual([await reader.line(), (await stack()).at(-1)], [5, "factorial(3)"]);
      await reader.press("u");
      await reader.see(".sentence", /returns 6/);
      assert.equal((await stack()).at(-1), "factorial(4)");
      await reader.checkInSight(".sentence", ".context.running", ".record.innermost .binding", ".printout");

      await reader.page.select(".options select", "es3");
      await reader.click("#share");
      const link = await (await reader.see(".link-text")).evaluate((it) => it.value);
      const pupil = await open(t, link, settings);
      await pupil.see(".sentence", /returns 6/);
      await pupil.see(".picture", /activation object/);
      assert.equal(await pupil.step(), await reader.step());
    });

    test("a reader follows a prototype chain, and an expression through the specification", async (t) => {
      const reader = await open(t, site.url, settings);
      await reader.see(".printout");
      await openExample(reader, /find a method/);
      await reader.runTo(14);
      await reader.see("div.object", /Dog.*#meals0/);
      assert.ok((await reader.texts("path.prototype")).length >= 2);
      await reader.click('[data-line="14"] .askable', "eat");
      await reader.see(".aside .summary", /Animal.prototype/);
      await reader.click('.aside [aria-label="Close"]');
      await reader.checkAccessible();

      await openExample(reader, /\[\] == !\[\]/);
      await reader.runTo(3);
      await reader.chooseTab("operations");
      const link = await reader.see(".operation a", "IsLooselyEqual");
      assert.equal(await link.evaluate((it) => it.href), "https://tc39.es/ecma262/#sec-islooselyequal");
      await reader.checkAccessible();
      for (const [tab, text] of Object.entries({ tokens: /./, tree: /./, bytecode: /line 3/ })) {
        await reader.chooseTab(tab);
        await reader.see(".stage .now", text);
      }
    });

    test("what is typed outlives a reload, an example, Back and Forward", async (t) => {
      const reader = await open(t, site.url, settings);
      await reader.see(".printout");
      const text = "let a = 1\nlet b = a\nconsole.log(b)";
      await reader.type(text);
      assert.equal(await reader.program(), text);
      await reader.page.reload();
      await reader.see(".printout pre", "1");
      assert.equal(await reader.program(), text);

      await reader.page.evaluate("history.replaceState(null, '', '#program=older')");
      await reader.page.reload();
      await reader.see(".printout pre", "1");

      await reader.type("// more");
      await openExample(reader, /closure keep/);
      await reader.page.evaluate("history.back()");
      await reader.see(".cm-content", "// more");
      await reader.page.evaluate("history.forward()");
      await reader.see(".cm-line", /closure keep/);
      await reader.click("#examples");
      await reader.click(".drafts .choice", "// more");
      await reader.see(".cm-content", "// more");
    });

    test("a long run answers first, and a line of its output leads to its step", async (t) => {
      const fib = "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\nconsole.log(fib(17));";
      const reader = await openProgram(t, fib, settings);
      await reader.click(".printout pre", "1597");
      await reader.see(".printed pre", "1597");
      assert.ok((await reader.step()) > 20_000);
      assert.equal(await reader.line(), 2);
      await reader.see(".aside .summary");
    });
  });
}
