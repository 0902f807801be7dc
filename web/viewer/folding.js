// Fits a layout that is too wide into its pane, as text is wrapped: the columns that stick out go on in a band below.
/** @import { Layout } from "./data.js" */

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} Band
 * @property {number} right
 * @property {number} bottom
 * @property {number} across how far it is moved
 * @property {[from: number, down: number][]} drops how far the layout is moved from each height on, which closes its gaps
 */

/** Room for arrows: left of each band, and between two. */
const MARGIN = 34;
const GAP = 28;
const WIDEST_HOLE = 10;

export class Folding {
  /** @type {Band[]} */
  bands = [];
  /** From left to right. @type {{ left: number, right: number, band: number }[]} */
  #columns = [];

  /**
   * @param {Layout} layout
   * @param {number} room the width that there is, in pixels
   */
  constructor({ cards, routes }, room) {
    const widths = new Map(cards.toSorted(([one], [other]) => one - other).map(([left, , width]) => [left, width]));
    /** @type {number[]} */
    const starts = [];
    for (const [left, width] of widths) {
      if (starts.length === 0 || MARGIN + left + width - starts[starts.length - 1] > room) starts.push(left);
      this.#columns.push({ left, right: left + width, band: starts.length - 1 });
    }
    const passages = routes.flatMap(([, , between]) => between.map(([x, y]) => [x, y, 0, 0]));
    const boxes = [...cards, ...passages].toSorted(([, one], [, other]) => one - other);
    for (const [index, start] of starts.entries()) {
      /** @type {Band["drops"]} */
      const drops = [];
      let bottom = (index === 0 ? 0 : this.bands[index - 1].bottom + GAP) - WIDEST_HOLE;
      for (const [, top, , height] of boxes.filter(([x]) => this.#columnAt(x)?.band === index)) {
        const down = Math.min(drops.at(-1)?.[1] ?? Infinity, bottom + WIDEST_HOLE - top);
        drops.push([top, down]);
        bottom = Math.max(bottom, top + height + down);
      }
      const right = Math.max(...this.#columns.filter(({ band }) => band === index).map((it) => it.right));
      this.bands.push({ right: right + MARGIN - start, bottom, across: MARGIN - start, drops });
    }
    this.width = Math.max(0, ...this.bands.map(({ right }) => right));
    this.height = this.bands.at(-1)?.bottom ?? 0;
  }

  /** @param {number} x */
  #columnAt(x) {
    return this.#columns.findLast(({ left }) => left <= x);
  }

  /**
   * Where a point of the layout has gone, with the edges of its column.
   * @param {number[]} point
   */
  place([x, y]) {
    const { left, right, band } = this.#columnAt(x) ?? this.#columns[0];
    const { across, drops } = this.bands[band];
    const down = drops.findLast(([from]) => from <= y)?.[1] ?? 0;
    return { left: left + across, right: right + across, y: y + down, band };
  }
}
