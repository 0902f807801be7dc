// Draws arrows between cards, and moves cards from where they were.

const SVG = "http://www.w3.org/2000/svg";
/** How far below a card's top an arrow meets it. */
const LANDING = 14;

/**
 * An arrow keeps to the gaps between cards: across the gap between two columns, or else beside their own.
 * @param {DOMRect} from the card that it leaves
 * @param {number} y where it leaves
 * @param {DOMRect} to the card that it goes to
 * @param {number} end where it arrives
 * @param {number} bulge how far it swings out beside a column: to the right, or to the left if negative
 */
function route(from, y, to, end, bulge) {
  const isBeside = from.right < to.left || to.right < from.left;
  const leavesRight = isBeside ? from.right < to.left : bulge > 0;
  const entersRight = isBeside !== leavesRight;
  const [start, tip] = [leavesRight ? from.right : from.left, entersRight ? to.right : to.left];
  const swing = isBeside ? (start + tip) / 2 : start + bulge;
  const barb = tip + (entersRight ? 6 : -6);
  return `M${start},${y} C${swing},${y} ${swing},${end} ${barb},${end} H${tip} M${barb},${end - 4} L${tip},${end} L${barb},${end + 4}`;
}

/** @param {HTMLElement} diagram */
export function drawArrows(diagram) {
  diagram.querySelector("svg")?.remove();
  const svg = document.createElementNS(SVG, "svg");
  const { x, y, width, height } = diagram.getBoundingClientRect();
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  svg.setAttribute("aria-hidden", "true");
  for (const link of diagram.querySelectorAll("[data-arrow]")) {
    const [from, to] = [link.closest(".card"), diagram.querySelector(`[data-key="${link.getAttribute("data-link")}"]`)];
    if (!from || !to) continue;
    const kind = link.getAttribute("data-arrow") ?? "";
    const { top, bottom } = link.getBoundingClientRect();
    const bulge = kind === "closure" ? 22 : kind === "outer" ? -16 : -24;
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", kind);
    // An outer link leaves below the place where the one before it arrives.
    path.setAttribute(
      "d",
      route(
        from.getBoundingClientRect(),
        kind === "outer" ? bottom + 2 : (top + bottom) / 2,
        (to.closest(".card") ?? to).getBoundingClientRect(),
        to.getBoundingClientRect().top + LANDING,
        bulge,
      ),
    );
  }
  diagram.append(svg);
}

/**
 * Runs `redraw`, and slides each context from its old place, so that it is seen to leave the stack and come back.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function withMotion(root, redraw) {
  const cards = () => [...root.querySelectorAll(".context")];
  const before = new Map(cards().map((card) => [card.getAttribute("data-key"), card.getBoundingClientRect()]));
  redraw();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [card, now] of cards().map((it) => /** @type {const} */ ([it, it.getBoundingClientRect()]))) {
    const old = before.get(card.getAttribute("data-key"));
    const start = old ? { translate: `${old.x - now.x}px ${old.y - now.y}px` } : { opacity: 0 };
    card.animate([{ ...start, offset: 0 }], { duration: 350, easing: "ease-out" });
  }
}
