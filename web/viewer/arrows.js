// Draws each arrow from its row to what that refers to, along the route that the layout has kept clear.
/** @import { Folding, Point } from "./folding.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{ left: number, right: number, y: number, band: number }} Stop A row, a title or a column that an arrow passes. */

const SVG = "http://www.w3.org/2000/svg";
/** How far an arrow runs straight at each end, and swings out when it turns back. */
const TIP = 6;
const SWING = 16;
/** Arrows that go round to another band keep this far apart. */
const LANES = 5;
const LANE = 4;

/** A curve that is level at both ends. @type {(from: Point, to: Point) => string} */
function bend([fromX, fromY], [x, y]) {
  const middle = (fromX + x) / 2;
  return `C${middle},${fromY} ${middle},${y} ${x},${y}`;
}

/** @type {(tip: Point, direction: number) => string} */
const head = ([x, y], direction) => `M${x - direction * TIP},${y - 3.5} L${x},${y} L${x - direction * TIP},${y + 3.5}`;

/**
 * From the right edge of the first stop to the left edge of the last.
 * @param {Stop[]} stops
 * @param {Folding["bands"]} bands
 * @param {number} lane
 */
function rightwards(stops, bands, lane) {
  const legs = stops.slice(1).map((to, index) => {
    const [from, isLast] = [stops[index], index === stops.length - 2];
    const onward = `H${isLast ? to.left : to.right}`;
    if (from.band === to.band || from.band < 0)
      return `${bend([from.right + (index ? 0 : TIP), from.y], [to.left - (isLast ? TIP : 0), to.y])} ${onward}`;
    const { right, bottom } = bands[from.band];
    return `H${right + TIP + lane} V${bottom + TIP + lane} H${TIP + lane} V${to.y} ${onward}`;
  });
  return `M${stops[0].right},${stops[0].y} h${TIP} ${legs.join(" ")}`;
}

/**
 * @param {Stop} from
 * @param {Stop} to
 * @param {Stop[]} between
 * @param {Folding["bands"]} bands
 * @param {number} lane
 */
function pathBetween(from, to, between, bands, lane) {
  const order = to.band - from.band || Number(to.left > from.right) - Number(to.right < from.left);
  if (order > 0) return `${rightwards([from, ...between, to], bands, lane)} ${head([to.left, to.y], 1)}`;
  const tip = head([to.right, to.y], -1);
  if (order < 0) return `${rightwards([to, ...between.toReversed(), from], bands, lane)} ${tip}`;
  // One that stays in its column, as from an object to itself, comes in from the right.
  const swing = to.right + TIP + SWING;
  return `M${from.right},${from.y} C${swing},${from.y} ${swing},${to.y} ${to.right + TIP},${to.y} H${to.right} ${tip}`;
}

/**
 * @param {HTMLElement} objects
 * @param {Scene["layout"]} layout
 * @param {Folding} folding
 * @param {number} zoom
 */
export function drawArrows(objects, { ids, cards, routes }, folding, zoom) {
  const [board, origin] = [/** @type {HTMLElement} */ (objects.parentElement), objects.getBoundingClientRect()];
  const rank = (/** @type {string | undefined} */ key) =>
    key?.[0] === "#" ? ids.indexOf(Number(key.slice(1))) + 1 : 0;
  /** The records stand to the left of every band. @type {(element: Element | null, key: string | undefined) => Stop | undefined} */
  const stopAt = (element, key) => {
    const { left = 0, right = 0, top = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    const band = rank(key) ? folding.place(cards[rank(key) - 1]).band : -1;
    const y = (top + height / 2 - origin.top) / zoom;
    return height > 0 ? { left: (left - origin.left) / zoom, right: (right - origin.left) / zoom, y, band } : undefined;
  };
  /** The arrows that go round. Those of one kind to one card share a lane. */
  const goingRound = new Set();
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("aria-hidden", "true");
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("[data-arrow]"))) {
    const { arrow = "", to: key = "" } = row.dataset;
    const holder = /** @type {HTMLElement | null} */ (row.closest(".object"))?.dataset.key;
    const target = board.querySelector(`:is(.title, .folded)[data-key="${key}"], [data-key="${key}"] > .title`);
    const [from, to] = [stopAt(row, holder), stopAt(target, key)];
    if (!from || !to) continue;
    const route = routes.find(([start, end]) => start === rank(holder) && end === rank(key))?.[2] ?? [];
    const between = route
      .map((point) => folding.place(point))
      .filter(({ band }) => band === from.band || band === to.band);
    if (from.band !== to.band && Math.min(from.band, to.band) >= 0) goingRound.add(arrow + key);
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", `${arrow} ${row.matches(".changed") ? "changed" : ""}`);
    path.setAttribute(
      "d",
      pathBetween(from, to, between, folding.bands, ([...goingRound].indexOf(arrow + key) % LANES) * LANE),
    );
    Object.assign(path.dataset, { from: holder ?? "", to: key });
  }
  objects.append(svg);
}
