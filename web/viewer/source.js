// The source as it is stepped through: its files, the place that the run has reached, and the tokens to ask about.
/** @import { Fault, Recording, Source } from "./data.js" */
import { button, fill, h, reveal, scroller, switcher } from "./dom.js";
import { lastUpTo } from "./run.js";
import { fileName } from "./words.js";

/** These are identifiers to the lexical grammar, and keywords to a reader. */
const CONTEXTUAL_KEYWORDS = new Set(["let", "yield", "await", "async", "static", "of"]);
/** Of a long file, this many lines are drawn at a time. */
const PAGE = 600;

/** @typedef {{ source: number, start: number, end: number, isRunning?: boolean }} Mark */

export class SourceView {
  tabs = h("div", { class: "files" });
  element = scroller("source", "Source. Up and Down pick a line, Enter runs to it, and W asks why.");
  /** @type {Recording | undefined} */
  #recording;
  #file = -1;
  /** @type {number[]} */
  #starts = [];
  /** By offset, 1 more than the index of the best site there. */
  #sites = new Uint32Array();
  /** The first line that is drawn, and the one that the keyboard has picked. Both count from 0. */
  #top = 0;
  #picked = 0;
  /** @type {Mark | undefined} */
  #mark;
  /** @type {Fault["place"] | undefined} */
  #faultAt;
  #asked = -1;
  /** The names of the files that come first, in their order. @type {string[]} */
  order = [];
  #actions;

