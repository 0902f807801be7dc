// Reads a recording: what each step does, where each move leads, and the state at any step.
/** @import { Direction, Move, Recording } from "./data.js" */

/**
 * The index of the last item whose step is at most `step`, or -1.
 * @template T
 * @param {T[]} items in the order of their steps
 * @param {number} step
 * @param {(item: T) => number} stepOf
 */
export function lastUpTo(items, step, stepOf = Number) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (stepOf(items[middle]) <= step) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export class Run {
  /** For each step, where its changes end. */
  #ends = [0];
  /** @type {unknown[]} */
  #parsed = [];
  /** By cell, those below it in the order of their keys. @type {Map<number, Map<string | number, number>>} */
  children = new Map();

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** Steps have the run's own numbers, also in a recording that starts late. */
    this.first = recording.first;
    this.last = this.first + recording.event.length - 1;
    let end = 0;
    for (const count of recording.changed) this.#ends.push((end += 2 * count));
    const { cells } = recording;
    const rank = (/** @type {number} */ index) => (typeof cells[index][1] === "number" ? cells[index][1] : -1);
    for (const index of Array.from(cells.keys()).toSorted((one, other) => rank(one) - rank(other))) {
      const [parent, key] = cells[index];
      this.children.set(parent, (this.children.get(parent) ?? new Map()).set(key, index + 1));
    }
  }

  /** @param {number} step */
  has(step) {
    return step >= this.first && step <= this.last;
  }

  /** @param {number} step */
  event(step) {
    const { events, event, environment } = this.recording;
    return { ...events[event[step - this.first]], environment: environment[step - this.first] };
  }

  /** @param {number} step */
  spot(step) {
    return this.recording.spots[this.recording.spot[step - this.first]] ?? undefined;
  }

  /**
   * @param {Move} move
   * @param {Direction} direction
   * @param {number} from
   * @returns {number | undefined} nothing if the recording has no such step
   */
  target(move, direction, from) {
    const targets = this.recording.moves.find((it) => it.move === move && it.direction === direction);
    return targets?.to[lastUpTo(targets.from, from)] || undefined;
  }

  /**
   * Replaying every change from the start takes about a millisecond, so there are no keyframes.
   * @param {number} step
   */
  state(step) {
    const { changes, cells } = this.recording;
    const held = new Uint32Array(cells.length + 1);
    for (let at = 0, end = this.#ends[step - this.first + 1] ?? 0; at < end; at += 2)
      held[changes[at]] = changes[at + 1];
    return new State(this, held);
  }

  /**
   * Equal values are one object.
   * @param {number} number
   * @returns {any}
   */
  value(number) {
    return (this.#parsed[number] ??= JSON.parse(this.recording.values[number - 1]));
  }
}

/** The lists of one step. Only what is asked for is read, since a state can be large. */
export class State {
  #run;
  #held;

  /**
   * @param {Run} run
   * @param {Uint32Array} held by cell, the number of its value
   */
  constructor(run, held) {
    this.#run = run;
    this.#held = held;
  }

  /** @param {string} name */
  #list(name) {
    return this.#run.children.get(this.#run.children.get(0)?.get(name) ?? -1);
  }

  /** @param {string} name */
  isSet(name) {
    return this.#held[this.#run.children.get(0)?.get(name) ?? 0] !== 0;
  }

  /**
   * The ids of a list's items, or for the stack and the queues their indices.
   * @param {string} name
   */
  keys(name) {
    /** @type {number[]} */
    const keys = [];
    this.#list(name)?.forEach((cell, key) => this.#held[cell] && keys.push(Number(key)));
    return keys;
  }

  /**
   * @param {string} name
   * @param {number | null | undefined} key
   * @returns {any}
   */
  get(name, key) {
    const cell = this.#list(name)?.get(key ?? -1);
    return cell && this.#held[cell] ? this.#read(cell) : undefined;
  }

  /**
   * A cell's value, with the lists that the cells below it hold.
   * @param {number} cell
   * @returns {unknown}
   */
  #read(cell) {
    const [outline, fields] = [this.#run.value(this.#held[cell]), this.#run.children.get(cell)];
    if (!fields) return outline;
    const value = { ...outline };
    for (const [field, list] of fields) {
      const items = [...(this.#run.children.get(list)?.values() ?? [])].filter((item) => this.#held[item]);
      if (field in outline) value[field] = items.map((item) => this.#read(item));
    }
    return value;
  }
}
