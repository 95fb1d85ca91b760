/** @import { GameSummary } from "../../net/protocol.js" */
import { Refusal } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { attempt } from "../../ui/refusals.js";
import { drawPicture } from "../preview.js";

/** A game's small board. It is asked for only once it is about to come into view. */
export class Picture {
  element = h("span", { class: "summary-board", "aria-hidden": "true", inert: true });
  #signal;
  #wanted = "";
  /** @type {IntersectionObserver | undefined} */
  #observer;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#observer?.disconnect());
  }

  /** @param {import("../game.js").Game} game @param {GameSummary} summary @param {string} me */
  show(game, { options, position, seats }, me) {
    const viewpoint = Math.max(
      0,
      seats.findIndex(({ player }) => player === me),
    );
    const variation = { options, position, viewpoint, colors: seats.map(({ color }) => color) };
    const wanted = JSON.stringify(variation);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    const draw = async () => {
      try {
        const { view } = await drawPicture(game, variation, this.#signal);
        if (wanted === this.#wanted) this.element.replaceChildren(view.element);
      } catch (error) {
        // The row says all that matters without its board.
        if (!(error instanceof Refusal)) throw error;
      }
    };
    this.#observer?.disconnect();
    this.#observer = new IntersectionObserver(
      (sightings, observer) => {
        if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        attempt(draw());
      },
      { rootMargin: "200px" },
    );
    this.#observer.observe(this.element);
  }
}
