// The game in words.

/** @import {Game} from "./game.js" */
/** @import {Ply} from "./types.js" */

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {number} place */
export const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");

/**
 * Shows a length of time by its two largest units.
 * @param {number} ms
 */
export function span(ms) {
  const seconds = Math.max(Math.floor(ms / 1000), 0);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(game: Game, ply: Ply) => string} */
export function describeMove(game, { seat, route }) {
  const who = seat === game.state.you ? "You" : capital(game.coloursOf(seat)[0]);
  const chain = route.length > 2 ? `, in ${route.length - 1} jumps` : "";
  return `${who} moved ${game.name(route[0])} to ${game.name(route[route.length - 1])}${chain}.`;
}

/**
 * Says what is in each hole, and what can be done with it.
 * @param {Game} game
 */
export function describeHoles(game) {
  const { colours, movable, reach, picked, score } = game;
  return game.geometry.holes.map((hole) => {
    const route = reach.get(hole);
    const target = game.layout.sets.find((set) => set.target.includes(hole));
    const yours = target?.seat === game.state.you && game.coloursOf(game.state.you).length === 1;
    return [
      game.name(hole),
      colours[hole] ?? "empty",
      hole === picked ? "in hand" : movable.includes(hole) && "can move",
      route && (colours[hole] ? "can swap" : "within reach"),
      route && route.length > 2 && `${route.length - 1} jumps`,
      target && (yours ? "your target" : `${target.colour}'s target`),
      score.counted?.includes(hole) && "counts as filled",
    ]
      .filter(Boolean)
      .join(", ");
  });
}

/**
 * Returns the headline and the line under it.
 * @param {Game} game
 */
export function status(game) {
  const { state, past, picked } = game;
  if (past !== undefined) {
    const last = game.plies.at(-1);
    const waiting = state.legal.length ? " It is your move now." : "";
    return [last ? `Move ${past} of ${state.plies.length}` : "The start", ((last ? describeMove(game, last) : "") + waiting).trim()];
  }
  if (picked !== undefined) return [state.headline, `Choose a glowing hole for ${game.name(picked)}.`];
  if (game.sent) return [state.headline, ""];
  const last = state.plies.at(-1);
  if (state.note) return [state.headline, state.note];
  if (state.legal.length && !state.plies.some((ply) => ply.seat === state.you)) {
    return [state.headline, "Tap a marble. Race them all to the far corner."];
  }
  return [state.headline, last ? describeMove(game, last) : ""];
}
