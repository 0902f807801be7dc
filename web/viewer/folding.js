// Fits a layout that is too wide into its pane, as text is wrapped: the columns that stick out go on in a band below.
/** @import { Layout } from "./data.js" */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{ right: number, top: number, bottom: number, shift: Point }} Band The edges are after the shift. */

/** Room for arrows: left of each band, and between two. */
const MARGIN = 30;
const GAP = 24;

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
    const corners = cards.flatMap(([left, top, , height]) => [
      [left, top],
      [left, top + height],
    ]);
    const points = [...corners, ...routes.flatMap(([, , between]) => between)];
    for (const [index, start] of starts.entries()) {
      const heights = points.filter(([x]) => this.#columnAt(x)?.band === index).map(([, y]) => y);
      const top = index === 0 ? 0 : this.bands[index - 1].bottom + GAP;
      /** @type {Point} */
      const shift = [MARGIN - start, top - Math.min(...heights)];
      const right = Math.max(...this.#columns.filter(({ band }) => band === index).map((it) => it.right)) + shift[0];
      this.bands.push({ right, top, bottom: Math.max(...heights) + shift[1], shift });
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
    const [across, down] = this.bands[band].shift;
    return { left: left + across, right: right + across, y: y + down, band };
  }
}
