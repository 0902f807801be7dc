// The specification's operations for the statement that is running, as a tree to step through.
/** @import { Direction, OperationRow, Operations, Passage } from "./data.js" */
/** @import { Journey } from "./journey.js" */
import { button, fill, h, note, reveal, scroller } from "./dom.js";
import { lastUpTo } from "./run.js";
import { clauseLink } from "./words.js";

/** A statement that starts this near the end of what has been fetched may go on beyond it. */
const MARGIN = 200;
const EVALUATING_ARGUMENTS = ["EvaluateCall", "EvaluateNew"];

/**
 * @param {OperationRow} row
 * @returns {import("./dom.js").Child[]}
 */
export function drawOperation(row) {
  const result = row.result && h("span", { class: "result" }, ` ${row.result}`);
  if (row.kind === "operation") return [clauseLink(row.clause, row.name), `(${row.given})`, result];
  return row.kind === "body" ? [`goes into ${row.text}`] : [h("code", {}, row.text), result];
}

export class OperationTree {
  element = scroller("operations", "Operations. Up and Down move, and Enter opens one.");
  /** @type {{ oracle: Journey["oracle"], step: number, operations: Operations } | undefined} */
  #fetched;
  /** @type {Passage | undefined} */
  #passage;
  /** The indices of the rows that are open, and of the one that is chosen. @type {Set<number>} */
  #open = new Set();
  #chosen = -1;
  /** @type {Journey | undefined} */
  #journey;
  /** Set while it moves the journey itself, which must not take its passage away. */
  #isLeading = false;

  constructor() {
    this.element.addEventListener("keydown", (event) => {
      if (event.target !== this.element || !["ArrowUp", "ArrowDown", "Enter"].includes(event.key)) return;
      event.preventDefault();
      const visible = this.#visible();
      if (event.key === "Enter") this.#toggle(this.#chosen);
      else
        void this.#choose(visible[visible.indexOf(this.#chosen) + (event.key === "ArrowUp" ? -1 : 1)] ?? this.#chosen);
    });
  }

  /** The row that has led to the step that is shown. */
  get chosen() {
    return this.#isLeading ? this.#passage?.rows[this.#chosen] : undefined;
  }

  /** @param {Journey} journey */
  async draw(journey) {
    this.#journey = journey;
    if (this.#isLeading) return this.#drawRows();
    const { step, oracle, run } = journey;
    const known = this.#fetched?.oracle === oracle ? this.#fetched : undefined;
    const last = known ? known.operations.last - (known.operations.last >= run.last ? 0 : MARGIN) : 0;
    if (!known || (known.step !== step && (step < known.operations.first || step > last))) {
      this.#passage = undefined;
      fill(this.element, note("Working out the operations…"));
      const operations = await oracle.operations(run.recording, step).catch((/** @type {Error} */ error) => error);
      if (journey !== this.#journey || journey.step !== step) return;
      if (operations instanceof Error) return fill(this.element, note(operations.message));
      this.#fetched = { oracle, step, operations };
    }
    const { passages = [], switches = [], last: end = 0 } = this.#fetched?.operations ?? {};
    const passage = step <= end ? passages[switches[lastUpTo(switches, step, ([from]) => from)]?.[1]] : undefined;
    // A call's arguments are evaluated inside that operation, and are part of the expression.
    if (passage !== this.#passage)
      this.#open = new Set(
        passage?.rows.flatMap((row, index) =>
          row.kind === "operation" && EVALUATING_ARGUMENTS.includes(row.name) ? [index] : [],
        ),
      );
    [this.#passage, this.#chosen] = [passage, -1];
    this.#drawRows();
  }

  /**
   * Goes to the next row that is in sight, or past the last to the next statement.
   * @param {Journey} journey
   * @param {Direction} direction
   */
  async advance(journey, direction) {
    if (this.#chosen < 0 || journey !== this.#journey) await this.draw(journey);
    const rows = this.#passage?.rows ?? [];
    const isForward = direction === "forward";
    const visible = isForward ? this.#visible() : this.#visible().toReversed();
    const isAhead = (/** @type {number} */ index) =>
      isForward ? rows[index].step >= journey.step : rows[index].step < journey.step;
    const next = visible.includes(this.#chosen) ? visible[visible.indexOf(this.#chosen) + 1] : visible.find(isAhead);
    return next === undefined ? journey.move("into", direction) : this.#choose(next);
  }

  /** @param {number} index */
  async #choose(index) {
    const rows = this.#passage?.rows ?? [];
    if (!rows[index] || !this.#journey) return false;
    [this.#chosen, this.#isLeading] = [index, rows[index].kind !== "body"];
    try {
      return await this.#journey.go(rows[index].step);
    } finally {
      this.#isLeading = false;
    }
  }

  /** @param {number} index */
  #toggle(index) {
    if (!this.#open.delete(index)) this.#open.add(index);
    this.#drawRows(index);
  }

  #visible() {
    const visible = [];
    let deepest = 0;
    for (const [index, { depth }] of this.#passage?.rows.entries() ?? []) {
      if (depth > deepest) continue;
      visible.push(index);
      deepest = this.#open.has(index) ? depth + 1 : depth;
    }
    return visible;
  }

  /** @param {number} [shown] the row to keep in sight */
  #drawRows(shown = this.#chosen) {
    if (!this.#passage) return fill(this.element, note("No operation is recorded for this step."));
    const { title, rows, isCut } = this.#passage;
    const drawRow = (/** @type {number} */ index) => {
      const row = rows[index];
      const isOpen = this.#open.has(index);
      const attributes = {
        class: "quiet",
        "aria-expanded": String(isOpen),
        "aria-label": "What it does inside",
        "data-choice": `row ${index}`,
      };
      const opener =
        rows[index + 1]?.depth > row.depth
          ? button(isOpen ? "▾" : "▸", () => this.#toggle(index), attributes)
          : h("span", { class: "leaf" });
      const text = h("span", { class: "what" }, drawOperation(row));
      text.addEventListener(
        "click",
        ({ target }) => target instanceof HTMLAnchorElement || void (this.#open.add(index), this.#choose(index)),
      );
      const element = h(
        "div",
        { class: `operation ${row.kind} ${index === this.#chosen ? "now" : ""}`, "data-row": index },
        opener,
        text,
      );
      element.style.paddingLeft = `${Math.min(row.depth, 16) * 0.9}em`;
      return element;
    };
    const hint =
      rows.length > 0
        ? "Click an operation to see inside it, and “Into expression” goes through that too. Its name links to its clause."
        : "No operation is performed here. Step on to a statement.";
    fill(
      this.element,
      h("h3", {}, title),
      this.#visible().map(drawRow),
      isCut && note("… and more, which is not listed."),
      note(hint),
    );
    reveal(this.element, this.element.querySelector(`[data-row="${shown}"]`), 30);
  }
}
