// Puts the viewer together. It holds no semantics: it draws what the library has recorded, worded and laid out.
/** @import { Edit } from "../package/types.js" */
/** @import { Fault, Line, Oracle, Reply, Survey } from "./data.js" */
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { button, fill, h, showDialog } from "./dom.js";
import { Journey } from "./journey.js";
import { withMotion } from "./motion.js";
import { drawOperation } from "./operations.js";
import { Output } from "./output.js";
import { Questions } from "./questions.js";
import { Run } from "./run.js";
import { Scene } from "./scene.js";
import { SourceView } from "./source.js";
import { clauseLink, drawSentence } from "./words.js";

/**
 * What a page that can edit and run the program adds.
 * @typedef {object} Workshop
 * @property {() => Promise<void> | undefined} [beforeStepping] is awaited if it gives a promise
 * @property {(scene: Scene) => void} [onDraw]
 * @property {(fault: Fault) => void} [showPlace] for a fault that has no step
 * @property {(edits: Edit[]) => void} [applyFix]
 * @property {() => void} [stop]
 */

export class Viewer {
  /** @type {Journey | undefined} */
  journey;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Promise<Reply | null> | undefined} */
  #whyUncaught;
  #hasStepped = false;
  #sentence = h("p", { class: "sentence", "aria-live": "polite" });
  #notice = h("p", { class: "notice", role: "status" });
  #workshop;
  #source;
  #output;
  #controls;
  #questions;

  /** @param {Workshop} [workshop] */
  constructor(workshop = {}) {
    this.#workshop = workshop;
    const go = (/** @type {number} */ step) => void this.#travel((journey) => journey.go(step));
    this.display = new Display(() => this.draw());
    this.#questions = new Questions(go, () => this.#source.forgetQuestion(), workshop.applyFix);
    this.#controls = new Controls(
      (action) => this.#travel(action),
      (direction) => {
        this.display.tab = "operations";
        void this.#travel((journey) => this.display.operations.advance(journey, direction));
      },
    );
    this.#source = new SourceView({
      ask: (site, text) => this.journey && this.#questions.aboutToken(this.journey, site, text),
      runTo: (source, line) => void this.#travel((journey) => journey.runToLine(source, line)),
    });
    const visitFault = (/** @type {Fault} */ fault) => (fault.step ? go(fault.step) : workshop.showPlace?.(fault));
    this.#output = new Output({
      explainLine: (line) => void this.#travel((journey) => this.#explainLine(journey, line)),
      visitFault,
      explainFault: (fault) => {
        if (this.#whyUncaught) this.#questions.aboutError(fault.message, this.#whyUncaught);
        if (fault.step && this.journey?.run.has(fault.step)) go(fault.step);
      },
      stop: workshop.stop,
    });
    /** The playground adds its editor to these two. */
    this.codeHead = h("div", { class: "head" }, this.#source.tabs);
    this.codePane = h("section", { class: "pane code", "aria-label": "Program" }, this.codeHead, this.#source.element);
    this.element = h(
      "main",
      { class: "viewer" },
      h("div", { class: "program" }, this.codePane, this.#output.element, this.#questions.aside.element),
      h(
        "div",
        { class: "machine" },
        this.#controls.element,
        h("div", { class: "telling" }, this.#sentence, this.#notice),
        this.display.stack,
        this.display.picture,
      ),
    );
    document.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("pointerover", (event) => this.#light(this.#linkAt(event)));
    this.element.addEventListener("click", (event) => this.#inspect(this.#linkAt(event)));
    new ResizeObserver(() => requestAnimationFrame(() => this.#redraw())).observe(this.display.picture);
  }

  /**
   * Forgets the run.
   * @param {string} status
   * @param {string} [message] what stands in place of the pictures
   */
  clear(status, message = "") {
    this.journey?.abandon();
    [this.journey, this.#scene, this.#whyUncaught, this.#hasStepped] = [undefined, undefined, undefined, false];
    this.rest();
    this.#controls.update(undefined);
    this.#output.clear(status);
    this.#source.show(undefined);
    this.display.clear(message);
    [this.#sentence, this.#notice].forEach((part) => fill(part));
  }

  /** @param {string[]} names */
  orderFiles(names) {
    this.#source.order = names;
  }

  /** Stops playing, and closes any answer. */
  rest() {
    this.#controls.pause();
    this.#questions.aside.close();
  }

  /**
   * Shows the output and the error, which need no recording.
   * @param {Survey} survey
   * @param {boolean} isFinal
   */
  showSurvey(survey, isFinal) {
    this.#output.show(survey, isFinal);
    const fault = survey.console.lines.find((line) => line.fault)?.fault ?? survey.fault;
    this.#source.markFault(isFinal || fault?.kind !== "unfinished" ? fault?.place : undefined);
    if (!this.journey) return;
    this.journey.survey = survey;
    this.#controls.update(this.journey);
    this.#output.update(this.journey.step, false);
    this.#explainUncaught(this.journey);
  }

  /**
   * Shows that step, or else the one that threw the error if the first recording has it, or else the start.
   * @param {Oracle} oracle
   * @param {Survey} survey
   * @param {import("./data.js").Recording} recording
   * @param {number} [step]
   */
  open(oracle, survey, recording, step) {
    const journey = new Journey(oracle, survey, new Run(recording), {
      arrive: () => (fill(this.#notice), withMotion(this.element, () => this.draw())),
      say: (message, offer) => this.say(message, offer && [offer[0], () => void journey.go(offer[1])]),
    });
    const thrown = survey.fault?.step;
    this.journey = journey;
    journey.step = journey.earlierStep =
      [step, thrown].find((it) => it && journey.run.has(it)) ?? journey.firstKeyStep();
    this.draw();
    this.#explainUncaught(journey);
    if (step && step !== journey.step) void journey.go(step);
  }

  /**
   * A message that lasts until the next step.
   * @param {string} message
   * @param {[label: string, action: () => void]} [offer]
   */
  say(message, offer) {
    fill(this.#notice, message, offer && [" ", button(...offer, { class: "link" })]);
    if (this.journey) this.#controls.update(this.journey);
  }

  draw() {
    if (!this.journey) return;
    const { run, step, earlierStep, survey, last } = this.journey;
    const scene = (this.#scene = new Scene(run, step, earlierStep, this.display.settings));
    const { event, spot } = scene;
    const operation = this.display.operations.chosen;
    const ending = step === last && survey.isWhole && " The run is over.";
    const told = [
      ...drawSentence(event.sentence, event.environment),
      ending,
      " ",
      event.clause && clauseLink(event.clause, `${event.op} ↗`),
    ];
    fill(this.#sentence, operation ? drawOperation(operation) : told);
    this.#controls.update(this.journey);
    this.#questions.aside.refresh?.();
    const at = operation?.kind === "operation" ? operation.at : null;
    const { start = 0, end = 0 } =
      operation?.kind === "expression" ? operation : at === null ? (spot ?? {}) : { start: at, end: at };
    this.#source.show(run.recording, spot && { ...spot, start, end, isRunning: spot.instruction !== null });
    this.#output.update(step, this.#hasStepped);
    this.display.draw(scene, this.journey);
    this.#workshop.onDraw?.(scene);
  }

  /** For another size. The operations keep the row that is chosen. */
  #redraw() {
    if (this.display.tab !== "operations") this.draw();
  }

  /**
   * @param {Journey} journey
   * @param {Line} clicked
   */
  async #explainLine(journey, clicked) {
    if (clicked.step === null && !(await journey.awaitSurvey())) return false;
    const line = journey.survey.console.lines.find(({ index }) => index === clicked.index) ?? clicked;
    if (line.step === null || (await journey.go(line.step))) this.#questions.aboutOutput(journey, line);
    return true;
  }

  /** @param {Journey} journey */
  #explainUncaught(journey) {
    if (!journey.survey.hasUncaught) return;
    this.#whyUncaught ??= journey.oracle.whyUncaught();
    const show = (/** @type {Reply | null} */ reply) =>
      reply && journey === this.journey && this.#output.explainFault(reply.summary);
    // The reader is told of a failure on asking why.
    this.#whyUncaught.then(show, () => {});
  }

  /** @param {(journey: Journey) => Promise<boolean>} action */
  async #travel(action) {
    const preparing = this.#workshop.beforeStepping?.();
    if (preparing) await preparing;
    this.#hasStepped = true;
    return this.journey ? action(this.journey) : false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const isSideways = key === "ArrowLeft" || key === "ArrowRight";
    if (target.closest("dialog, [contenteditable]") || (target.matches("select") && !isSideways)) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ...this.#controls.keys,
      w: () => void this.#travel(async () => (this.#source.askNext(), true)),
      l: () => this.#askForLine(),
      Escape: () => this.#questions.aside.close(),
      Enter: target.dataset.link ? () => this.#inspect(target.dataset.link) : undefined,
    };
    // Caps Lock must not turn a move round.
    const action = actions[/^[a-z]$/i.test(key) ? (event.shiftKey ? key.toUpperCase() : key.toLowerCase()) : key];
    if (action) event.preventDefault();
    action?.();
  }

  #askForLine() {
    const line = h("input", { type: "number", min: 1, required: true, autofocus: true });
    const form = h(
      "form",
      { method: "dialog" },
      h("label", {}, "Line ", line),
      h("button", { class: "primary" }, "Run to it"),
    );
    form.addEventListener("submit", () => this.#source.runToLine(line.valueAsNumber));
    showDialog("Run to a line", form);
  }

  /** @param {Event} event */
  #linkAt({ target }) {
    return (target instanceof Element && target.closest("[data-link]")?.getAttribute("data-link")) || undefined;
  }

  /** @param {string | undefined} key */
  #inspect(key) {
    if (key && getSelection()?.isCollapsed) this.#questions.inspect(key, () => this.#scene);
  }

  /**
   * Lights up the card that the pointer's link names, and its arrows.
   * @param {string | undefined} key
   */
  #light(key) {
    for (const lit of this.element.querySelectorAll(".lit")) lit.classList.remove("lit");
    if (!key) return;
    for (const it of this.element.querySelectorAll(
      `[data-key="${key}"], path[data-to="${key}"], path[data-from="${key}"]`,
    ))
      it.classList.add("lit");
  }
}