  /** @param {{ ask(site: number | undefined, text: string): void, runTo(source: number, line: number): void }} actions */
  constructor(actions) {
    this.#actions = actions;
    // An answer that opens takes some of its room.
    new ResizeObserver(() =>
      reveal(this.element, this.element.querySelector(".asked") ?? this.element.querySelector(".picked"), 40),
    ).observe(this.element);
    this.element.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || !getSelection()?.isCollapsed) return;
      if (target.matches(".number")) actions.runTo(this.#file, Number(target.textContent));
      else if (target.dataset.start) this.#ask(target);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.target !== this.element || !["ArrowUp", "ArrowDown", "Enter"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Enter") this.runToLine(this.#picked + 1);
      else this.#pick(this.#picked + (event.key === "ArrowUp" ? -1 : 1));
    });
  }

  /** @returns {Source | undefined} */
  get #source() {
    return this.#recording?.sources[this.#file];
  }

  /** @param {number} line */
  runToLine(line) {
    if (this.#source && line > 0) this.#actions.runTo(this.#file, line);
  }

  /** Asks about each token of the picked line in turn. */
  askNext() {
    const tokens = /** @type {HTMLElement[]} */ ([...(this.#line(this.#picked)?.querySelectorAll(".askable") ?? [])]);
    const siteOf = (/** @type {HTMLElement} */ token) => this.#sites[Number(token.dataset.start)];
    const isNew = (/** @type {HTMLElement} */ token) =>
      Number(token.dataset.start) > this.#asked && siteOf(token) !== this.#sites[this.#asked];
    const next = tokens.find(isNew) ?? tokens[0];
    if (next) this.#ask(next);
  }

  forgetQuestion() {
    this.#asked = -1;
    this.element.querySelector(".asked")?.classList.remove("asked");
  }

  /** @param {HTMLElement} token */
  #ask(token) {
    this.forgetQuestion();
    this.#asked = Number(token.dataset.start);
    token.classList.add("asked");
    const site = this.#sites[this.#asked];
    this.#actions.ask(site ? site - 1 : undefined, token.textContent);
    reveal(this.element, token);
  }

  /** @param {Fault["place"] | undefined} place */
  markFault(place) {
    this.#faultAt = place;
    if (this.#source) this.#drawLines(this.#top);
  }

  /**
   * @param {Recording | undefined} recording
   * @param {Mark} [mark]
   */
  show(recording, mark) {
    const before = this.#markedLine();
    this.#mark = mark;
    const file = mark?.source ?? Math.max(0, recording === this.#recording ? this.#file : 0);
    if (recording !== this.#recording || file !== this.#file) {
      this.#recording = recording;
      this.#open(file);
    } else {
      for (const line of new Set([before, this.#markedLine()])) this.#line(line)?.replaceWith(this.#drawLine(line));
    }
    if (mark) this.#pick(this.#markedLine());
  }

  #markedLine() {
    return this.#mark?.source === this.#file ? lastUpTo(this.#starts, this.#mark.start) : -1;
  }

  /** @param {number} index */
  #line(index) {
    return this.element.querySelector(`[data-line="${index + 1}"]`);
  }

  /** @param {number} index */
  #pick(index) {
    this.#picked = Math.max(0, Math.min(index, this.#starts.length - 1));
    if (!this.#line(this.#picked)) this.#drawLines(this.#picked - PAGE / 2);
    this.element.querySelector(".picked")?.classList.remove("picked");
    const line = this.#line(this.#picked);
    line?.classList.add("picked");
    reveal(this.element, line?.querySelector(".now") ?? line, 40);
  }

  /** @param {number} file */
  #open(file) {
    [this.#file, this.#asked] = [file, -1];
    const { sources = [], sites = [] } = this.#recording ?? {};
    const text = this.#source?.text ?? "";
    this.#starts = [0, ...Array.from(text.matchAll(/\r\n|[\n\r\u2028\u2029]/g), (it) => it.index + it[0].length)];
    if (this.#starts.length > 1 && this.#starts.at(-1) === text.length) this.#starts.pop();
    this.#sites = new Uint32Array(text.length);
    for (let site = sites.length; site > 0; site--)
      if (sites[site - 1][0] === file) this.#sites.fill(site, sites[site - 1][1], sites[site - 1][2]);
    const rank = (/** @type {Source} */ { name }) => this.order.indexOf(name) >>> 0;
    // Each eval has a source of its own.
    const listed = [...sources.entries()].filter(([index, { name }]) => index === file || name !== "eval");
    /** @type {[string, string][]} */
    const choices = listed
      .toSorted(([, one], [, other]) => rank(one) - rank(other))
      .map(([index, { name }]) => [String(index), fileName(name)]);
    fill(
      this.tabs,
      choices.length > 0 && switcher("File", choices, String(file), (chosen) => this.#open(Number(chosen))),
    );
    reveal(this.tabs, this.tabs.querySelector('[aria-pressed="true"]'));
    this.#drawLines(this.#markedLine() - PAGE / 2);
  }

  /** @param {number} first */
  #drawLines(first) {
    const count = this.#source ? this.#starts.length : 0;
    const top = (this.#top = Math.max(0, Math.min(first, count - PAGE)));
    const end = Math.min(count, top + PAGE);
    fill(
      this.element,
      top > 0 && button("Earlier lines", () => this.#pick(top - 1)),
      Array.from({ length: end - top }, (_, index) => this.#drawLine(top + index)),
      end < count && button("Later lines", () => this.#pick(end)),
    );
  }

  /** @param {number} index */
  #drawLine(index) {
    const { text = "", tokens = [], name } = this.#source ?? {};
    const start = this.#starts[index];
    const end = start + text.slice(start, this.#starts[index + 1]).replace(/[\n\r\u2028\u2029]+$/, "").length;
    const mark = this.#markedLine() === index ? this.#mark : undefined;
    const fault = this.#faultAt?.file === name && this.#faultAt?.line === index + 1 ? this.#faultAt : undefined;
    const code = h("code", { class: tokens.length > 0 && "coloured" });
    const gap = (/** @type {number} */ from, /** @type {number} */ to) => {
      const isMarked = mark && from > mark.start && to < mark.end;
      if (from < to) code.append(isMarked ? h("span", { class: "now" }, text.slice(from, to)) : text.slice(from, to));
    };
    let at = start;
    for (let next = lastUpTo(tokens, start, (token) => token[2]) + 1; tokens[next]?.[1] < end; next++) {
      const [kind, from, to] = tokens[next];
      gap(at, from);
      const word = text.slice(Math.max(from, at), (at = Math.min(to, end)));
      const classes = [
        kind === "Identifier" && CONTEXTUAL_KEYWORDS.has(word) ? "ReservedWord" : kind,
        this.#sites[from] && "askable",
        from === this.#asked && "asked",
        mark && to > mark.start && from < Math.max(mark.end, mark.start + 1) && "now",
        fault && from <= fault.start && fault.start < to && "at-fault",
      ];
      const canBeMeant = this.#sites[from] || kind.endsWith("Identifier");
      code.append(
        h("span", { class: classes.filter(Boolean).join(" "), "data-start": canBeMeant ? from : undefined }, word),
      );
    }
    gap(at, end);
    const number = h("span", { class: "number", title: "Run to this line" }, String(index + 1));
    const classes = ["line", mark && (mark.isRunning ? "here" : "was-here"), fault && "faulty"];
    return h("div", { class: classes.filter(Boolean).join(" "), "data-line": index + 1 }, number, code);
  }
}
