// Everything round the board: the headline, the seats, the moves and the stepper.

/** @import {Game} from "./game.js" */

import { html, part, write } from "./dom.js";
import { mark } from "./shapes.js";
import { count, describeMove, ordinal, span, status } from "./words.js";

/** @param {string} text */
const unseen = (text) => html("span", { class: "unseen" }, text);

export class Panel {
  #game;
  #seats;
  #leader = NaN;

  /** @param {Game} game */
  constructor(game) {
    const { number, rules, you, seats } = game.state;
    this.#game = game;
    write(part("number"), `Game ${number}`);
    write(part("rules"), [rules, you < 0 && "watching"].filter(Boolean).join(" · "));
    this.#seats = seats.map((_, seat) => {
      const colours = game.coloursOf(seat);
      const [name, aside, arrived, moves, time] = ["who", "aside", "arrived", "moves", "time"].map((kind) => html("span", { class: kind }));
      const card = html(
        "li",
        { class: `${colours[0]} ${seat === you ? "you" : ""}` },
        html("span", { class: "marks" }, ...colours.map(mark)),
        unseen(`${colours.join(" and ")}${seat === you ? ", you" : ""}:`),
        name,
        arrived,
        unseen("in the target,"),
        html("span", { class: "effort" }, moves, time, aside),
      );
      name.dir = "auto";
      return { card, name, aside, arrived, moves, time };
    });
    part("seats").replaceChildren(...this.#seats.map(({ card }) => card));
    part("seats").dataset.count = String(seats.length);
    part("plies").replaceChildren();
  }

  draw() {
    const game = this.#game;
    const { state, past } = game;
    const [headline, note] = status(game);
    write(part("headline"), headline);
    write(part("note"), note);
    document.title = `${state.headline} · Game ${state.number} · Starhop`;
    const winners = state.seats.flatMap(({ place }, seat) => (place === 1 ? [seat] : []));
    const leader = past !== undefined ? (game.plies.at(-1)?.seat ?? -1) : winners.length === 1 ? winners[0] : state.mover;
    if (leader !== this.#leader) part("mover").replaceChildren(...game.coloursOf(leader).map(mark));
    this.#leader = leader;
    part("new").hidden = !state.lone;
    part("again").hidden = !(state.lone && state.over && past === undefined);
    this.#drawSeats();
    this.#drawPlies();
    this.#drawStepper();
    this.tick();
  }

  #drawSeats() {
    const { state, layout, score, plies, past } = this.#game;
    const total = layout.sets.filter((set) => set.seat === 0).flatMap((set) => set.start).length;
    this.#seats.forEach((nodes, seat) => {
      const { name, aside = "", place } = state.seats[seat];
      write(nodes.name, name);
      nodes.name.title = name;
      write(nodes.aside, past === undefined ? [place && ordinal(place), aside].filter(Boolean).join(", ") : "");
      write(nodes.arrived, `${score.arrived[seat]}/${total}`);
      write(nodes.moves, count(plies.filter((ply) => ply.seat === seat).length, "move"));
      nodes.card.style.setProperty("--arrived", String(score.arrived[seat] / total));
      nodes.card.setAttribute("aria-current", String(past === undefined && (seat === state.mover || place === 1)));
    });
  }

  /** Brings the times up to date. */
  tick() {
    const { state, plies, past, heard } = this.#game;
    const since = performance.now() - heard;
    this.#seats.forEach(({ time }, seat) => {
      const spent = plies.reduce((sum, ply) => sum + (ply.seat === seat ? ply.spent : 0), 0);
      write(time, span(spent + (seat === state.mover && past === undefined ? state.elapsed + since : 0)));
    });
    const left = (state.left ?? Infinity) - since;
    write(part("clock"), state.left === undefined ? "" : `${span(left + 999)} left`);
    part("clock").classList.toggle("urgent", left < 60_000);
  }

  #drawPlies() {
    const game = this.#game;
    const list = part("plies");
    const shown = game.plies.length;
    game.state.plies.forEach(({ seat, route }, i) => {
      const text = route.map((hole) => game.name(hole)).join("-");
      if (list.children[i]?.lastElementChild?.textContent === text) return;
      while (list.children[i]) list.children[i].remove();
      const [colour] = game.coloursOf(seat);
      list.append(html("li", { "data-moves": i + 1 }, mark(colour), unseen(colour), html("span", {}, text)));
    });
    while (list.children[game.state.plies.length]) list.lastElementChild?.remove();
    const [before, now] = [list.querySelector("[aria-current]"), list.children[shown - 1]];
    if (before === now) return;
    before?.removeAttribute("aria-current");
    now?.setAttribute("aria-current", "step");
    now?.scrollIntoView({ block: "nearest" });
  }

  #drawStepper() {
    const game = this.#game;
    const [shown, all] = [game.plies.length, game.state.plies.length];
    const slider = /** @type {HTMLInputElement} */ (part("slider"));
    slider.max = String(all);
    slider.value = String(shown);
    slider.disabled = !all;
    slider.style.setProperty("--shown", String(all ? shown / all : 0));
    slider.setAttribute("aria-valuetext", shown ? `${shown} of ${all}. ${describeMove(game, game.plies[shown - 1])}` : "The start");
    // A button that was truly disabled would drop the focus.
    part("back").setAttribute("aria-disabled", String(!shown));
    for (const id of ["forward", "latest"]) part(id).setAttribute("aria-disabled", String(shown === all));
  }
}
