// All that the run prints and how it ends, with what has been printed by the step that is shown set apart.
/** @import { Fault, Line, Survey } from "./data.js" */
import { button, fill, h, note, reveal, scroller } from "./dom.js";
import { drawProse, fileName, grouped } from "./words.js";

/**
 * @typedef {object} OutputActions
 * @property {(line: Line) => void} explainLine
 * @property {(fault: Fault) => void} visitFault
 * @property {(fault: Fault) => void} explainFault
 * @property {() => void} [stop]
 */

export class Output {
  #list = scroller("console", "Output");
  #ending = h("div", { class: "ending", role: "alert" });
  #status = h("span", { class: "status" });
  #showsLater = h("input", { type: "checkbox", checked: true });
  /** @type {[step: number | null, element: HTMLElement][]} */
  #rows = [];
  /** @type {number | null} */
  #endingStep = null;
  /** The row that is kept in sight. @type {HTMLElement | undefined} */
  #followed;
  #summary = h("p", { class: "summary" });
  #actions;

  /** @param {OutputActions} actions */
  constructor(actions) {
    this.#actions = actions;
    const title = "Untick it to let a class guess what comes next";
    const head = h(
      "div",
      { class: "head" },
      h("h2", {}, "Output"),
      this.#status,
      h("label", { title }, this.#showsLater, " show ahead"),
    );
    this.element = h(
      "section",
      { class: "pane output", "aria-label": "Output and errors" },
      head,
      this.#list,
      this.#ending,
    );
    new ResizeObserver(() => reveal(this.#list, this.#followed, 24)).observe(this.#list);
    this.#showsLater.addEventListener("change", () =>
      this.element.classList.toggle("guessing", !this.#showsLater.checked),
    );
  }

  /** @param {string} status */
  clear(status) {
    [this.#rows, this.#status.textContent] = [[], status];
    [this.#list, this.#ending].forEach((part) => fill(part));
  }

  /**
   * @param {Survey} survey
   * @param {boolean} isFinal whether no more patient survey will follow
   */
  show({ console: { lines }, fault, remarks }, isFinal) {
    const isRunning = fault?.kind === "unfinished" && !isFinal;
    const first = lines.find((line) => line.fault)?.fault ?? (fault?.kind === "thrown" ? fault : undefined);
    this.#rows = lines.map((line) => [
      line.step,
      line.fault ? this.#drawFault(line.fault, line.fault === first) : this.#drawLine(line),
    ]);
    const gapBefore = (/** @type {number} */ at) => lines[at].index - (lines[at - 1]?.index ?? -1) - 1;
    fill(
      this.#list,
      this.#rows.flatMap(([, row], at) => [gapBefore(at) > 0 && note(`… ${grouped(gapBefore(at))} more lines`), row]),
      lines.length === 0 && !fault && note("The program prints nothing."),
      remarks.map((remark) => note(drawProse(remark))),
    );
    this.#status.textContent = isRunning ? "still running…" : fault || first ? "" : "the program finished";
    this.#endingStep = fault?.kind === "thrown" ? fault.step : null;
    const { stop } = this.#actions;
    const waiting =
      isRunning &&
      h(
        "div",
        { class: "fault waiting" },
        h("p", {}, h("b", {}, "Still running… "), drawProse(fault.message)),
        stop && button("Stop", stop),
      );
    fill(this.#ending, waiting || (fault && this.#drawFault(fault, fault === first)));
    this.#list.scrollTop = fault ? this.#list.scrollHeight : 0;
  }

  /** Puts the reason for the first uncaught error on its card. @param {string} summary */
  explainFault(summary) {
    fill(this.#summary, drawProse(summary));
  }

  /** @param {Line} line */
  #drawLine(line) {
    const explain = () => this.#actions.explainLine(line);
    const why = button("why?", explain, { "aria-label": `Why did line ${line.number} of the output come then?` });
    const text = h("pre", {}, line.text);
    text.addEventListener("click", () => getSelection()?.isCollapsed && explain());
    return h("div", { class: `printout ${line.isForErrors ? "for-errors" : ""}` }, text, why);
  }

  /**
   * @param {Fault} fault
   * @param {boolean} canBeExplained
   */
  #drawFault(fault, canBeExplained) {
    const { title, message, hint, place, step, kind } = fault;
    if (canBeExplained) fill(this.#summary);
    const where = place ? `${fileName(place.file)}, line ${place.line}` : step && `step ${grouped(step)}`;
    const links = [
      where && button(where, () => this.#actions.visitFault(fault), { class: "link" }),
      canBeExplained && button("why?", () => this.#actions.explainFault(fault), { class: "link" }),
    ];
    return h(
      "div",
      { class: `fault ${kind}` },
      h("div", { class: "head" }, h("b", {}, title), links),
      kind === "unfinished" ? h("p", {}, drawProse(message)) : h("pre", {}, message),
      hint && h("p", {}, drawProse(hint)),
      canBeExplained && this.#summary,
    );
  }

  /**
   * @param {number} step
   * @param {boolean} isFollowing whether to scroll to the last line that has been printed
   */
  update(step, isFollowing) {
    const isPast = (/** @type {number | null} */ at) => at !== null && at <= step;
    for (const [at, row] of this.#rows) {
      row.classList.toggle("printed", isPast(at));
      row.classList.toggle("to-come", !isPast(at));
    }
    this.#ending.classList.toggle("to-come", this.#endingStep !== null && !isPast(this.#endingStep));
    this.#followed = isFollowing ? (this.#rows.findLast(([at]) => isPast(at)) ?? this.#rows[0])?.[1] : undefined;
    reveal(this.#list, this.#followed, 24);
  }
}
