/** @import { ViewConfig } from "../game.js" */
import { prefersReducedMotion } from "../../base/preferences.js";
import { playHop } from "../../base/sound.js";
import { fill, svg } from "../../ui/dom.js";

/** @typedef {{name: string, coins: number}} Pile */

const COLUMN = 230;
const PITCH = 76;
const FLOOR = 572;
const RADIUS = 74;
const COIN_MS = 130;
const STAR = "M0-34 9-12 33-10 15 5 21 29 0 16-21 29-15 5-33-10-9-12Z";

/** The number of coins in each pile. @param {string} position */
export const countsOf = (position) => position.split(" ")[0].split("/").map(Number);

/** Draws the coins. A coin is named by its pile and its height from 1, as in a move's path. */
export class Piles {
  /** @type {number[]} */
  counts = [];
  #traces = svg("g");
  #coins = svg("g");
  #labels = svg("g");
  #flight = new AbortController();

  /** @param {ViewConfig} config */
  constructor({ layout, colors }) {
    /** @type {Pile[]} */
    this.piles = layout.piles;
    this.colors = colors;
    const width = this.piles.length * COLUMN + 40;
    const trays = this.piles.map(({ coins }, pile) => {
      const y = FLOOR - (coins - 1) * PITCH - RADIUS - 16;
      const box = { x: this.#centre(pile) - 92, y, width: 184, height: FLOOR + RADIUS + 22 - y };
      return svg("rect", { class: "nim-tray", ...box, rx: 92 });
    });
    this.element = svg(
      "svg",
      { class: "nim", viewBox: `0 -20 ${width} 780` },
      svg("rect", { class: "nim-cloth", x: 6, y: -14, width: width - 12, height: 768, rx: 44 }),
      ...trays,
      this.#traces,
      this.#coins,
      this.#labels,
    );
  }

  /** @param {number[]} counts @param {string[]} taken By the last move. @param {number} seat */
  show(counts, taken, seat) {
    this.#flight.abort();
    this.counts = counts;
    const coins = counts.flatMap((count, pile) =>
      Array.from({ length: count }, (_, index) => this.#coin(pile, index + 1)),
    );
    fill(this.#coins, ...coins);
    const traces = taken.map((coin) => {
      const [cx, cy] = this.#at(this.pileOf(coin), Number(coin.slice(1)));
      return svg("circle", { class: "nim-trace", cx, cy: cy - 40, r: 26 });
    });
    fill(this.#traces, svg("g", { "data-color": this.colors[seat] }, ...traces));
    const labels = counts.map((count, pile) =>
      svg(
        "text",
        { class: "nim-label", x: this.#centre(pile), y: 726 },
        svg("tspan", {}, `${this.piles[pile].name.toUpperCase()} `),
        String(count),
      ),
    );
    fill(this.#labels, ...labels);
  }

  /** @param {string} coin Or a move. */
  pileOf(coin) {
    return this.piles.findIndex(({ name }) => name === coin[0]);
  }

  /** Give a class to these coins and no others. @param {string} mark @param {string[]} coins */
  mark(mark, coins) {
    for (const coin of this.#coins.children) {
      coin.classList.toggle(mark, coins.includes(coin.getAttribute("data-coin") ?? ""));
    }
  }

  /**
   * The pile under a pointer, and how many coins lie from there to its top.
   * @param {MouseEvent} event
   */
  find({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    const pile = Math.floor((x - 20) / COLUMN);
    if (!this.piles[pile]) return null;
    // Each coin covers the top of the one under it, so a coin is seen by its lower half.
    const height = Math.max(1, Math.ceil((FLOOR + RADIUS + 8 - y) / PITCH));
    return { pile, count: Math.max(1, this.counts[pile] - height + 1) };
  }

  /** Lift coins off, one after another. @param {string[]} coins @param {number} speed */
  async take(coins, speed) {
    this.#flight = new AbortController();
    const { signal } = this.#flight;
    const wait = (/** @type {number} */ ms) =>
      prefersReducedMotion() || new Promise((resolve) => setTimeout(resolve, ms / speed));
    for (const index of coins.keys()) {
      if (signal.aborted) return;
      this.mark("taken", coins.slice(0, index + 1));
      playHop(index);
      await wait(COIN_MS);
    }
    await wait(2 * COIN_MS);
  }

  /** The middle of the part of a coin that shows in a full pile. @param {string} coin */
  spotOf(coin) {
    const [x, y] = this.#at(this.pileOf(coin), Number(coin.slice(1)));
    return { x, y: y + RADIUS - PITCH / 2, r: RADIUS };
  }

  /** @param {number} pile */
  #centre(pile) {
    return 20 + (pile + 0.5) * COLUMN;
  }

  /** @param {number} pile @param {number} height */
  #at(pile, height) {
    return [this.#centre(pile), FLOOR - (height - 1) * PITCH];
  }

  /** @param {number} pile @param {number} height */
  #coin(pile, height) {
    const face = svg(
      "g",
      { transform: `translate(${this.#at(pile, height).join(" ")})` },
      svg("circle", { class: "nim-edge", cy: 8, r: RADIUS }),
      svg("circle", { class: "nim-face", r: RADIUS }),
      svg("circle", { class: "nim-ring", r: RADIUS - 16 }),
      svg("path", { class: "nim-star", d: STAR }),
    );
    return svg("g", { "data-coin": this.piles[pile].name + height }, face);
  }
}
