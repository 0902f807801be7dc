// Builds elements. Strings become text nodes, so nothing from a program is ever read as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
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
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} choose
 */
export function switcher(label, choices, choose) {
  const press = (/** @type {Choice} */ chosen) => {
    buttons.forEach((it, index) => it.setAttribute("aria-pressed", String(choices[index] === chosen)));
    choose(chosen);
  };
  const buttons = choices.map((it, index) => button(it, () => press(it), { "aria-pressed": String(index === 0) }));
  return h("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

/**
 * Draws the first `most` items, and then a line for the rest.
 * @template T
 * @param {T[]} items
 * @param {number} most
 * @param {(item: T, index: number) => Child} draw
 * @param {boolean} [isCut] whether `items` is only the start of the list
 * @returns {Child[]}
 */
export function few(items, most, draw, isCut = false) {
  const rest = isCut ? "… and more" : items.length > most && `… ${items.length - most} more`;
  return [...items.slice(0, most).map(draw), rest && note(rest)];
}

/** @param {string} text */
export function note(text) {
  return h("p", { class: "note" }, text);
}

/**
 * @param {string} title
 * @param {string} name
 * @param {...(Child | Child[])} children
 */
export function panel(title, name, ...children) {
  return h("section", { class: `panel ${name}` }, h("h2", {}, title), ...children);
}

/**
 * A name and what it holds.
 * @param {Child} name
 * @param {Child | Child[]} contents
 * @param {Record<string, string | false | undefined>} [attributes]
 */
export function row(name, contents, attributes = {}) {
  return h(
    "div",
    { ...attributes, class: `row ${attributes.class || ""}` },
    h("span", { class: "key" }, name),
    h("span", {}, contents),
  );
}
