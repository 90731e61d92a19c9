// Small helpers for building the page out of nodes, never out of HTML.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return node;
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Gives parent a child for each item. A child whose item has not changed is
 * left alone, so it keeps its focus and a tap on it is not lost.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} build
 */
export function sync(parent, items, build) {
  const keys = items.map((item) => JSON.stringify(item));
  for (const child of [...parent.children]) {
    if (!keys.includes(builtFrom.get(child) ?? "")) child.remove();
  }
  keys.forEach((key, i) => {
    if (builtFrom.get(parent.children[i]) === key) return;
    const child = build(items[i]);
    builtFrom.set(child, key);
    parent.insertBefore(child, parent.children[i] ?? null);
  });
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
}

/**
 * Shows a line of text in a node, or hides the node if there is none.
 * @param {string} id
 * @param {string | null | undefined} text
 */
export function say(id, text) {
  const node = byId(id);
  node.hidden = !text;
  node.textContent = text ? text[0].toUpperCase() + text.slice(1) + (/[.…]$/.test(text) ? "" : ".") : "";
}

/** @param {string} name */
export function avatar(name) {
  if (name === "Starhop") return el("img", { className: "avatar", src: "star.svg", alt: "" });
  const node = el("span", { className: "avatar", ariaHidden: "true" }, [...name][0]);
  node.style.setProperty("--hue", String(((name.codePointAt(0) ?? 0) * 67) % 360));
  return node;
}

/** @param {number} pings */
export function badge(pings) {
  return pings > 0 && el("span", { className: "badge", title: `Unread pings: ${pings}` }, String(pings));
}
