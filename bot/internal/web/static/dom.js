// Builds the page from nodes, so that names stay text, and says things to the reader.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (part(id));

/**
 * Leaves text that has not changed alone, so a screen reader does not repeat it.
 * @param {Element} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Tells a screen reader what others can see on the board.
 * @param {string} text
 */
export function speak(text) {
  const log = part("spoken");
  log.append(html("p", {}, text));
  if (log.children.length > 3) log.firstElementChild?.remove();
}

let toastTimer = 0;
let standing = "";

/**
 * Shows a message over the board for a few seconds.
 * @param {string} text
 */
export function toast(text) {
  clearTimeout(toastTimer);
  write(part("toast"), text || standing);
  toastTimer = text ? setTimeout(() => toast(""), 2000 + 50 * text.length) : 0;
}

/**
 * Sets the message that stays over the board whenever there is no other.
 * @param {string} text
 */
export function warn(text) {
  standing = text;
  if (!toastTimer) toast("");
}
