// Compares each host's order with its peer's: node web/ordering/compare.js REF262 COUNT [HOST...]
// NODE names the Node to compare with, and CHROMIUM the browser. `npm ci` installs what drives it.
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { launch } from "../scripts/browser.js";
import { ROOT } from "../scripts/places.js";
import { program, tab } from "./peers.js";
import { puzzle } from "./puzzles.js";

/** @typedef {import("./peers.js").Run} Run */
/** @typedef {import("./puzzles.js").Puzzle} Puzzle */
/** @typedef {import("./puzzles.js").Host} Host */

/** How often a peer must print the same before a difference counts. */
const REPEATS = 60;
/** The runs mostly wait for timers. */
const AT_ONCE = 3;

/**
 * @param {Puzzle} it
 * @param {Run} ours
 * @param {Run[]} peers
 */
async function judge(it, ours, peers) {
  const printed = await ours(it);
  const expected = new Set();
  for (let round = 0; round < REPEATS; round++) {
    for (const peer of peers) expected.add(await peer(it));
    if (expected.size > 1) return peers.length > 1 && round === 0 ? "the peers differ" : "a peer varies";
    if (expected.has(printed)) return "same";
  }
  // The machine can stall ref262 for long enough to count as blocking code.
  if (expected.has(await ours(it)) && expected.has(await ours(it))) return "same when run again";
  const lines = (/** @type {string} */ text) => text.trim().replaceAll("\n", ", ");
  console.log(`${it.host} ${it.seed}:\n${it.text}  peer:   ${lines([...expected][0])}\n  ref262: ${lines(printed)}\n`);
  return "different";
}

const [binary, count, ...chosen] = process.argv.slice(2);
const hosts = /** @type {Host[]} */ (chosen.length > 0 ? chosen : ["node", "browser", "mixed"]);
const folder = join(ROOT, "target/ordering");
mkdirSync(folder, { recursive: true });
const node = program(folder, process.env.NODE ?? process.execPath);
const browser = await launch();
const tabs = await Promise.all(Array.from({ length: AT_ONCE }, () => tab(browser)));

for (const host of hosts) {
  const ours = program(folder, resolve(binary), ["run", "--host", host]);
  /** @type {Record<string, number>} */
  const tally = { same: 0, different: 0 };
  let seed = 0;
  const work = async (/** @type {Run} */ chromium) => {
    const peers = { node: [node], browser: [chromium], mixed: [node, chromium] }[host];
    while (seed < Number(count)) {
      const verdict = await judge(puzzle(host, ++seed), ours, peers);
      tally[verdict] = (tally[verdict] ?? 0) + 1;
    }
  };
  await Promise.all(tabs.map(work));
  console.log(host, tally);
  if (tally.different > 0) process.exitCode = 1;
}
await browser.close();
