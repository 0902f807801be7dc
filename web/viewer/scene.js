// One step's state, indexed for drawing, and compared with the step that was shown before it.
/** @import { Context, EnvironmentRecord, HeapObject, TraceEvent } from "../package/types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Lookup, Snapshot } from "./run.js" */
import { few } from "./dom.js";

/** How many times as long a list is when everything is wanted. */
const EVERYTHING = 10;

/** @typedef {{ view: "spec" | "tutorial" | "es3", everything: boolean }} Settings */

/**
 * @template {{ id: number }} T
 * @param {T[]} items
 * @returns {Map<number | null | undefined, T>}
 */
function byId(items) {
  const map = new Map();
  for (const item of items) map.set(item.id, item);
  return map;
}

export class Scene {
  /**
   * @param {TraceEvent} event
   * @param {Snapshot} state
   * @param {Lookup} earlier what changes are marked against
   * @param {Settings} settings
   */
  constructor(event, state, earlier, settings) {
    this.event = event;
    this.state = state;
    this.settings = settings;
    this.records = byId(state.environments);
    this.objects = byId(state.heap);
    this.earlier = earlier;
    /** The generator that each context belongs to. @type {Map<number, HeapObject>} */
    this.holders = new Map();
    for (const object of state.heap)
      for (const { context } of object.slots) if (context) this.holders.set(context, object);
    this.running = state.stack.findLast((context) => context.lexicalEnvironment !== null);
  }

  /**
   * How many of a long list are drawn.
   * @param {number} usual
   */
  most(usual) {
    return this.settings.everything ? EVERYTHING * usual : usual;
  }

  /**
   * Draws a list that the recording cuts off once it is longer than can ever be drawn.
   * @template T
   * @param {T[]} items
   * @param {number} usual
   * @param {(item: T) => Child} draw
   * @param {T[]} [recorded] the list from which `items` were chosen
   */
  start(items, usual, draw, recorded = items) {
    return few(items, this.most(usual), draw, recorded.length > EVERYTHING * usual);
  }

  /**
   * A context's records, from its LexicalEnvironment outwards.
   * @param {Context | undefined} context
   */
  chain(context) {
    const chain = [];
    for (let it = this.records.get(context?.lexicalEnvironment); it; it = this.records.get(it.outer)) chain.push(it);
    return chain;
  }

  /**
   * The global record's two parts, or else the record itself.
   * @param {EnvironmentRecord} record
   */
  parts(record) {
    if (record.kind !== "global") return [record];
    return [record.declarativeRecord, record.objectRecord].flatMap((id) => this.records.get(id) ?? []);
  }
}

/**
 * Whether a binding, property or slot is new or different.
 * @template T
 * @param {T} item
 * @param {T[] | undefined} earlier
 */
export function hasChanged(item, earlier) {
  // Equal cells of a recording are one object, unless they hold a list.
  return !earlier?.includes(item);
}
