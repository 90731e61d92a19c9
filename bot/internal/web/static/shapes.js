// Each colour's marble has the shape that it has in Discord's pictures.

import { part, svg } from "./dom.js";
import { polar, polygon } from "./geometry.js";

/** @type {Record<string, {outline: string, gleam: string}>} */
const shapes = {
  red: { outline: "M0-26a26 26 0 0 1 0 52 26 26 0 0 1 0-52z", gleam: "translate(-8 -16) rotate(-28)" },
  yellow: {
    outline: polygon(Array.from({ length: 10 }, (_, i) => polar(i % 2 ? 18 : 29, 36 * i))),
    gleam: "translate(-4 -15) rotate(-58)",
  },
  green: { outline: "M0-18A13.5 13.5 0 1 1 18 0 13.5 13.5 0 1 1 0 18 13.5 13.5 0 1 1-18 0 13.5 13.5 0 1 1 0-18z", gleam: "translate(-14 -18) rotate(-24)" },
  blue: { outline: "M-13-23h26q10 0 10 10v26q0 10-10 10h-26q-10 0-10-10v-26q0-10 10-10z", gleam: "translate(-10 -16) rotate(-8)" },
  orange: { outline: "M-4-27q4-3 8 0Q17-17 27-4q3 4 0 8Q17 17 4 27q-4 3-8 0Q-17 17-27 4q-3-4 0-8Q-17-17-4-27z", gleam: "translate(-7 -15) rotate(-45)" },
  purple: { outline: "M0-16C8-28 27-25 27-6 27 9 12 18 0 27-12 18-27 9-27-6-27-25-8-28 0-16z", gleam: "translate(-15 -15) rotate(-24)" },
};

for (const colour of Object.keys(shapes)) {
  const stops = [0, 0.42, 0.6, 1].map((offset) => svg("stop", { offset }));
  part("defs").append(svg("radialGradient", { id: `glass-${colour}`, class: `glass ${colour}`, cx: 0.38, cy: 0.3, r: 0.74 }, ...stops));
}

/** @param {string} colour */
export function marble(colour) {
  const { outline: d, gleam } = shapes[colour];
  return svg(
    "g",
    { class: `marble ${colour}` },
    svg("path", { class: "shadow", d }),
    svg("path", { class: "band", d }),
    svg("path", { class: "body", d, fill: `url(#glass-${colour})` }),
    svg("ellipse", { class: "gleam", rx: 7, ry: 3, transform: gleam }),
  );
}

/** @param {string} colour */
export const mark = (colour) => svg("svg", { class: "mark", viewBox: "-31 -31 62 62", "aria-hidden": "true" }, marble(colour));
