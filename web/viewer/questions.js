// What a reader can ask, and showing each answer.
/** @import { Edit } from "../package/types.js" */
/** @import { Line, Reply } from "./data.js" */
/** @import { Child } from "./dom.js" */
/** @import { Journey } from "./journey.js" */
/** @import { Scene } from "./scene.js" */
import { Aside } from "./aside.js";
import { button, fill, h, note } from "./dom.js";
import { inspect } from "./inspector.js";
import { drawReply, drawWhen, hitMeant } from "./why.js";
import { drawId, drawProse, grouped, shorten } from "./words.js";

export class Questions {
  #go;
  #applyFix;

  /**
   * @param {(step: number) => void} go
   * @param {() => void} onClose
   * @param {(edits: Edit[]) => void} [applyFix]
   */
  constructor(go, onClose, applyFix) {
    this.aside = new Aside(onClose);
    this.#go = go;
    this.#applyFix = applyFix;
  }

  /**
   * @param {string} subject
   * @param {Promise<Reply | null>} asked
   * @param {(reply?: Reply) => Child} [drawLead]
   * @param {(reply: Reply) => Child} [drawTime] is drawn again at each step
   */
  async #answer(subject, asked, drawLead, drawTime) {
    const title = ["Why ", h("code", {}, shorten(subject, 40)), "?"];
    this.aside.show(title, [note("Finding out…")]);
    const isLatest = this.aside.claim();
    const reply = await asked.catch((/** @type {Error} */ error) => error);
    if (!isLatest()) return;
    if (!reply || reply instanceof Error)
      return this.aside.show(title, [
        drawLead?.(),
        note(reply?.message ?? "The run has no record of where this came from."),
      ]);
    const time = h("span", { class: "when" }, drawTime?.(reply));
    const heading = h("p", { class: "outcome" }, time, drawProse(reply.title));
    const parts = [heading, drawLead?.(reply), ...drawReply(reply, this.#go, this.#applyFix)];
    this.aside.show(title, parts, () => fill(time, drawTime?.(reply)));
  }

  /**
   * @param {Journey} journey
   * @param {number | undefined} site
   * @param {string} text
   */
  aboutToken(journey, site, text) {
    const { run, step, oracle } = journey;
    const { recording } = run;
    const isWindow = run.first > 1 || recording.cut;
    if (site === undefined) {
      const within = isWindow ? `in steps ${grouped(run.first)} to ${grouped(run.last)}` : "in this run";
      return this.aside.show(
        ["Why ", h("code", {}, shorten(text, 40)), "?"],
        [note(`Nothing is looked up or evaluated at this place ${within}.`)],
      );
    }
    const hits = recording.sites[site][3];
    const ask = (/** @type {number} */ hit) => {
      /** @type {(text: string, label: string, to: number) => Child} */
      const other = (text, label, to) =>
        hits.length > 1 &&
        button(text, () => ask((to + hits.length) % hits.length), { "aria-label": label, "data-choice": label });
      const count =
        hits.length > 1 && `time ${grouped(hit + 1)} of ${grouped(hits.length)}${isWindow ? " recorded" : ""}`;
      const drawLead = (/** @type {Reply | undefined} */ reply) =>
        h(
          "div",
          { class: "hits" },
          other("‹", "The time before", hit - 1),
          count,
          other("›", "The time after", hit + 1),
          button("Go to that step", () => this.#go(reply?.step ?? hits[hit]), { class: "link" }),
        );
      void this.#answer(text, oracle.whySite(recording, site, hit), drawLead, (reply) =>
        drawWhen(run, reply.step, journey.step),
      );
    };
    ask(hitMeant(run, site, step));
  }

  /**
   * @param {Journey} journey at that line's step, if it could get there
   * @param {Line} line
   */
  aboutOutput({ run, oracle, last }, { text, number, step }) {
    const beyond = `This line is printed after the ${grouped(last)} steps that have been followed.`;
    const asked = step === null ? Promise.reject(new Error(beyond)) : oracle.whyOutput(run.recording, number);
    const drawLead = () =>
      step !== null &&
      note("This is why it came when it did. For where its value came from, click that part of the marked line.");
    void this.#answer(text.split("\n")[0], asked, drawLead);
  }

  /**
   * @param {string} message
   * @param {Promise<Reply | null>} asked
   */
  aboutError(message, asked) {
    void this.#answer(message.split(":")[0], asked);
  }

  /**
   * @param {string} key
   * @param {() => Scene | undefined} currentScene
   */
  inspect(key, currentScene) {
    const refresh = () => {
      const scene = currentScene();
      const [title, parts] = scene ? inspect(key, scene) : ["", []];
      this.aside.show([drawId(key), ` ${title}`], parts, refresh);
    };
    refresh();
  }
}
