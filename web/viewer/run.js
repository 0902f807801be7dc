// Reads a recording: its events, and the state at any step.
/** @import { QueueName, State, TraceEvent } from "../package/types.js" */

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {string} text
 * @property {[kind: string, start: number, end: number][]} tokens
 * @property {string | null} tree
 * @property {string | null} bytecode
 *
 * @typedef {object} Recording
 * @property {Source[]} sources
 * @property {[step: number, source: number][]} switches
 * @property {TraceEvent[]} templates
 * @property {number[]} template
 * @property {number[]} depth
 * @property {(number | null)[]} context
 * @property {(number | null)[]} environment
 * @property {number[]} changed
 * @property {[parent: number, key: string | number][]} cells
 * @property {string[]} values
 * @property {number[]} changes
 * @property {string | null} cut
 * @property {string | null} error
 * @property {Record<number, string>} explanations
 * @property {Record<string, string>} departures
 *
 * @typedef {Pick<State, "stack" | "suspended" | "environments" | "heap" | "queues">} Snapshot
 */

/** @type {QueueName[]} */
export const QUEUES = ["nextTick", "microtask", "animationFrame", "task"];

export class Run {
  /** For each step, where its changes end. */
  #ends = [0];
  /** @type {any[]} */
  #parsed = [];
  /** @type {Map<number, [cell: number, key: string | number][]>} */
  #children = new Map();

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.length = recording.template.length;
    let end = 0;
    for (const count of recording.changed) this.#ends.push((end += 2 * count));
    recording.cells.forEach(([parent, key], index) => {
      if (!this.#children.has(parent)) this.#children.set(parent, []);
      this.#children.get(parent)?.push([index + 1, key]);
    });
    for (const cells of this.#children.values()) cells.sort((one, other) => Number(one[1]) - Number(other[1]) || 0);
    this.outputs = this.stepsWhere((event) => event.op === "Output");
  }

  /**
   * A step's event, without what differs between the turns of a loop.
   * @param {number} step
   */
  template(step) {
    return this.recording.templates[this.recording.template[step - 1]];
  }

  /**
   * @param {number} step
   * @returns {TraceEvent}
   */
  event(step) {
    const context = this.recording.context[step - 1] ?? undefined;
    const environment = this.recording.environment[step - 1] ?? undefined;
    return { ...this.template(step), step, depth: this.depth(step), context, environment };
  }

  /** @param {number} step */
  depth(step) {
    return this.recording.depth[step - 1];
  }

  /**
   * The source that a step's event is in, or that the last one was.
   * @param {number} step
   * @returns {Source | undefined}
   */
  source(step) {
    return this.recording.sources[this.recording.switches.findLast(([from]) => from <= step)?.[1] ?? 0];
  }

  /**
   * @param {(template: TraceEvent) => boolean} isWanted
   * @param {Source} [source] the one that they must be in
   */
  stepsWhere(isWanted, source) {
    const { templates, template, switches, sources } = this.recording;
    const wanted = templates.map(isWanted);
    const steps = [];
    for (let step = 1, current = 0; step <= this.length; step++) {
      if (switches[current + 1]?.[0] === step) current++;
      if (wanted[template[step - 1]] && (!source || sources[switches[current][1]] === source)) steps.push(step);
    }
    return steps;
  }

  /**
   * Replaying every change from the start takes about a millisecond, so there are no keyframes.
   * @param {number} step
   * @returns {Snapshot}
   */
  state(step) {
    const { changes, cells } = this.recording;
    const held = new Uint32Array(cells.length + 1);
    for (let at = 0, end = this.#ends[step]; at < end; at += 2) held[changes[at]] = changes[at + 1];
    const lists = this.#withLists({}, 0, held);
    const { stack = [], suspended = [], environments = [], heap = [] } = lists;
    const queues = Object.fromEntries(QUEUES.map((name) => [name, lists[name] ?? []]));
    return { stack, suspended, environments, heap, queues: /** @type {Snapshot["queues"]} */ (queues) };
  }

  /**
   * A value, with the lists that the cells below its own hold.
   * @param {any} value
   * @param {number} cell
   * @param {Uint32Array} held
   */
  #withLists(value, cell, held) {
    for (const [list, field] of this.#children.get(cell) ?? []) {
      const items = [];
      for (const [item] of this.#children.get(list) ?? []) {
        const index = held[item] - 1;
        if (index < 0) continue;
        items.push(this.#withLists((this.#parsed[index] ??= JSON.parse(this.recording.values[index])), item, held));
      }
      if (items.length > 0) value = { ...value, [field]: items };
    }
    return value;
  }
}
