// The graphs of `ref262 state`, drawn by the real Graphviz and Mermaid: every box, arrow and text must be there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ref262 } from "../scripts/browser.js";
import { BUILD, WEB } from "../scripts/places.js";
import { open } from "./support.js";

const FOLDER = join(BUILD, "graphs");

/** Each means something to DOT, Mermaid, Markdown, HTML or XML. */
const TEXTS = [
  "direction LR",
  "a direction  TB b Direction RL direction\u00a0BT",
  `"] 'a' \`b\` |c| [d] {e} (f) --> g`,
  "`**a** _b_`",
  "%% a %%{init: {}}%%",
  "#35; #quot; &amp; &#60; ; \ufb02\u00b0\u00b060\u00b6\u00df",
  "<b>a</b><br><img src=x>",
  "end",
  "click E1 call f()",
  "style E1 fill:#f00; classDef a :::a",
  "accTitle: a",
  String.raw`\N \l \n \G \ `.trim(),
  "$$x$$ fa:fa-car @{ shape: circle }",
  "1. a",
  "2) a",
  "    a",
  "- a",
  "---",
  "www.example.com a@example.com http://example.com",
  "😀 한글 é",
  "\u2028a\u2029\u200b\ufeffb",
  "",
];
/** Each with what stands for it in a name. */
const ESCAPED = [
  ["a\0\x07\x1b\r\x7f\x85b", String.raw`a\u{0}\u{7}\u{1b}\u{d}\u{7f}\u{85}b`],
  ["a\nb\u202ec\ufffe\uffff", String.raw`a\nb\u{202e}c\u{fffe}\u{ffff}`],
  ["k".repeat(20_000), "k".repeat(79) + "…" + "k".repeat(80)],
];

/** Puts `text` in a string, a key, a symbol, a binding, and the names of a function, a class and a context. */
const programWith = (text) => `
  const text = unescape("${escape(text)}"), Class = { [text]: class {} }[text];
  const holder = { [text]: new Class(), [Symbol(text)]: Symbol(text), map: new Map([[text, holder => holder]]) };
  globalThis[text] = { [text]() { setTimeout(globalThis[text]); with (holder)
    debugger; } }[text];
  globalThis[text]();`;

function graph(format, program, { name = "graph.js", options = ["--at", "5"] } = {}) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, name), program);
  return ref262(["state", `./${name}`, "--format", format, ...options], FOLDER);
}

/** Both renderers treat spaces loosely, and a word joiner is invisible. */
const squeezed = (text) => text.replace(/[\s\u2060]/g, "");
const sorted = (texts) => texts.map(squeezed).filter(Boolean).toSorted();

/** The texts of the boxes and of the arrows that a graph asks for. */
const WRITTEN = {
  dot(source) {
    const decode = (label) =>
      label
        .slice(1, -1)
        .replace(/\\l" \+ "|\\(.)/g, (_, escaped) => (escaped === undefined || escaped === "l" ? "" : escaped))
        .replaceAll("&amp;", "&");
    const all = (pattern) => [...source.matchAll(pattern)].map(([, label]) => decode(label));
    return { boxes: all(/^ +\w+ \[label=([^\n]*)\]$/gm), arrows: all(/^ +\w+ -> \w+ \[label=([^\n]*)\]$/gm) };
  },
  mermaid(source) {
    const decode = (label) => label.replaceAll("<br>", "").replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
    const all = (pattern) => [...source.matchAll(pattern)].map(([, label]) => decode(label ?? ""));
    return { boxes: all(/^ +\w+\["(.*)"\]$/gm), arrows: all(/^ +\w+ -->(?:\|"(.*)"\|)? \w+$/gm) };
  },
};

/** Runs in the page. */
function readGraphviz(svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  const texts = (selector) =>
    [...drawing.querySelectorAll(selector)].map((it) =>
      [...it.querySelectorAll("text")].map((line) => line.textContent).join(""),
    );
  return { boxes: texts(".node"), arrows: texts(".edge"), arrowCount: drawing.querySelectorAll(".edge").length };
}

