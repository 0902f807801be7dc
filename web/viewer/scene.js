// One step's state, with the parts that are drawn picked out, and the step that changes are marked against.
/** @import { HeapObject } from "../package/types.js" */
/** @import { Card, Context, RecordCard, View } from "./data.js" */
/** @import { Run } from "./run.js" */
import { lastUpTo } from "./run.js";

/** The library arranges the pictures of no more contexts than this. */
const MOST_CONTEXTS = 12;

/** @typedef {{ view: View, everything: boolean }} Settings */

export class Scene {
  /** @type {Map<number | null | undefined, RecordCard | undefined>} */
  #records = new Map();

  /**
   * @param {Run} run
   * @param {number} step
   * @param {number} earlierStep
   * @param {Settings} settings
   */
  constructor(run, step, earlierStep, settings) {
    this.run = run;
    this.step = step;
    this.settings = settings;
    this.event = run.event(step);
    this.spot = run.spot(step);
    this.state = run.state(step);
    this.earlier = run.state(Math.max(earlierStep, run.first));
    this.depth = run.recording.depth[step - run.first];
    const lowest = Math.max(0, this.depth - MOST_CONTEXTS);
    /** The top of the stack, bottom first. @type {Context[]} */
    this.stack = Array.from({ length: this.depth - lowest }, (_, index) => this.state.get("stack", lowest + index));
    this.running = this.stack.findLast((context) => context.lexicalEnvironment !== null);
    this.suspendedIds = this.state.keys("suspended");
    /** @type {Map<number, Card>} */
    this.cards = new Map(this.state.keys("cards").map((id) => [id, this.state.get("cards", id)]));
    /** The records that the closures among those keep. */
    this.capturedIds = [...this.cards.values()].flatMap((card) => card.rows.flatMap((row) => row.link?.record ?? []));
    const { chapters, layouts } = run.recording;
    const chapter = chapters[lastUpTo(chapters, step, (it) => it.step)];
    this.layout = { ...layouts[chapter.layout], ids: chapter.ids };
  }

  /** The stack without the contexts that only stand for their copies, unless everything is wanted. */
  get calls() {
    return this.stack.filter(({ id }, index) => this.settings.everything || this.stack[index + 1]?.copyOf !== id);
  }

  /**
   * @param {number | null | undefined} id
   * @returns {Context | undefined}
   */
  suspended(id) {
    return this.state.get("suspended", id);
  }

  /** @param {number | null | undefined} id */
  record(id) {
    if (!this.#records.has(id)) this.#records.set(id, this.state.get("environments", id));
    return this.#records.get(id);
  }

  /**
   * @param {number} id
   * @returns {HeapObject | undefined}
   */
  object(id) {
    return this.state.get("heap", id);
  }

  /**
   * A record, and then each outer one.
   * @param {number | null | undefined} innermost
   */
  chain(innermost) {
    const chain = [];
    for (let record = this.record(innermost); record; record = this.record(record.outer)) chain.push(record);
    return chain;
  }

  /**
   * The global record's two parts. Any other record has none.
   * @param {RecordCard | undefined} record
   */
  parts(record) {
    return [record?.declarativeRecord, record?.objectRecord].flatMap((id) => this.record(id) ?? []);
  }
}
