// Draws the event loop: its clock and phases, the job that runs, the queues, and each promise with what waits for it.
/** @import { EventLoop, Job, PromiseCard } from "./data.js" */
/** @import { Scene } from "./scene.js" */
import { fill, h, note, reveal, scroller } from "./dom.js";
import { lastUpTo } from "./run.js";
import { drawContext } from "./stack.js";
import { drawId, drawValue, grouped } from "./words.js";

const MOST_JOBS = 12;
const MOST_PROMISES = 24;
/** The recording has one more job of a queue than this, which tells that there are more. */
const RECORDED_JOBS = 60;

export class Loop {
  #head = h("div", { class: "head" });
  #promises = scroller("promises", "Promises");
  #queues = scroller("queues", "Queues");
  element = h("div", { class: "loop" }, this.#head, h("div", { class: "loop-body" }, this.#promises, this.#queues));
  /** The suspended contexts that it shows. @type {Set<number>} */
  contexts = new Set();

  /**
   * @param {Scene} scene
   * @param {EventLoop} loop
   */
  draw(scene, { phases, queues, turns, clock, hasPromises }) {
    this.element.classList.toggle("no-promises", !hasPromises);
    this.contexts.clear();
    const last = lastUpTo(turns, scene.step, (turn) => turn.step);
    const isInJob = turns[last]?.step === scene.step || scene.state.get("stack", 0)?.kind === "job";
    const running = isInJob ? turns[last] : undefined;
    const waiting = queues.map(([name, title]) => ({ name, title, keys: scene.state.keys(name) }));
    const coming = turns[last + 1];
    const isWaiting = waiting.some(({ name, keys }) =>
      keys.some((key) => scene.state.get(name, key).id === coming?.job.id),
    );

    const stage = running?.stage ?? (!isInJob && scene.depth > 0 && "script");
    const drawStage = (/** @type {string} */ name) =>
      h(
        "li",
        {
          class: name === stage ? "now" : name === running?.phase && "around",
          "aria-current": name === stage && "step",
        },
        name,
      );
    const time = clock[lastUpTo(clock, scene.step, ([step]) => step)]?.[1] ?? 0;
    fill(
      this.#head,
      h("h2", {}, "Event loop"),
      h("span", { class: "clock", title: "The clock is virtual: it jumps to each timer" }, `clock ${grouped(time)} ms`),
      h(
        "ol",
        {
          class: "phases",
          "aria-label": "Phases",
          title: "Microtasks run after the script, and after every task of every phase",
        },
        ["script", "microtasks", ...phases].map(drawStage),
      ),
    );

    const drawQueue = (/** @type {typeof waiting[0]} */ { name, title, keys }) => {
      const jobs = keys.slice(0, MOST_JOBS).map((key) => scene.state.get(name, key));
      const more =
        keys.length > RECORDED_JOBS ? "… and more" : keys.length > MOST_JOBS && `… ${keys.length - MOST_JOBS} more`;
      return this.#drawLane(name, title, [
        ...jobs.map((job) => this.#drawJob(job, scene, job.id === coming?.job.id)),
        more && note(more),
        jobs.length === 0 && note("empty"),
      ]);
    };
    const reason = running
      ? `It was taken as ${running.why}.`
      : isWaiting &&
        `Job ${coming.job.id} runs next${scene.depth > 0 ? ", once the stack is empty" : ""}, as ${coming.why}.`;
    const current = [
      running && this.#drawJob(running.job, scene, false),
      h("p", { class: "note reason" }, reason || (isInJob ? "a job" : "no job")),
    ];
    fill(this.#queues, this.#drawLane("running", "running", current), waiting.map(drawQueue));

    /** @type {(state: Scene["state"]) => number[]} */
    const jobsIn = (state) =>
      queues.flatMap(([name]) =>
        state
          .keys(name)
          .slice(0, MOST_JOBS)
          .map((key) => state.get(name, key).id),
      );
    const before = jobsIn(scene.earlier);
    const joined = jobsIn(scene.state).filter((id) => !before.includes(id));
    const inSight = joined.length > 0 ? `[data-key="J${Math.max(...joined)}"]` : ".lane";
    reveal(this.#queues, this.#queues.querySelector(inSight) ?? undefined);

    const ids = scene.state.keys("promises");
    const cards = ids.slice(-MOST_PROMISES).map((id) => this.#drawPromise(scene.state.get("promises", id), scene));
    fill(
      this.#promises,
      ids.length > cards.length && note(`… ${grouped(ids.length - cards.length)} older promises`),
      cards,
      ids.length === 0 && note("No promise is alive."),
    );
    reveal(
      this.#promises,
      cards.findLast((card) => card.matches(".changed")),
    );
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {import("./dom.js").Child[]} jobs
   */
  #drawLane(name, title, jobs) {
    return h(
      "div",
      { class: "lane", "data-queue": name, "data-home": name },
      h("span", { class: "label" }, title),
      h("div", { class: "jobs" }, jobs),
    );
  }

  /**
   * @param {number | null} id
   * @param {Scene} scene
   */
  #drawWaiter(id, scene) {
    const context = scene.suspended(id);
    if (context) this.contexts.add(context.id);
    return context && drawContext(context, "suspended");
  }

  /**
   * @param {Job} job
   * @param {Scene} scene
   * @param {boolean} isNext
   */
  #drawJob({ id, title, detail, due, context, promise }, scene, isNext) {
    const tags = [
      due !== null && h("span", { class: "tag" }, `due ${grouped(due)} ms`),
      isNext && h("span", { class: "tag next" }, "next"),
    ];
    return h(
      "div",
      { class: "job", "data-key": `J${id}`, "data-travel": `J${id}` },
      h(
        "div",
        { class: "title" },
        h("span", { class: "name" }, h("span", { class: "id J" }, `job ${id}`), ` ${title}`),
        tags,
      ),
      this.#drawWaiter(context, scene) ??
        h("div", { class: "facts", "data-link": promise !== null && `#${promise}` }, detail),
    );
  }

  /**
   * @param {PromiseCard} promise
   * @param {Scene} scene
   */
  #drawPromise(promise, scene) {
    const { id, origin, state, result, reactions } = promise;
    const hasChanged = scene.earlier.get("promises", id) !== promise;
    return h(
      "div",
      { class: `promise ${state} ${hasChanged ? "changed" : ""}`, "data-key": `#${id}`, "data-home": `#${id}` },
      h(
        "div",
        { class: "title" },
        h(
          "span",
          { class: "name" },
          "Promise ",
          drawId(`#${id}`),
          " ",
          h("b", { class: "state" }, state),
          result && [" ", drawValue(result)],
        ),
        origin && h("span", { class: "tag" }, origin),
      ),
      reactions.map(([text, context]) =>
        h(
          "div",
          { class: "reaction" },
          h("div", { class: "facts" }, text.replaceAll("function ", "ƒ ")),
          this.#drawWaiter(context, scene),
        ),
      ),
    );
  }
}
