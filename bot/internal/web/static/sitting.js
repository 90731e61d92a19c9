// One game on the screen, and what its holder can do with it.

/** @import {Connection} from "./connection.js" */
/** @import {Layout, Route, State} from "./types.js" */

import { drawBoard } from "./board.js";
import { Refusal } from "./connection.js";
import { part, speak, toast } from "./dom.js";
import { Game } from "./game.js";
import { Holes } from "./holes.js";
import { Marbles, shared } from "./marbles.js";
import { drawMarks } from "./marks.js";
import { Panel } from "./panel.js";
import { count, describeMove, status } from "./words.js";

/** @param {State} state */
const routesOf = (state) => state.plies.map((ply) => ply.route);

export class Sitting {
  #connection;
  #marbles;
  #closed = false;

  /**
   * @param {Connection} connection
   * @param {Layout} layout
   * @param {State} state
   */
  constructor(connection, layout, state) {
    this.#connection = connection;
    this.game = new Game(layout, state);
    drawBoard(layout, this.game.geometry, state.you);
    this.#marbles = new Marbles(layout, this.game.geometry, () => this.#closed || drawMarks(this.game, this.#marbles));
    this.holes = new Holes(this.game);
    this.panel = new Panel(this.game);
    this.#draw(true);
    speak(`Game ${state.number}. ${state.headline}`);
  }

  /** Leaves the screen to another game, whatever is still in flight. */
  close() {
    this.#closed = true;
  }

  #draw(atOnce = false) {
    if (this.#closed) return;
    this.#marbles.show(this.game.routes, atOnce);
    drawMarks(this.game, this.#marbles);
    this.holes.describe();
    this.panel.draw();
    part("stage").classList.toggle("past", this.game.past !== undefined);
  }

  /** @param {State} state */
  update(state) {
    const before = this.game.state;
    this.game.update(state);
    this.#draw();
    if (state.revision === before.revision) return;
    const kept = shared(routesOf(before), routesOf(state));
    const news = state.plies.slice(kept).slice(-state.seats.length);
    const undone = before.plies.length - kept;
    const words = [undone > 0 && `${count(undone, "move")} taken back.`, ...news.map((ply) => describeMove(this.game, ply)), state.note, state.headline];
    speak(words.filter(Boolean).join(" "));
  }

  /**
   * Does what a hole is good for: picks its marble up, puts it back, or moves there.
   * @param {number} hole
   */
  choose(hole) {
    const { game } = this;
    const route = game.reach.get(hole);
    if (game.past !== undefined) this.lookAt(Infinity);
    else if (route) void this.#send(route);
    else if (hole === game.picked) this.putBack();
    else if (game.movable.includes(hole)) this.#pick(hole);
    else this.#explain(hole);
  }

  /** @param {number} hole */
  #pick(hole) {
    this.game.picked = hole;
    this.#draw(true);
    const names = [...this.game.reach.keys()].map((to) => this.game.name(to));
    speak(`Picked up ${this.game.name(hole)}. It can reach ${names.join(", ")}.`);
  }

  putBack() {
    if (this.game.picked === undefined) return;
    speak(`Put ${this.game.name(this.game.picked)} back.`);
    this.game.picked = undefined;
    this.#draw();
  }

  /** @param {number} hole */
  #explain(hole) {
    const { game } = this;
    const { state, picked } = game;
    const colour = game.colours[hole];
    const own = game.coloursOf(state.you);
    if (state.over || game.sent) return;
    if (colour && state.you < 0) toast("This link only watches.");
    else if (colour && !state.legal.length) toast(state.note || "It is not your turn yet.");
    else if (colour && own.includes(colour)) toast(`${game.name(hole)} has nowhere to go just now.`);
    else if (picked !== undefined) toast(`${game.name(picked)} cannot reach ${game.name(hole)}.`);
    else if (colour) toast(`You play ${own.join(" and ")}.`);
  }

  /**
   * The marble hops at once, and back again if the bot does not take the move.
   * @param {Route} route
   */
  async #send(route) {
    const { game } = this;
    [game.picked, game.sent] = [undefined, route];
    toast("");
    this.#draw();
    try {
      await this.#connection.post("move", { turn: game.state.turn, move: route.map((hole) => game.name(hole)).join("-") });
      // The bot is there, so a wait that does not end soon is on a dead connection.
      setTimeout(() => game.sent === route && this.#connection.refresh(), 1500);
    } catch (error) {
      if (game.sent !== route) return;
      game.sent = undefined;
      toast(error instanceof Refusal ? error.message : "That move got no answer. Make it again, unless it shows by itself.");
      this.#draw();
      this.#connection.refresh();
    }
  }

  /** @param {number} moves */
  lookAt(moves) {
    const far = Math.abs(Math.min(moves, this.game.state.plies.length) - this.game.plies.length) > 1;
    this.game.lookAt(moves);
    this.#draw(far || this.#marbles.moving);
    if (document.activeElement !== part("slider")) speak(status(this.game).join(". "));
  }

  /** @param {number} moves */
  step(moves) {
    this.lookAt(this.game.plies.length + moves);
  }
}
