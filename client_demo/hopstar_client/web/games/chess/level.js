/** @import { Spot } from "./arrangement.js" */
/** @import { Layout, Place } from "./squares.js" */
import { t } from "../../base/i18n.js";
import { svg } from "../../ui/dom.js";
import { BAND, RIM, SQUARE } from "./arrangement.js";
import { FILES } from "./squares.js";

/** A CSS transform that moves and scales a drawing to a spot. @param {Spot} spot */
export function placing({ x, y, scale }) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** One chequered board, with layers for what stands on it. */
export class Level {
  under = svg("g");
  pieces = svg("g");
  over = svg("g");
  /** @type {Spot} */
  spot = { x: 0, y: 0, scale: 1 };
  #layout;
  #isFlipped;
  #plate;
  #tab = svg("rect", { class: "chess-rim", height: BAND + 24, rx: 16 });
  #count = svg("text", { class: "chess-count", y: 37 });
  #band = svg("g", { class: "chess-band" });

  /** @param {number} number @param {Layout} layout @param {boolean} isFlipped */
  constructor(number, layout, isFlipped) {
    this.number = number;
    this.#layout = layout;
    this.#isFlipped = isFlipped;
    const [width, height] = [layout.files * SQUARE, layout.ranks * SQUARE];
    const rim = { x: -RIM, y: -RIM, width: width + 2 * RIM, height: height + 2 * RIM, rx: 12 };
    this.#plate = svg(
      "g",
      { class: "chess-plate" },
      svg("rect", { class: "chess-rim", ...rim }),
      svg("rect", { class: "chess-light", width, height }),
      svg("path", { class: "chess-dark", d: this.#darkSquares() }),
      this.under,
      this.#coordinates(),
      this.pieces,
      this.over,
    );
    const shownLevel = layout.levels > 1 ? number : null;
    this.element = svg(
      "g",
      { "data-level": shownLevel },
      shownLevel ? this.#band : null,
      this.#plate,
    );
    if (!shownLevel) return;
    const name = svg("text", { x: 18, y: 37 }, `${number}  ${t(`chess.level.${number}`)}`);
    this.#band.append(this.#tab, name, this.#count);
  }

  /** @param {Spot} spot */
  put(spot) {
    this.spot = spot;
    const { x, y, scale } = spot;
    const width = (this.#layout.files * SQUARE + 2 * RIM) * scale;
    this.#plate.style.transform = placing(spot);
    this.#band.style.transform = placing({
      x: x - RIM * scale,
      y: y - RIM * scale - BAND,
      scale: 1,
    });
    this.#tab.setAttribute("width", String(width));
    this.#count.setAttribute("x", String(width - 18));
  }

  /** Say how many of the chosen piece's moves end here. @param {number} count */
  setCount(count) {
    this.#count.textContent = count ? t("chess.level.moves", { count }) : "";
    this.element.classList.toggle("lit", count > 0);
  }

  /** A square's corner on this level. @param {Omit<Place, "level">} place @returns {Spot} */
  corner({ file, rank }) {
    const { files, ranks } = this.#layout;
    const [column, row] = this.#isFlipped ? [files - file, rank - 1] : [file - 1, ranks - rank];
    return { x: column * SQUARE, y: row * SQUARE, scale: 1 };
  }

  /** The place under a point of the whole board, if any. @param {{x: number, y: number}} point */
  placeAt({ x, y }) {
    const { files, ranks } = this.#layout;
    const size = SQUARE * this.spot.scale;
    const [column, row] = [x - this.spot.x, y - this.spot.y].map((at) => Math.floor(at / size));
    const isOnBand = y < this.spot.y && y >= this.spot.y - BAND - RIM;
    if (column < 0 || column >= files || row >= ranks || (row < 0 && !isOnBand)) return null;
    const [file, rank] = this.#isFlipped ? [files - column, row + 1] : [column + 1, ranks - row];
    return { level: this.number, file, rank };
  }

  #darkSquares() {
    const { files, ranks } = this.#layout;
    let path = "";
    for (let file = 1; file <= files; file++) {
      for (let rank = 2 - (file % 2); rank <= ranks; rank += 2) {
        const { x, y } = this.corner({ file, rank });
        path += `M${x} ${y}h${SQUARE}v${SQUARE}h-${SQUARE}z`;
      }
    }
    return path;
  }

  #coordinates() {
    const { files, ranks } = this.#layout;
    const group = svg("g", { class: "chess-coordinates" });
    for (let file = 1; file <= files; file++) {
      const { x } = this.corner({ file, rank: 1 });
      group.append(svg("text", { x: x + 89, y: ranks * SQUARE - 6 }, FILES[file - 1]));
    }
    for (let rank = 1; rank <= ranks; rank++) {
      group.append(svg("text", { x: 10, y: this.corner({ file: 1, rank }).y + 22 }, String(rank)));
    }
    return group;
  }
}
