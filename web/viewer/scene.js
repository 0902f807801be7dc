// One step's state, indexed for drawing, and compared with the step that was shown before it.
/** @import { Context, EnvironmentRecord, TraceEvent } from "../package/types.js" */
/** @import { Snapshot } from "./run.js" */

/** @typedef {{ view: "spec" | "tutorial" | "es3", everything: boolean }} Settings */

/**
 * @template {{ id: number }} T
 * @param {T[]} items
 * @returns {Map<number | null | undefined, T>}
 */
const byId = (items) => new Map(items.map((item) => [item.id, item]));

export class Scene {
  /**
   * @param {TraceEvent} event
   * @param {Snapshot} state
   * @param {Snapshot} earlier what changes are marked against
   * @param {Settings} settings
   */
  constructor(event, state, earlier, settings) {
    this.event = event;
    this.state = state;
    this.settings = settings;
    this.records = byId(state.environments);
    this.objects = byId(state.heap);
    this.earlierRecords = byId(earlier.environments);
    this.earlierObjects = byId(earlier.heap);
    this.running = state.stack.findLast((context) => context.lexicalEnvironment !== null);
  }

  /**
   * How many of a long list are drawn.
   * @param {number} usual
   */
  most(usual) {
    return this.settings.everything ? 10 * usual : usual;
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
