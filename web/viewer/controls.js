// The buttons and the timeline that move through a run.
/** @import { Direction, Move } from "./data.js" */
/** @import { Journey } from "./journey.js" */
/** @import { Run } from "./run.js" */
import { button, h, menu } from "./dom.js";
import { grouped } from "./words.js";

const PLAY_INTERVAL_MS = 1100;
const GRAPH_COLUMNS = 600;

/**
 * The outline of the stack's depth through a recording.
 * @param {Run} run
 */
function outlineOfDepths({ recording: { depth } }) {
  const columns = Math.min(depth.length, GRAPH_COLUMNS);
  const depths = Array.from({ length: columns }, () => 0);
  depth.forEach((it, index) => {
    const column = Math.floor((index * columns) / depth.length);
    depths[column] = Math.max(depths[column], it);
  });
  const deepest = Math.max(3, ...depths);
  const corners = depths.flatMap((it, column) =>
    [column, column + 1].map((x) => `${(100 * x) / columns}% ${100 - (100 * it) / deepest}%`),
  );
  return `polygon(0 100%, ${corners.join()}, 100% 100%)`;
}

export class Controls {
  /** @type {Move | "event"} */
  #size = "key";
  #timer = 0;
  /** @type {Run | undefined} */
  #graphed;
  #graph = h("div", { class: "depths" });
  #window = h("div", { class: "window" }, this.#graph);
  #slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": "Step",
    title: "The graph is the depth of the stack. Hatched steps are recorded when you go there.",
  });
  #counter = h("span", { class: "counter" });
  #play;
  #travel;

  /**
   * @param {(action: (journey: Journey) => Promise<boolean>) => Promise<boolean>} travel
   * @param {(direction: Direction) => void} stepIntoExpression
   */
  constructor(travel, stepIntoExpression) {
    this.#travel = travel;
    /** @type {(action: (journey: Journey) => Promise<boolean>) => () => void} */
    const doing = (action) => () => (this.pause(), void travel(action));
    /** @type {(move: Move | "event" | undefined, direction: Direction) => () => void} */
    const moving = (move, direction) => doing((journey) => journey.move(move ?? this.#size, direction));
    /** @type {Record<string, (() => void) | undefined>} */
    this.keys = {
      Home: doing(async (journey) => (await journey.go(journey.start)) && journey.go(journey.firstKeyStep())),
      End: doing((journey) => journey.go(journey.last)),
      ArrowLeft: moving(undefined, "backward"),
      ArrowRight: moving(undefined, "forward"),
      ",": moving("event", "backward"),
      ".": moving("event", "forward"),
      o: moving("over", "forward"),
      O: moving("over", "backward"),
      u: moving("out", "forward"),
      U: moving("out", "backward"),
      i: () => (this.pause(), stepIntoExpression("forward")),
      I: () => (this.pause(), stepIntoExpression("backward")),
      p: () => (this.#timer ? this.pause() : this.#start()),
    };
    /** @type {(text: string, key: string, label: string, hint: string) => HTMLElement} */
    const keyed = (text, key, label, hint) =>
      button(text, () => this.keys[key]?.(), { "aria-label": label, title: hint, "data-press": key });
    this.#play = keyed("Play", "p", "Play", "Play or pause (P)");
    /** @type {[Move | "event", string][]} */
    const sizes = [
      ["key", "key steps"],
      ["into", "statements"],
      ["event", "every event"],
    ];
    const main = [
      keyed("‹ Out", "U", "Back out", "Back to the statement that made this call (Shift-U)"),
      keyed("‹ Over", "O", "Back over", "Back to the statement before, in this call (Shift-O)"),
      keyed("‹ Back", "ArrowLeft", "Back", "One step back (←)"),
      keyed("Step ›", "ArrowRight", "Step", "One step on, into any call (→)"),
      keyed("Over ›", "o", "Over", "To the next statement of this call, past any call, await or yield (O)"),
      keyed("Out ›", "u", "Out", "To where this call has returned (U)"),
    ];
    const into = keyed(
      "Into expression",
      "i",
      "Into expression",
      "Through the specification's operations, one by one (I)",
    );
    const track = h("div", { class: "track" }, this.#window, this.#slider);
    const ends = [keyed("⇤", "Home", "Start", "The start (Home)"), track, keyed("⇥", "End", "End", "The end (End)")];
    this.element = h(
      "section",
      { class: "controls", "aria-label": "Stepping" },
      h("div", { class: "moves" }, main),
      h(
        "div",
        { class: "extras" },
        into,
        this.#play,
        menu("Step by", sizes, (size) => (this.#size = size)),
      ),
      h("div", { class: "timeline" }, ends, this.#counter),
    );
    this.#slider.addEventListener(
      "input",
      doing((journey) => this.#slide(journey, false)),
    );
    this.#slider.addEventListener(
      "change",
      doing((journey) => this.#slide(journey, true)),
    );
  }

  /**
   * Recording another window takes a while, so that waits until the thumb is let go.
   * @param {Journey} journey
   * @param {boolean} isReleased
   */
  async #slide(journey, isReleased) {
    const step = this.#slider.valueAsNumber;
    if (!journey.run.has(step)) {
      this.#counter.textContent = `step ${grouped(step)}`;
      return isReleased && journey.go(step);
    }
    const isFree = this.#size === "event" || step === journey.run.last;
    const snapped = (!isFree && journey.run.target(/** @type {Move} */ (this.#size), "backward", step + 1)) || step;
    return snapped === journey.step ? (this.update(journey), false) : journey.go(snapped);
  }

  #start() {
    const advance = async () => {
      if (!(await this.#travel((journey) => journey.move(this.#size, "forward")))) this.pause();
      else if (this.#timer) this.#timer = window.setTimeout(advance, PLAY_INTERVAL_MS);
    };
    this.#timer = window.setTimeout(advance);
    this.#play.textContent = this.#play.ariaLabel = "Pause";
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#play.textContent = this.#play.ariaLabel = "Play";
  }

  /** @param {Journey | undefined} journey */
  update(journey) {
    this.#window.hidden = !journey;
    this.#slider.max = String(journey?.last ?? 1);
    this.#slider.valueAsNumber = journey?.step ?? 1;
    this.#counter.textContent = journey
      ? `step ${grouped(journey.step)} of ${grouped(journey.last)}${journey.survey.isWhole ? "" : "+"}`
      : "";
    if (!journey) return;
    const { run, last } = journey;
    this.#window.classList.toggle("partial", run.first > 1 || run.last < last);
    if (run !== this.#graphed) this.#graph.style.clipPath = outlineOfDepths((this.#graphed = run));
    this.#window.style.left = `${(100 * (run.first - 1)) / last}%`;
    this.#window.style.width = `${(100 * (run.last - run.first + 1)) / last}%`;
  }
}
