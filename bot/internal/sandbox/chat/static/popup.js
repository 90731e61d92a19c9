// The one pop-up list, for select menus and for a member's menu.

import { byId, el } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("popup"));

// On pressing, not on clicking: lifting the finger that opened it must not close it.
dialog.onpointerdown = (event) => {
  if (event.target === dialog) dialog.close();
};

/**
 * @param {{x: number, y: number}} at where its corner goes, if there is room
 * @param {string} heading
 * @param {HTMLElement[]} entries
 */
export function openPopup(at, heading, entries) {
  dialog.ariaLabel = heading;
  dialog.replaceChildren(el("div", {}, el("p", {}, heading), ...entries));
  dialog.showModal();
  const margin = 8;
  dialog.style.left = `${Math.max(margin, Math.min(at.x, innerWidth - dialog.offsetWidth - margin))}px`;
  dialog.style.top = `${Math.max(margin, Math.min(at.y, innerHeight - dialog.offsetHeight - margin))}px`;
}

/**
 * An entry that closes the list when it is picked.
 * @param {string} label
 * @param {string | undefined} detail
 * @param {() => unknown} pick
 */
export function entry(label, detail, pick) {
  const onclick = () => {
    dialog.close();
    pick();
  };
  return el("button", { onclick }, label, detail ? el("small", {}, detail) : null);
}
