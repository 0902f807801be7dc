// Builds elements. Strings become text nodes, so nothing from a program is ever read as markup.

/** @typedef {Node | string | null | undefined | false | 0 | Children} Child */
/** @typedef {Child[]} Children */

/** @type {(child: Child) => (Node | string)[]} */
const nodesOf = (child) => (Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : []);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Buttons of which one is pressed.
 * @template {string} Choice
 * @param {string} label
 * @param {[choice: Choice, text: string][]} choices
 * @param {Choice} chosen
 * @param {(choice: Choice) => void} choose
 */
export function switcher(label, choices, chosen, choose) {
  const buttons = choices.map(([choice, text]) =>
    button(text, () => choose(choice), { "aria-pressed": String(choice === chosen), "data-choice": choice }),
  );
  return h("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

/**
 * @template {string} Choice
 * @param {string} label
 * @param {[choice: Choice, text: string][]} choices
 * @param {(choice: Choice) => void} choose
 */
export function menu(label, choices, choose) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const element = h("select", { "aria-label": label, title: label }, options);
  element.addEventListener("change", () => choose(/** @type {Choice} */ (element.value)));
  return element;
}

/** @param {...Child} children */
export function note(...children) {
  return h("p", { class: "note" }, ...children);
}

/**
 * An area that scrolls by itself, and that the keyboard can reach.
 * @param {string} name
 * @param {string} label
 */
export function scroller(name, label) {
  return h("div", { class: `scroller ${name}`, tabindex: 0, role: "group", "aria-label": label });
}

/**
 * Replaces what `parent` holds. If the focus was in there, it stays on the same choice or else on `parent`.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && focused !== parent && parent.contains(focused);
  parent.replaceChildren(...nodesOf(children));
  if (!hadFocus || focused.isConnected) return;
  const same = [...parent.querySelectorAll("button")].find(
    (it) => it.dataset.choice && it.dataset.choice === focused.dataset.choice,
  );
  (same ?? parent).focus({ preventScroll: true });
}

/**
 * Scrolls `area`, and nothing around it, just far enough to show `element`.
 * @param {Element} area
 * @param {Element | null | undefined} element
 * @param {number} [margin] in pixels
 */
export function reveal(area, element, margin = 6) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), area.getBoundingClientRect()];
  /** @type {(start: number, end: number, least: number, size: number) => number} */
  const shift = (start, end, least, size) => {
    const room = Math.max(0, Math.min(margin, (size - (end - start)) / 2));
    return Math.min(start - least - room, Math.max(0, end - least - size + room));
  };
  area.scrollTop += shift(inner.top, inner.bottom, outer.top, area.clientHeight);
  area.scrollLeft += shift(inner.left, inner.right, outer.left, area.clientWidth);
}

/**
 * A name and what it holds.
 * @param {Child} name
 * @param {Child} contents
 * @param {Record<string, string | false | undefined>} [attributes]
 */
export function row(name, contents, attributes = {}) {
  const parts = [h("span", { class: "key" }, name), h("span", { class: "held" }, contents)];
  return h("div", { ...attributes, class: `row ${attributes.class || ""}` }, parts);
}

/**
 * A modal dialog, which Escape, its button or a click outside closes.
 * @param {string} title
 * @param {...Child} children
 */
export function showDialog(title, ...children) {
  const head = h(
    "div",
    { class: "head" },
    h("h2", {}, title),
    button("Close", () => dialog.close()),
  );
  const dialog = h("dialog", { "aria-label": title, closedby: "any" }, head, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
