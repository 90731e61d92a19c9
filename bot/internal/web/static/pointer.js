// Fingers and mice. Holes are smaller than a thumb, so a touch means the nearest
// hole that makes sense, and nothing is played until it lifts.

/** @import {Sitting} from "./sitting.js" */
/** @import {Point} from "./types.js" */

import { part } from "./dom.js";
import { distance, pitch } from "./geometry.js";
import { drawAim } from "./marks.js";

/** Just short of a neighbour's centre: a tap squarely on a hole out of reach plays nothing. */
const snap = 0.88 * pitch;

/** @param {() => Sitting | undefined} current */
export function listenToPointer(current) {
  const stage = part("stage");
  /** @type {{id: number, from: Point, lifted: number | undefined, slid: boolean} | undefined} */
  let press;
  let released = -Infinity;

  /**
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerleave"} type
   * @param {(sitting: Sitting, event: PointerEvent, point: Point, hole: number | undefined) => void} handle
   */
  const on = (type, handle) =>
    stage.addEventListener(type, (event) => {
      const sitting = current();
      if (!sitting) return;
      const { geometry, reach, movable, picked } = sitting.game;
      const { left, top, width } = stage.getBoundingClientRect();
      const scale = geometry.box.width / width;
      const point = { x: geometry.box.x + (event.clientX - left) * scale, y: geometry.box.y + (event.clientY - top) * scale };
      if (press) press.slid ||= distance(point, press.from) > 0.6 * pitch;
      const marbles = press?.slid && picked !== undefined ? [picked] : movable;
      handle(sitting, event, point, geometry.nearest(point, [...reach.keys(), ...marbles], snap));
    });

  on("pointerdown", (sitting, event, point, hole) => {
    // A second finger is a pinch. A touch with no size is a screen reader's, whose click will follow.
    press = undefined;
    if (!event.isPrimary || event.button !== 0 || event.width === 0) return;
    const { game } = sitting;
    const lifts = hole !== undefined && hole !== game.picked && !game.reach.has(hole);
    press = { id: event.pointerId, from: point, lifted: lifts ? hole : undefined, slid: false };
    if (lifts) sitting.choose(hole);
    drawAim(game, hole);
  });

  on("pointermove", (sitting, _event, _point, hole) => {
    stage.classList.toggle("pointing", hole !== undefined);
    drawAim(sitting.game, press?.lifted !== undefined && !press.slid ? undefined : hole);
  });

  on("pointerup", (sitting, event, point, hole) => {
    if (press?.id !== event.pointerId) return;
    const { lifted, slid } = press;
    const { game } = sitting;
    [press, released] = [undefined, event.timeStamp];
    drawAim(game, undefined);
    if (slid) {
      if (hole !== undefined && game.reach.has(hole)) sitting.choose(hole);
    } else if (lifted === undefined) {
      const meant = hole ?? game.geometry.nearest(point, game.geometry.holes, snap);
      if (meant !== undefined) sitting.choose(meant);
      if (hole === undefined) sitting.putBack();
    }
  });

  for (const type of /** @type {const} */ (["pointercancel", "pointerleave"])) {
    on(type, (sitting) => {
      press = undefined;
      drawAim(sitting.game, undefined);
    });
  }

  // Enter, Space and screen readers click a hole's button, with no pointer before it.
  stage.addEventListener("click", (event) => {
    const hole = /** @type {HTMLElement} */ (event.target).dataset.hole;
    if (hole && (event.detail === 0 || event.timeStamp - released > 500)) current()?.choose(Number(hole));
  });
  stage.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
