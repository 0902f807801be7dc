// Moves cards from where they were, so that a context is seen to leave the stack, wait, and come back.

const TIMING = { duration: 450, easing: "ease-in-out" };

/**
 * A copy makes the trip, since each pane cuts off what sticks out of it.
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function fly(card, from, to) {
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  for (const part of [copy, ...copy.querySelectorAll("[data-key]")])
    ["data-key", "data-travel"].forEach((it) => part.removeAttribute(it));
  copy.classList.add("in-flight");
  copy.inert = true;
  document.body.append(copy);
  const frames = [from, to].map(({ left, top, width }) => ({
    left: `${left}px`,
    top: `${top}px`,
    width: `${width}px`,
  }));
  copy.animate(frames, TIMING).addEventListener("finish", () => copy.remove());
  card.animate({ opacity: [0, 0] }, TIMING);
}

/**
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function withMotion(root, redraw) {
  for (const copy of document.querySelectorAll(".in-flight")) copy.remove();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const places = () =>
    Array.from(/** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-travel]")), (card) => {
      const home = card.parentElement?.closest("[data-home]")?.getAttribute("data-home");
      return { card, key: card.dataset.travel, home, box: card.getBoundingClientRect() };
    });
  const before = new Map(places().map((place) => [place.key, place]));
  redraw();
  for (const { card, key, home, box } of places()) {
    const old = before.get(key);
    if (!old) card.animate({ opacity: [0.2, 1] }, { duration: 200 });
    else if (old.home !== home) fly(card, old.box, box);
    else if (Math.hypot(old.box.x - box.x, old.box.y - box.y) > 2)
      card.animate({ translate: [`${old.box.x - box.x}px ${old.box.y - box.y}px`, "0 0"] }, TIMING);
  }
}
