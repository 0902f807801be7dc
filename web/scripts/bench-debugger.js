// Times `ref262 dap` inside real libraries, beside a literal run. Usage: npm run bench-debugger -- FOLDER_WITH_NODE_MODULES
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ref262 } from "./browser.js";
import { Client } from "./debug-client.js";

const FOLDER = resolve(process.env.INIT_CWD ?? "", process.argv[2] ?? "");
const ROUNDS = 9;
const STEPS = 60;

/** Each stops in its last call, so that nearly all of the run comes before the stop. */
const CASES = {
  lodash: {
    text: `const _ = require("lodash");\n_.sortBy(_.range(5000), (n) => -n);\n_.camelCase(_.mergeWith({}, { a: { b: [1, 2] } }, () => {}).a);`,
    file: "node_modules/lodash/lodash.js",
    start: "baseMerge(object, source, srcIndex, customizer);",
  },
  marked: {
    text: `const { marked } = require("marked");\nmarked.parse("# A *b*\\n\\n- c [d](e)\\n\\n".repeat(100));\nmarked.parseInline("*a* **b** \`c\`");`,
    file: "node_modules/marked/lib/marked.esm.js",
    start: "return ",
    name: "lexInline",
  },
};

/** @param {() => unknown} work */
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @type {(times: number[]) => number} */
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

/** What an editor asks at each stop. @type {(client: Client, command: string) => Promise<void>} */
async function step(client, command) {
  const { frameId } = await client.stopAfter(command);
  const { scopes } = await client.ask("scopes", { frameId });
  await Promise.all([
    client.ask("threads"),
    client.ask("variables", { variablesReference: scopes[0].variablesReference }),
  ]);
}

const rows = [];
for (const [library, { text, file, start, ...rest }] of Object.entries(CASES)) {
  const [program, path] = [join(FOLDER, `debug-${library}.cjs`), join(FOLDER, file)];
  writeFileSync(program, text);
  const source = readFileSync(path, "utf8");
  const lines = source
    .slice(0, source.indexOf(start, "name" in rest ? source.indexOf(`static ${rest.name}`) : 0))
    .split("\n");
  const breakpoints = [{ line: lines.length, column: lines[lines.length - 1].length + 1 }];
  /** @type {Record<string, number[]>} */
  const times = { literal: [], first: [], forward: [], firstBack: [], back: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.literal.push(await timed(() => ref262(["run", "--literal", "--deterministic", program], FOLDER)));
    const began = performance.now();
    const client = new Client();
    await client.initializeRequest();
    await Promise.all([
      client.ask("launch", { program }),
      client.ask("setBreakpoints", { source: { path }, breakpoints }),
    ]);
    await client.stopAfter("configurationDone");
    times.first.push(performance.now() - began);
    for (let turn = 0; turn < STEPS; turn++) times.forward.push(await timed(() => step(client, "stepIn")));
    times.firstBack.push(await timed(() => step(client, "stepBack")));
    for (let turn = 0; turn < 3; turn++) times.back.push(await timed(() => step(client, "stepBack")));
    await client.ask("disconnect");
  }
  const figures = {
    "literal run ms": median(times.literal),
    "first stop ms": median(times.first),
    ratio: median(times.first) / median(times.literal),
    "step ms": median(times.forward),
    "slowest step ms": Math.max(...times.forward),
    "first step back ms": median(times.firstBack),
    "later step back ms": median(times.back),
  };
  rows.push({
    library,
    ...Object.fromEntries(Object.entries(figures).map(([name, it]) => [name, Number(it.toFixed(2))])),
  });
}
console.table(rows);

const program = join(FOLDER, "debug-endless.js");
writeFileSync(program, "function f(n) { return [n]; }\nfor (let i = 0; ; i++) f(i);");
const client = new Client();
await client.initializeRequest();
await Promise.all([client.ask("launch", { program }), client.ask("configurationDone")]);
for (const seconds of [1, 9]) {
  await new Promise((done) => setTimeout(done, 1000 * seconds));
  const pause = await timed(() => client.stopAfter("pause"));
  const back = await timed(() => client.stopAfter("stepBack"));
  const peak = readFileSync(`/proc/${client.process.pid}/status`, "utf8").match(/VmHWM:\s*(.*)/)?.[1];
  console.log(
    `After ${seconds} s more of an endless loop: pause ${pause.toFixed(1)} ms, step back ${back.toFixed(0)} ms, peak ${peak}`,
  );
  await client.ask("continue", { threadId: 1 });
}
client.process.stdin.end();
await once(client.process, "exit");
