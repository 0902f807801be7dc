// Draws each arrow from its row to what that refers to, along the route that the layout has kept clear.
/** @import { Scene } from "./scene.js" */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{ left: number, right: number, middle: number }} Box */

const SVG = "http://www.w3.org/2000/svg";
/** How far an arrow runs straight before its tip, and swings out when it turns back. */
const TIP = 7;
const SWING = 16;

/**
 * A curve that is level at each point. `leaving` and `arriving` are 1 for rightwards and -1 for leftwards.
 * @param {Point[]} points
 * @param {number} leaving
 * @param {number} arriving
 */
function curveThrough(points, leaving, arriving) {
  const [tipX, tipY] = points[points.length - 1];
  const stops = points.with(-1, [tipX - arriving * TIP, tipY]);
  const bends = stops.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = stops[index];
    const reach = leaving === arriving ? Math.abs(x - fromX) / 2 : SWING;
    return `C${fromX + leaving * reach},${fromY} ${x - arriving * reach},${y} ${x},${y}`;
  });
  const barb = tipX - arriving * 6;
  return `M${points[0]} ${bends.join(" ")} H${tipX} M${barb},${tipY - 3.5} L${tipX},${tipY} L${barb},${tipY + 3.5}`;
}

/**
 * @param {Box} from
 * @param {Box} to
 * @param {Point[]} between
 */
function pathBetween(from, to, between) {
  const leaving = to.right < from.left ? -1 : 1;
  // One that stays in its column, as from an object to itself, comes in from the right.
  const arriving = to.left > from.right ? 1 : -1;
  /** @type {Point[]} */
  const ends = [
    [leaving > 0 ? from.right : from.left, from.middle],
    [arriving > 0 ? to.left : to.right, to.middle],
  ];
  return curveThrough([ends[0], ...between, ends[1]], leaving, arriving);
}

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} objects
 * @param {Scene["layout"]} layout
 * @param {number} zoom
 */
export function drawArrows(board, objects, { ids, cards, routes }, zoom) {
  const origin = board.getBoundingClientRect();
  const boxOf = (/** @type {Element} */ element) => {
    const { left, right, top, height } = element.getBoundingClientRect();
    const middle = (top + height / 2 - origin.top) / zoom;
    return {
      left: (left - origin.left) / zoom,
      right: (right - origin.left) / zoom,
      middle,
      top: (top - origin.top) / zoom,
      height,
    };
  };
  const corner = boxOf(objects);
  const rank = (/** @type {string | undefined} */ key) =>
    key?.[0] === "#" ? ids.indexOf(Number(key.slice(1))) + 1 : 0;
  // A point stands for a whole column of cards, which the arrow must pass at that height.
  const across = (/** @type {Point} */ [x, y], /** @type {number} */ direction) => {
    const half = Math.max(
      0,
      ...cards.filter(([left, , width]) => left <= x && x <= left + width).map(([, , width]) => width / 2),
    );
    return [-half, half].map((offset) => /** @type {Point} */ ([corner.left + x + direction * offset, corner.top + y]));
  };
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("aria-hidden", "true");
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("[data-arrow]"))) {
    const { arrow, to: key } = row.dataset;
    const target = board.querySelector(`:is(.title, .folded)[data-key="${key}"], [data-key="${key}"] > .title`);
    const [from, to] = [boxOf(row), target && boxOf(target)];
    if (!to?.height || !from.height) continue;
    const holder = /** @type {HTMLElement | null} */ (row.closest(".object"))?.dataset.key;
    const route = routes.find(([start, end]) => start === rank(holder) && end === rank(key))?.[2] ?? [];
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", `${arrow} ${row.matches(".changed") ? "changed" : ""}`);
    path.setAttribute(
      "d",
      pathBetween(
        from,
        to,
        route.flatMap((point) => across(point, Math.sign(to.left - from.left))),
      ),
    );
    Object.assign(path.dataset, { from: holder ?? "", to: key });
  }
  board.append(svg);
}
