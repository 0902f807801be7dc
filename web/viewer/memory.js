// The records beside the objects, with the arrows between them. The library has chosen the objects and laid them out.
/** @import { Card, CardRow } from "./data.js" */
/** @import { Scene } from "./scene.js" */
import { drawArrows } from "./arrows.js";
import { fill, h, note, reveal, row, scroller } from "./dom.js";
import { Folding } from "./folding.js";
import { drawPictures } from "./pictures.js";
import { drawRecords } from "./records.js";
import { drawId, drawValue, grouped } from "./words.js";

/** The board shrinks to fit its pane, but no further than this. */
const LEAST_ZOOM = 0.9;
/** What the board needs besides its records and objects, in pixels. */
const [SPARE_WIDTH, SPARE_HEIGHT] = [36, 14];
/** The size of the root's font, in pixels, at which it is drawn as it was laid out. */
const PLAIN_FONT = 14;
const MOST_OTHERS = 60;

/**
 * @param {CardRow} it
 * @param {Card | undefined} earlier
 */
function drawRow({ key, text, type, link = {}, arrow }, earlier) {
  const to =
    (link.object && `#${link.object}`) ||
    (link.record && `E${link.record}`) ||
    (link.context && `C${link.context}`) ||
    undefined;
  const isSame = earlier?.rows.some(
    (it) => it.key === key && (link.object ? it.link?.object === link.object : it.text === text),
  );
  const value = h("span", { class: `value ${type}`, "data-link": to, title: text.length > 12 && text }, text);
  const classes = `${key.startsWith("[[") ? "field" : "property"} ${earlier && !isSame ? "changed" : ""}`;
  return row(key, value, { class: classes, "data-arrow": arrow, "data-to": arrow && to });
}

/**
 * @param {[id: number, card: Card]} entry
 * @param {Scene} scene
 */
function drawCard([id, { title, rows }], { earlier: earlierState }) {
  const earlier = earlierState.get("cards", id);
  const head = h("div", { class: "title" }, h("span", { class: "name", title }, title), drawId(`#${id}`));
  const attributes = {
    class: `object ${earlier ? "" : "new"}`,
    "data-key": `#${id}`,
    "data-link": `#${id}`,
    "data-travel": `#${id}`,
    tabindex: 0,
    role: "button",
  };
  return h(
    "div",
    attributes,
    head,
    rows.map((it) => drawRow(it, earlier)),
  );
}

/**
 * The objects that have no card.
 * @param {Scene} scene
 */
function drawOthers(scene) {
  const ids = scene.state.keys("heap").filter((id) => !scene.cards.has(id));
  const values = ids
    .slice(-MOST_OTHERS)
    .map((id) => drawValue({ type: "object", text: scene.object(id)?.text ?? "", id }));
  const older = ids.length > MOST_OTHERS && ` and ${grouped(ids.length - MOST_OTHERS)} older`;
  return (
    ids.length > 0 &&
    note(
      "Objects with no card: ",
      values.flatMap((value) => [value, " "]),
      older,
    )
  );
}

export class Memory {
  element = scroller("memory", "Records and objects");

  /** @param {Scene} scene */
  draw(scene) {
    const { layout, settings, cards } = scene;
    const records = h("div", { class: "records" }, settings.view === "spec" ? drawRecords(scene) : drawPictures(scene));
    const drawn = [...cards].map((entry) => drawCard(entry, scene));
    const objects = h("div", { class: "objects" }, drawn);
    const board = h("div", { class: `board ${layout.ids.length > 0 ? "" : "no-objects"}` }, records, objects);
    const crowded =
      scene.state.isSet("isCrowded") &&
      note(`Only the ${cards.size} objects nearest to the running code are drawn. Click any other's name to see it.`);
    const { scrollTop, scrollLeft } = this.element;
    fill(this.element, board, crowded, settings.everything && drawOthers(scene));

    const { zoom, folding } = this.#fit(board, records, layout);
    Object.assign(objects.style, { width: `${folding.width}px`, height: `${folding.height}px` });
    for (const [index, id] of [...cards.keys()].entries()) {
      const { left, right, y } = folding.place(layout.cards[layout.ids.indexOf(id)]);
      Object.assign(drawn[index].style, { left: `${left}px`, top: `${y}px`, width: `${right - left}px` });
    }
    this.element.scrollTo(scrollLeft, scrollTop);
    const news = [...board.querySelectorAll(".changed, .used, .new")];
    const lastNews = (/** @type {Element} */ part) => news.findLast((it) => part.contains(it));
    for (const element of [records.querySelector(".innermost"), lastNews(records), lastNews(objects)])
      reveal(this.element, element);
    // Whichever of the two is short stays in sight, while the other scrolls past it.
    const short = [records, objects].find((it) => it.offsetHeight * zoom + SPARE_HEIGHT < this.element.clientHeight);
    if (short) short.style.marginTop = `${this.element.scrollTop / zoom}px`;
    drawArrows(objects, layout, folding, zoom);
  }

  /**
   * The zoom depends on the layout alone, so that it stays the same from step to step.
   * @param {HTMLElement} board
   * @param {HTMLElement} records
   * @param {Scene["layout"]} layout
   */
  #fit(board, records, layout) {
    const { clientWidth, clientHeight } = this.element;
    const largest = parseFloat(getComputedStyle(document.documentElement).fontSize) / PLAIN_FONT;
    const beside = layout.ids.length > 0 ? records.offsetWidth + SPARE_WIDTH : 0;
    const folding = new Folding(layout, clientWidth / (largest * LEAST_ZOOM) - beside);
    const fitting = Math.min(clientWidth / (beside + folding.width), clientHeight / (folding.height + SPARE_HEIGHT));
    const zoom = Math.max(largest * LEAST_ZOOM, Math.min(largest, fitting));
    board.style.zoom = String(zoom);
    const isTall = records.getBoundingClientRect().height + 12 > clientHeight;
    board.classList.toggle("tight", isTall && Boolean(records.querySelector(".chained")));
    return { zoom, folding };
  }
}