/** Runs in the page. */
async function readMermaid(source) {
  document.body.innerHTML = (await window.mermaid.render("graph", source)).svg;
  const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
  const drawn = { boxes: texts(".node"), arrows: texts("g.edgeLabel"), arrowCount: texts(".flowchart-link").length };
  document.body.replaceChildren();
  return drawn;
}

async function mermaidIn(page, folder) {
  await page.addScriptTag({ path: join(WEB, "node_modules", folder, "dist/mermaid.min.js") });
  return (source) => page.evaluate(readMermaid, source);
}

function graphvizIn(page) {
  const draw = (input) => execFileSync("dot", ["-Tsvg"], { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return (source) => page.evaluate(readGraphviz, draw(source));
}

// Mermaid 13 is a new implementation, and many sites draw with 11.
for (const [renderer, format, start] of [
  ["Graphviz", "dot", graphvizIn],
  ["Mermaid", "mermaid", (page) => mermaidIn(page, "mermaid")],
  ["Mermaid 11", "mermaid", (page) => mermaidIn(page, "mermaid-11")],
]) {
  test(renderer, async (t) => {
    const draw = await start((await open(t, "data:text/html,<!doctype html>")).page);
    async function check(program, settings) {
      const source = graph(format, program, settings);
      const [drawn, written] = [await draw(source), WRITTEN[format](source)];
      assert.ok(written.boxes.length > 0);
      assert.deepEqual(sorted(drawn.boxes), sorted(written.boxes));
      assert.deepEqual(sorted(drawn.arrows), sorted(written.arrows));
      assert.equal(drawn.arrowCount, written.arrows.length);
      return { boxes: sorted(drawn.boxes), arrows: sorted(drawn.arrows) };
    }
    const boxCount = (await check(programWith("plain"))).boxes.length;

    for (const [text, shown] of [...TEXTS.map((text) => [text, text]), ...ESCAPED]) {
      await t.test(`${JSON.stringify(text.slice(0, 40))} stays text`, async () => {
        const { boxes, arrows } = await check(programWith(text));
        assert.equal(boxes.length, boxCount);
        assert.ok(text === "" || arrows.includes(squeezed(shown)), arrows.join("\n"));
      });
    }

    await t.test("a file's name stays text", async () => {
      const name = "direction LR `a` %% #35; &amp; [end].js";
      const { boxes } = await check(programWith("plain"), { name });
      assert.ok(boxes.some((box) => box.includes(squeezed(name))));
    });

    await t.test("a large state is drawn with the renderer's default limits", async () => {
      const program = `const key = (n) => n + "<".repeat(300), all = Array.from({ length: 40 }, () => ({}));
        all.forEach((it, at) => { for (let n = 0; n < 20; n++) it[key(n)] = n ? n : all[at + 1]; });`;
      assert.ok((await check(program, { options: [] })).boxes.length > 30);
    });

    await t.test("so is one with many arrows", async () => {
      const names = Array.from({ length: 30 }, (_, index) => `v${index} = shared`).join();
      const program = `var shared = {}, kept = [];
        for (let turn = 0; turn < 3; turn++) ${`{ let ${names}; `.repeat(6)} kept.push(() => {}); ${"}".repeat(6)}`;
      const { boxes, arrows } = await check(program, { options: [] });
      assert.ok(arrows.length > 500 || boxes.some((box) => box.endsWith("morearrows")));
    });

    if (format !== "dot") return;
    await t.test("--all draws a box of any height", async () => {
      const { boxes } = await check("var list = Array(9000).fill('x'.repeat(50));", { options: ["--all"] });
      assert.ok(boxes.some((box) => box.includes("1998:") && box.endsWith("morelines")));
    });
  });
}
