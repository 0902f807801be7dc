// Joins the editor to the viewer: running the program, marking its faults, and switching between editing and stepping.
/** @import { Edit } from "../package/types.js" */
/** @import { Fault, Survey } from "../viewer/data.js" */
/** @import { Program, Viewpoint } from "./link.js" */
import { TABS, VIEWS } from "../viewer/display.js";
import { button, fill, h, switcher } from "../viewer/dom.js";
import { Viewer } from "../viewer/viewer.js";
import { Editor } from "./editor.js";
import { FileTabs, normalize } from "./files.js";
import { check, LiveRun, stopEverything } from "./live.js";

const CHECK_DELAY_MS = 400;

/** A rejection's message does not say that it is one. @param {Fault} fault */
const noteOf = ({ title, message }) => (title === "Unhandled rejection" ? `${title}: ${message}` : message);

/**
 * @typedef {object} Desk
 * @property {() => Pick<Program, "host" | "kind">} choices
 * @property {(found: { host: string | null, kind: string | null }) => void} showAutomatic
 * @property {() => void} programChanged
 * @property {() => void} viewpointChanged
 * @property {(name: string) => void} removeFile
 */

export class Workbench {
  #editor = new Editor(() => this.#change());
  #modes = h("div", { class: "modes" });
  #complaint = h("p", { class: "complaint", role: "status" });
  #isEditing = true;
  /** Whether the text has changed since the run that is shown. */
  #isStale = true;
  /** @type {LiveRun | undefined} */
  #live;
  /** Settles when that run can be stepped through, or has failed. @type {Promise<void> | undefined} */
  #starting;
  /** @type {Fault | undefined} */
  #fault;
  /** The step to open at, until the viewer has one. @type {number | undefined} */
  #wantedStep;
  #checkTimer = 0;
  #desk;
  #tabs;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#tabs = new FileTabs(this.#editor, {
      changed: () => this.#change(),
      switched: () => this.#markFile(),
      remove: desk.removeFile,
    });
    this.viewer = new Viewer({
      beforeStepping: () => this.#prepareToStep(),
      onDraw: () => (this.#markCurrent(), desk.viewpointChanged()),
      showPlace: (fault) => this.#showPlace(fault, true),
      applyFix: (edits) => this.#applyFix(edits),
      stop: () => (this.#starting ? stopEverything() : this.#live?.stopWaiting()),
    });
    this.viewer.codeHead.append(this.#tabs.element, this.#modes);
    this.viewer.codePane.append(h("div", { class: "editor" }, this.#editor.element, this.#complaint));
    const stale = h(
      "p",
      { class: "stale" },
      "The program has changed since this run. ",
      button("Run it again", () => void this.run(), { class: "link" }),
    );
    this.viewer.element.querySelector(".telling")?.append(stale);
  }

  /** @returns {Program} */
  get program() {
    return { files: this.#tabs.files, ...this.#desk.choices() };
  }

  /** @returns {Viewpoint} */
  get viewpoint() {
    const { journey, display } = this.viewer;
    const step = this.#isEditing || this.#isStale ? undefined : (this.#wantedStep ?? journey?.step);
    return {
      step,
      view: display.settings.view === "spec" ? undefined : display.settings.view,
      tab: display.tab === "overview" ? undefined : display.tab,
    };
  }

  /**
   * @param {Program["files"]} files
   * @param {Viewpoint} viewpoint
   */
  open(files, { step, view, tab }) {
    const { display } = this.viewer;
    this.#tabs.files = files;
    display.settings.view = VIEWS.find(([it]) => it === view)?.[0] ?? "spec";
    display.tab = TABS.find(([it]) => it === tab)?.[0] ?? "overview";
    this.#setEditing(!step);
    return this.run(step);
  }

  edit() {
    const { journey } = this.viewer;
    const spot = this.#isEditing ? undefined : journey?.run.spot(journey.step);
    this.#setEditing(true);
    if (spot && this.#tabs.show(journey?.run.recording.sources[spot.source].name ?? ""))
      this.#editor.scrollTo(spot.start, false);
    this.#editor.focus();
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#isEditing = isEditing;
    document.body.dataset.mode = isEditing ? "edit" : "step";
    const choose = (/** @type {string} */ mode) =>
      mode === "edit" ? this.edit() : void Promise.resolve(this.#prepareToStep()).then(() => this.viewer.draw());
    fill(
      this.#modes,
      switcher(
        "Mode",
        [
          ["edit", "Edit"],
          ["step", "Explore"],
        ],
        isEditing ? "edit" : "step",
        choose,
      ),
    );
    this.#modes.title = "In Explore, click a name to ask why, or a line's number to run to it";
    this.#desk.viewpointChanged();
  }

  #prepareToStep() {
    if (this.#isStale) void this.run();
    const finish = () => void (this.#isEditing && this.viewer.journey && !this.#isStale && this.#setEditing(false));
    // Whoever has gone on typing meanwhile keeps the editor.
    return this.#starting ? this.#starting.then(finish) : finish();
  }

  #change() {
    this.#setStale(true);
    this.#fault = undefined;
    this.#desk.programChanged();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.#markFile(), CHECK_DELAY_MS);
  }

  /** @param {boolean} isStale */
  #setStale(isStale) {
    this.#isStale = isStale;
    this.viewer.element.classList.toggle("is-stale", isStale);
    if (isStale) this.viewer.rest();
  }

  /** @param {number} [step] */
  run(step) {
    stopEverything();
    const live = (this.#live = new LiveRun(this.program));
    [this.#fault, this.#wantedStep] = [undefined, step];
    this.#setStale(false);
    this.viewer.clear("running…");
    this.viewer.orderFiles(this.program.files.map(([name]) => name));
    const starting = (this.#starting = this.#start(live, step)
      .catch((/** @type {Error} */ error) => {
        if (live !== this.#live) return;
        this.#setEditing(true);
        this.viewer.say(error.message, ["Try again", () => void this.run(step)]);
      })
      .finally(() => {
        if (live !== this.#live) return;
        this.#starting = undefined;
        this.#markFile();
      }));
    return starting;
  }

  /**
   * @param {LiveRun} live
   * @param {number} [step]
   */
  async #start(live, step) {
    const survey = await live.quickSurvey();
    if (live !== this.#live) return;
    const isOver = survey.isWhole || survey.fault?.kind === "refused";
    this.#showSurvey(survey, isOver);
    if (survey.fault?.kind === "refused") {
      this.viewer.display.clear("None of the program has run, so there is nothing to step through.");
      return this.#setEditing(true);
    }
    const recording = await live.recording(1).catch((error) => {
      if (live === this.#live) this.#showSurvey(survey, true);
      throw error;
    });
    if (live !== this.#live) return;
    const patient = isOver ? undefined : live.survey();
    this.viewer.open(live, survey, recording, step);
    this.#wantedStep = undefined;
    // After Stop, what the quick survey found is all that is known.
    void patient?.catch(() => survey).then((it) => live === this.#live && this.#showSurvey(it, true));
  }

  /**
   * @param {Survey} survey
   * @param {boolean} isFinal
   */
  #showSurvey(survey, isFinal) {
    this.viewer.showSurvey(survey, isFinal);
    const fault = survey.console.lines.find((line) => line.fault)?.fault ?? survey.fault;
    if (this.#isStale || !fault || (fault.kind === "unfinished" && !isFinal)) return;
    const isNew = !this.#fault && fault.kind !== "unfinished";
    this.#fault = fault;
    if (isNew) this.#showPlace(fault, false);
    else this.#markFile();
  }

  /**
   * @param {Fault} fault
   * @param {boolean} isAsked
   */
  #showPlace({ place }, isAsked) {
    if (isAsked) this.edit();
    if (place && this.#tabs.show(place.file)) this.#editor.scrollTo(place.start, isAsked);
    this.#markFile();
  }

  #markCurrent() {
    const { journey } = this.viewer;
    if (!this.#isEditing) return;
    const spot = this.#isStale ? undefined : journey?.run.spot(journey.step);
    const isHere = spot && journey?.run.recording.sources[spot.source].name === this.#tabs.shownName;
    this.#editor.markCurrent(isHere ? spot.line : undefined);
  }

  /** Marks the run's fault if that is in the file that is shown, or else what a check of that file finds. */
  #markFile() {
    const [name, { doc }, fault] = [this.#tabs.shownName, this.#editor.state, this.#fault];
    /** @type {(range?: { start: number, end: number }, message?: string) => void} */
    const mark = (range, message = "") => {
      if (this.#editor.state.doc !== doc) return;
      this.#editor.markFault(range);
      this.#complaint.textContent = range
        ? `Line ${doc.lineAt(Math.min(range.start, doc.length)).number}: ${message}`
        : "";
    };
    this.#markCurrent();
    const isFaulty = fault?.place && normalize(fault.place.file) === name;
    if (isFaulty && fault.place) mark(fault.place, fault.kind === "unfinished" ? fault.title : noteOf(fault));
    else if (name.endsWith(".json")) mark();
    const { program } = this;
    const checkFile = async (/** @type {string} */ file) => {
      const found = await check(program, file);
      if (file === program.files[0][0]) this.#desk.showAutomatic(found);
      const [start, end] = found.fault?.range ?? [0, 0];
      if (file === name && !isFaulty && this.#fault === fault)
        mark(found.fault ? { start, end } : undefined, found.fault?.message);
    };
    // A check that fails has been overtaken by a run, which tells of any trouble with the model.
    for (const file of new Set([program.files[0][0], name]))
      if (!file.endsWith(".json")) checkFile(file).catch(() => {});
  }

  /** @param {Edit[]} edits */
  #applyFix(edits) {
    for (const file of new Set(edits.map((edit) => edit.file))) {
      if (this.#tabs.show(file)) this.#editor.apply(edits.filter((edit) => edit.file === file));
    }
    this.#setEditing(true);
    void this.run();
  }
}
