// The playground: which program is open, and how it is kept and shared.
/** @import { Entry } from "./drafts.js" */
/** @import { Program, Viewpoint } from "./link.js" */
import { h, showDialog } from "../viewer/dom.js";
import { showHelp } from "../viewer/help.js";
import { Address } from "./address.js";
import { allDrafts, lastOpenDraft, newId, Notebook } from "./drafts.js";
import { showGallery } from "./gallery.js";
import { HOSTS, isLink, KINDS, readLink } from "./link.js";
import { Workbench } from "./workbench.js";

const FIRST_EXAMPLE = GALLERY.find(({ question }) => question.includes("awaits")) ?? GALLERY[0];

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [host, kind] = /** @type {HTMLSelectElement[]} */ (["host", "kind"].map(element));
/** @type {(files: Program["files"]) => Program} */
const programOf = (files) => ({ files, host: "", kind: "" });
const empty = () => programOf([["main.js", ""]]);

const notebook = new Notebook();
/** @type {Address} */
const address = new Address(() => ({ id: notebook.id, program: workbench.program, viewpoint: workbench.viewpoint }));
const workbench = new Workbench({
  choices: () => ({ host: host.value, kind: kind.value }),
  showAutomatic(found) {
    if (found.host && !host.value) host.options[0].textContent = `auto: ${found.host}`;
    if (found.kind && !kind.value) kind.options[0].textContent = `auto: ${found.kind}`;
  },
  programChanged: save,
  viewpointChanged: () => address.updateSoon(),
  removeFile(name) {
    const { program } = workbench;
    void openAnother({ ...program, files: program.files.filter(([it]) => it !== name) });
    save();
    workbench.viewer.say(`${name} is removed.`, ["Undo", () => history.back()]);
  },
});

function save() {
  const isStored = notebook.save(workbench.program);
  if (!isStored || history.state?.id !== notebook.id) address.remember();
  address.updateSoon();
}

/**
 * @param {string} id
 * @param {Program} unlessDrafted
 * @param {Viewpoint} [viewpoint]
 */
function open(id, unlessDrafted, viewpoint = {}) {
  const program = notebook.open(id) ?? unlessDrafted;
  [host.value, kind.value] = [program.host, program.kind];
  const starting = workbench.open(program.files, viewpoint);
  address.remember();
  return starting;
}

/** @param {Program} program */
function openAnother(program, id = newId()) {
  address.push();
  return open(id, program, { view: workbench.viewpoint.view });
}

async function openAddress() {
  /** @type {Entry | null} */
  const entry = history.state;
  if (entry) return open(entry.id, entry.program, entry.viewpoint);
  if (!isLink(location.hash)) return open(allDrafts()[0]?.id ?? newId(), programOf(FIRST_EXAMPLE.files));
  const link = await readLink(location.hash).catch((/** @type {Error} */ error) => ({
    program: empty(),
    viewpoint: {},
    complaint: error.message,
  }));
  await open(newId(), link.program, link.viewpoint);
  if (link.complaint) workbench.viewer.say(link.complaint);
}

async function share() {
  const link = await address.update();
  const field = h("input", { type: "text", readonly: true, value: link, class: "link-text", "aria-label": "The link" });
  const step = workbench.viewpoint.step ? ", and opens at this step" : "";
  const status = h("p", { role: "status" }, `This link carries the whole program${step}. No server is sent it.`);
  showDialog("A link to this program", status, field);
  field.select();
  // The page may have no leave to write there, and the link is selected for copying anyway.
  navigator.clipboard?.writeText(link).then(
    () => status.append(" It is copied."),
    () => {},
  );
}

for (const [menu, choices] of /** @type {const} */ ([
  [host, HOSTS],
  [kind, KINDS],
])) {
  menu.append(h("option", { value: "" }, "auto"), ...choices.map((name) => h("option", {}, name)));
  menu.addEventListener("change", () => {
    menu.options[0].textContent = "auto";
    save();
    void workbench.run();
  });
}
const actions = {
  examples: () =>
    showGallery({
      openExample: (files) => void openAnother(programOf(files)),
      openDraft: (id) => void openAnother(empty(), id),
    }),
  new: () => (void openAnother(empty()), workbench.edit()),
  share: () => void share(),
  help: showHelp,
  run: () => void workbench.run(),
};
for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  actions.run();
});
addEventListener("popstate", () => void openAddress());
document.body.append(workbench.viewer.element);
// Chromium forgets an entry's state if that is replaced just as a reload starts, and the link is then an older one.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const reloaded = arrival?.type === "reload" && !history.state ? lastOpenDraft() : undefined;
await (reloaded ? open(reloaded.id, reloaded.program) : openAddress());
