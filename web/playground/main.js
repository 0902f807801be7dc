// The playground: edit a program, record its run in a worker, and step through it in the viewer.
/** @import { Files } from "./link.js" */
import { h } from "../viewer/dom.js";
import { Viewer } from "../viewer/viewer.js";
import { Editor } from "./editor.js";
import { filesOf, fragmentOf, hostOf, HOSTS } from "./link.js";
import { Model } from "./model.js";

/** Ends a run that makes no events, such as a catastrophic regular expression, if nobody presses Stop. */
const MAX_FUEL = 200_000_000;
const FIRST_EXAMPLE = "generator";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const examples = /** @type {HTMLSelectElement} */ (element("examples"));
const host = /** @type {HTMLSelectElement} */ (element("host"));
const model = new Model();
const editor = new Editor(element("editor"), () => void run());
let current = new AbortController();

/** @param {boolean} isEditing */
function setEditing(isEditing) {
  element("editor").hidden = !isEditing;
  element("viewer").hidden = isEditing;
  element("edit").toggleAttribute("disabled", isEditing);
  if (isEditing) editor.focus();
}

/**
 * @param {string} status
 * @param {string} [fault]
 */
function report(status, fault = "") {
  element("status").textContent = status;
  element("fault").textContent = fault;
  element("fault").hidden = !fault;
}

async function updateAddress() {
  history.replaceState(null, "", await fragmentOf(editor.files, host.value));
}

async function run() {
  current.abort();
  model.stop();
  const { signal } = (current = new AbortController());
  const [[name, source]] = editor.files;
  const files = Object.fromEntries(editor.files);
  const request = { command: "record", name, source, files, host: host.value || undefined, maxSteps: MAX_FUEL };
  report("Running…");
  element("viewer").replaceChildren();
  element("stop").toggleAttribute("disabled", false);
  try {
    const [recording] = await Promise.all([model.call(request), updateAddress()]);
    if (signal.aborted) return;
    report("");
    setEditing(false);
    new Viewer(recording, (step) => model.call({ command: "explain", step })).mount(element("viewer"), signal);
  } catch (error) {
    if (signal.aborted) return;
    const { name: kind, message } = /** @type {Error} */ (error);
    report(kind === "AbortError" ? message : "", kind === "AbortError" ? "" : message);
    setEditing(true);
  }
  element("stop").toggleAttribute("disabled", true);
}

/**
 * @param {Files} files
 * @param {string} [hostName]
 */
function open(files, hostName = "") {
  editor.files = files;
  host.value = hostName;
  void run();
}

async function openAddress() {
  /** @type {Files} */
  let files = [["main.js", ""]];
  try {
    files = (await filesOf(location.hash)) ?? EXAMPLES[FIRST_EXAMPLE];
    open(files, hostOf(location.hash));
  } catch (error) {
    editor.files = files;
    report("", /** @type {Error} */ (error).message);
    setEditing(true);
  }
}

async function share() {
  await updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    report("The link is copied.");
  } catch {
    report("Copy the link from the address bar.");
  }
}

examples.append(...Object.keys(EXAMPLES).map((title) => h("option", {}, title)));
examples.addEventListener("change", () => {
  // A new entry in the history, so that Back returns to the program that this replaces.
  const files = EXAMPLES[examples.value];
  if (files) void updateAddress().then(() => (history.pushState(null, ""), open(files)));
  examples.value = "";
  examples.blur();
});
host.append(...HOSTS.map((name) => h("option", {}, name)));
host.addEventListener("change", () => {
  if (!element("editor").hidden) return;
  host.blur();
  void run();
});
element("edit").addEventListener("click", () => setEditing(true));
element("run").addEventListener("click", () => void run());
element("stop").addEventListener("click", () => model.stop());
element("share").addEventListener("click", () => void share());
addEventListener("hashchange", () => void openAddress());
await openAddress();
