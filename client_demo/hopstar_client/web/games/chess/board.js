/** @import { ViewConfig } from "../game.js" */
/** @import { Spot } from "./arrangement.js" */
/** @import { Art } from "./art/shapes.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Layout, Pieces } from "./squares.js" */
import { fill, svg } from "../../ui/dom.js";
import { arrange, SQUARE } from "./arrangement.js";
import { figure } from "./art/figure.js";
import { Level, placing } from "./level.js";
import { arrow, MARKS } from "./marks.js";
import { kindOf, placeOf, seatOf, squareAt } from "./squares.js";

/**
 * @typedef {{id: string, art: Art, sides: string[]}} Look
 * @typedef {{marks: [Mark, string][], arrows?: [string, string, string][]}} Annotations Marks on
 * squares,
 *   and arrows: the kind, from and to.
 */

/** Draws levels, pieces and marks. It knows neither the rules nor whose turn it is. */
export class Board {
  element = svg("svg", { class: "chess" });
  /** Above every level, for what travels between them. */
  air = svg("g");
  /** @type {Pieces} */
  pieces = new Map();
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();
  /** @type {Map<string, Annotations>} */
  #annotations = new Map();
  #arrows = svg("g");
  #heightRatio = 1;

  /** @param {Pick<ViewConfig, "layout" | "viewpoint">} config @param {Look} look */
  constructor({ layout, viewpoint }, look) {
    /** @type {Layout} */
    this.layout = layout;
    this.look = look;
    this.element.dataset.game = look.id;
    this.isFlipped = viewpoint === 1;
    this.levels = Array.from(
      { length: layout.levels },
      (_, index) => new Level(index + 1, layout, this.isFlipped),
    );
    /** The level that is drawn large. */
    this.focus = Math.ceil(layout.levels / 2);
    this.element.append(...this.levels.map(({ element }) => element), this.#arrows, this.air);
    this.#arrange();
  }

  /** @param {number} heightRatio The height of the board's box over its width. */
  fit(heightRatio) {
    this.#heightRatio = heightRatio;
    this.#arrange();
  }

  /** @param {number} level */
  enlarge(level) {
    if (level === this.focus) return;
    this.focus = level;
    this.element.classList.add("shifting");
    this.#arrange();
  }

  /** @param {string} square */
  levelOf(square) {
    return this.levels[placeOf(square).level - 1];
  }

  /** Where a square is on the whole board. @param {string} square @returns {Spot} */
  spotOf(square) {
    const level = this.levelOf(square);
    const { x, y } = level.corner(placeOf(square));
    const { scale } = level.spot;
    return { x: level.spot.x + x * scale, y: level.spot.y + y * scale, scale };
  }

  /** The side of a level's squares on the screen. @param {Level} level */
  pixelsOn(level) {
    return SQUARE * level.spot.scale * (this.element.getScreenCTM()?.a ?? 1);
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /**
   * The level and square under a point. On a level's title band the square is null.
   * @param {DOMPoint} point
   */
  find(point) {
    for (const level of this.levels) {
      const place = level.placeAt(point);
      if (place) return { level, square: squareAt(place, this.layout) };
    }
    return null;
  }

  /** @param {Pieces} pieces */
  setPieces(pieces) {
    for (const [square, piece] of this.#drawn) {
      if (pieces.get(square) === piece.dataset.letter) {
        piece.classList.remove("away", "taken");
      } else {
        piece.remove();
        this.#drawn.delete(square);
      }
    }
    for (const [square, letter] of pieces) {
      if (this.#drawn.has(square)) continue;
      const piece = svg("g", { "data-square": square, "data-letter": letter }, this.draw(letter));
      piece.style.transform = placing(this.levelOf(square).corner(placeOf(square)));
      this.#drawn.set(square, this.levelOf(square).pieces.appendChild(piece));
    }
    this.pieces = pieces;
  }

  /** @param {string} square */
  pieceOn(square) {
    return this.#drawn.get(square);
  }

  /** @param {string} letter */
  draw(letter) {
    const { art, sides } = this.look;
    return figure(art[kindOf(letter, this.layout).name], sides[seatOf(letter)]);
  }

  /**
   * Replace one set of marks and arrows, leaving the others.
   * @param {string} set @param {Annotations} annotations
   */
  annotate(set, annotations) {
    this.#annotations.set(set, annotations);
    for (const { under, over } of this.levels) for (const layer of [under, over]) fill(layer);
    for (const [mark, square] of [...this.#annotations.values()].flatMap(({ marks }) => marks)) {
      const [layer, d] = MARKS[mark];
      const level = this.levelOf(square);
      const { x, y } = level.corner(placeOf(square));
      const transform = `translate(${x} ${y})`;
      level[layer].append(svg("path", { "data-mark": mark, "data-on": square, d, transform }));
    }
    this.#drawArrows();
  }

  #drawArrows() {
    const arrows = [...this.#annotations.values()].flatMap(
      (annotations) => annotations.arrows ?? [],
    );
    fill(
      this.#arrows,
      ...arrows.map(([kind, from, to]) => arrow(this.spotOf(from), this.spotOf(to), kind)),
    );
  }

  #arrange() {
    const { width, height, spots } = arrange(this.layout, this.focus, this.#heightRatio);
    this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const [index, level] of this.levels.entries()) {
      level.put(spots[index]);
      level.element.classList.toggle("large", level.number === this.focus);
    }
    this.#drawArrows();
  }
}
