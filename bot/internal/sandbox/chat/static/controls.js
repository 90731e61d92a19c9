// The buttons and select menus under a message.

import { el } from "./dom.js";
import { link } from "./markdown.js";
import { entry, openPopup } from "./popup.js";
import { act, view } from "./session.js";

/** @import { Component, Emoji, MenuOption } from "./types.js" */
/** @import { World } from "./markdown.js" */

const buttonType = 2;
const buttonStyles = ["", "primary", "secondary", "success", "danger"];

/** @param {{emoji?: Emoji, label?: string}} part */
const caption = (part) => [part.emoji?.name, part.label].filter(Boolean).join(" ");

/**
 * @param {string} message its id
 * @param {Component} row
 * @param {World} world
 */
export function renderRow(message, row, world) {
  const controls = (row.components ?? []).map((c) => (c.type === buttonType ? button(message, c, world) : menu(message, c)));
  return el("div", { className: "row" }, ...controls);
}

/**
 * @param {HTMLElement} node
 * @param {string} action
 * @param {object} details
 */
async function use(node, action, details) {
  node.ariaBusy = "true";
  await act(action, details);
  node.ariaBusy = null;
}

/**
 * @param {string} message
 * @param {Component} c
 * @param {World} world
 */
function button(message, c, world) {
  const className = `control ${buttonStyles[c.style ?? 0] ?? "secondary"}`;
  if (c.url && !c.disabled) return Object.assign(link(c.url, world, caption(c), " ↗"), { className });
  const node = el("button", { className, disabled: Boolean(c.disabled) }, caption(c));
  node.onclick = () => use(node, "press", { message, control: c.custom_id });
  return node;
}

/**
 * @param {string} message
 * @param {Component} c
 */
function menu(message, c) {
  /** @type {MenuOption[]} */
  const options = c.options ?? view.members.map((member) => ({ label: member.name, value: member.id }));
  const prompt = c.placeholder ?? "Make a selection";
  const chosen = options.filter((option) => option.default).map(caption).join(", ");
  const node = el("button", { className: "menu", disabled: Boolean(c.disabled), ariaHasPopup: "dialog" }, chosen || prompt);
  /** @param {string[]} values */
  const submit = (values) => use(node, "select", { message, control: c.custom_id, values });
  node.onclick = () => {
    const box = node.getBoundingClientRect();
    const entries = (c.max_values ?? 1) > 1
      ? checklist(options, submit)
      : options.map((option) => entry(caption(option), option.description, () => submit([option.value])));
    openPopup({ x: box.left, y: box.bottom + 4 }, prompt, entries);
  };
  return node;
}

/**
 * @param {MenuOption[]} options
 * @param {(values: string[]) => unknown} submit
 */
function checklist(options, submit) {
  const boxes = options.map((option) => el("input", { type: "checkbox", value: option.value, checked: Boolean(option.default) }));
  const lines = options.map((option, i) => el("label", {}, boxes[i], caption(option), el("small", {}, option.description)));
  return [...lines, entry("Done", undefined, () => submit(boxes.filter((box) => box.checked).map((box) => box.value)))];
}
