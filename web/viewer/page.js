// Starts the viewer in the page that `ref262 view` writes, which answers from what it carries.
/** @import { Oracle, Page, Recording } from "./data.js" */
import { button, h } from "./dom.js";
import { showHelp } from "./help.js";
import { inflate } from "./packing.js";
import { Viewer } from "./viewer.js";
import { fileName, grouped } from "./words.js";

/** @type {Page} */
const page = JSON.parse(await inflate(document.getElementById("recording")?.textContent ?? ""));
const [{ recording: opening }] = page.windows;
const windowOf = (/** @type {Recording} */ recording) => page.windows.find((it) => it.recording === recording);

/** @type {(what: string, command: string) => never} */
function refuse(what, command) {
  throw new Error(`This page does not carry ${what}. For that, run ${command}`);
}

/** @type {Oracle} */
const oracle = {
  start: opening.first,
  survey: async () => page.survey,
  async recording(step) {
    const found = page.windows.find(({ recording: { first, event } }) => step >= first && step < first + event.length);
    return found?.recording ?? refuse(`step ${grouped(step)}`, `ref262 view with --around ${step}`);
  },
  target: async (_move, _direction, from) =>
    refuse("the step that this leads to", `ref262 view with a larger --max-events, or with --around ${from}`),
  nextVisit: async (_file, line) => refuse(`a later run of line ${line}`, "ref262 view with a larger --max-events"),
  async operations(recording, step) {
    const operations = windowOf(recording)?.operations;
    return operations && step >= operations.first && step <= operations.last
      ? operations
      : refuse("the operations of this step", `ref262 view with --around ${step}`);
  },
  async whySite(recording, site, hit) {
    const [source, start] = recording.sites[site];
    const { name, text } = recording.sources[source];
    const lines = text.slice(0, start).split(/\r\n|[\n\r\u2028\u2029]/);
    const count = recording.first === 1 ? ` --hit ${hit + 1}` : "";
    const command = `ref262 why ${name}:${lines.length}:${lines[lines.length - 1].length + 1}${count}`;
    return windowOf(recording)?.whySite[site]?.[hit] ?? refuse("an answer for this time", command);
  },
  whyOutput: async (recording, line) =>
    windowOf(recording)?.whyOutput[line] ?? refuse("an answer for this line", `ref262 why with --output ${line}`),
  whyUncaught: async () => page.whyUncaught,
};

const name = fileName(page.entry);
document.title = `${name} · ref262`;
const viewer = new Viewer();
const about = `A recorded run of ${name}, step by step, with the host ${page.survey.host}.`;
const limits = [opening.late, opening.cut].filter(Boolean).join(" ");
document.body.replaceChildren(
  h(
    "header",
    {},
    h("h1", {}, "ref262"),
    h("p", { class: "tagline" }, about, limits && h("b", { class: "limits" }, ` ${limits}`)),
    button("Help", showHelp),
  ),
  viewer.element,
);
viewer.showSurvey(page.survey, true);
viewer.open(oracle, page.survey, opening, page.step ?? undefined);
